package org.ziggurat.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.store.Folders;

/**
 * Decides where a conversion may write, without changing anything.
 *
 * <p>A new output is written in place. One that replaces an earlier output is written beside it, as
 * {@code NAME.partial}, and takes its place only when complete.
 *
 * @param path where the output will be, with links resolved
 * @param root where it is written
 * @param resumes whether {@code root} holds unfinished work to carry on with
 */
public record Destination(Path path, Path root, boolean resumes) {
  /**
   * Applies the guards.
   *
   * @param drivers recognise earlier outputs
   * @throws ZigguratException if writing there could lose something, or needs a flag that is absent
   */
  public static Destination choose(
      Path output, List<Path> inputs, Settings settings, List<OutputDriver> drivers)
      throws IOException {
    Path path = resolve(output);
    boolean overwrite = settings.has(Options.OVERWRITE);
    boolean resume = settings.has(Options.RESUME);
    if (path.getParent() == null) {
      throw new ZigguratException(
          output + " is the root of a disk; name a new folder as the output.");
    }
    Path staged = staged(path);
    boolean isFree = isFree(path);
    if (!isFree || Files.exists(staged)) {
      requireApart(output, List.of(path, staged), inputs, drivers);
    }
    if (Workspace.isUnfinished(path)) {
      if (!resume && !overwrite) {
        throw new ZigguratException(
            output
                + " holds an unfinished conversion; add --resume to carry on with it, or"
                + " --overwrite to start again.");
      }
      return new Destination(path, path, resume);
    }
    boolean resumesStaged = resume && Workspace.isUnfinished(staged);
    if (isFree && !resumesStaged) {
      return new Destination(path, path, false);
    }
    if (!isFree && !isOutput(path, drivers)) {
      throw new ZigguratException(
          output
              + " exists, and holds something other than an earlier output, which Ziggurat never"
              + " replaces; choose another name.");
    }
    // A staged output exists only because an earlier run was told to overwrite.
    if (!overwrite && !resumesStaged) {
      throw new ZigguratException(
          output + " already exists; add --overwrite to replace it, or choose another name.");
    }
    if (!isFree(staged) && !Workspace.isUnfinished(staged)) {
      throw new ZigguratException(
          staged + " is in the way of replacing " + output + "; move it elsewhere.");
    }
    return new Destination(path, staged, resumesStaged);
  }

  /** Whether the output is written beside an earlier one. */
  public boolean isStaged() {
    return !root.equals(path);
  }

  static Path staged(Path path) {
    return path.resolveSibling(path.getFileName() + ".partial");
  }

  /** The real path of the part that exists, and the rest as given. */
  static Path resolve(Path output) throws IOException {
    Path absolute = output.toAbsolutePath();
    Path existing = absolute;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    int known = existing.getNameCount();
    Path real = existing.toRealPath();
    return known == absolute.getNameCount()
        ? real
        : real.resolve(absolute.subpath(known, absolute.getNameCount())).normalize();
  }

  /** Absent, or a folder with nothing to lose. */
  static boolean isFree(Path path) throws IOException {
    return Files.isDirectory(path)
        ? Folders.list(path).stream().allMatch(Folders::isLitter)
        : !Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static boolean isOutput(Path path, List<OutputDriver> drivers) throws IOException {
    for (OutputDriver driver : drivers) {
      if (driver.isOutput(path)) {
        return true;
      }
    }
    return false;
  }

  private static void requireApart(
      Path output, List<Path> targets, List<Path> inputs, List<OutputDriver> drivers)
      throws IOException {
    boolean isOurs =
        Workspace.isUnfinished(targets.getFirst()) || Receipt.exists(targets.getFirst(), drivers);
    for (Path input : inputs) {
      Path real = resolve(input);
      // An input that is a link is lost with the folder that holds the link, too.
      Path parent = input.toAbsolutePath().getParent();
      Path holder = parent == null || input.endsWith("..") ? real : resolve(parent);
      for (Path target : targets) {
        if (real.startsWith(target) || holder.startsWith(target)) {
          throw new ZigguratException(
              output
                  + " is or holds the input "
                  + input
                  + ", so it is never replaced; choose another output.");
        }
      }
      if (!isOurs && Files.exists(output) && targets.getFirst().startsWith(real)) {
        throw new ZigguratException(
            output
                + " is part of the input "
                + input
                + ", so it is never replaced; choose another output.");
      }
    }
  }
}
