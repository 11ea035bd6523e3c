package org.ziggurat.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Companion;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.bdv.write.SpimXml;
import org.ziggurat.plan.Plan;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.store.FileRules;
import org.ziggurat.store.Folders;
import org.ziggurat.store.read.Nearness;
import org.ziggurat.store.remote.Aliases;

/**
 * Decides where a conversion may write, without changing anything.
 *
 * <p>A new folder is written in place, if its format allows. Any other output is written in a
 * folder beside its place, {@code NAME.partial}, and takes that place only when complete.
 *
 * @param path where the output will be, with links resolved
 * @param root the folder in which it is written
 * @param resumes whether {@code root} holds unfinished work to carry on with
 * @param addition present if {@code path} is a folder that stays, and gets new parts
 */
public record Destination(
    Path path,
    Path root,
    boolean resumes,
    OutputDriver.Form form,
    Optional<OutputDriver.Addition> addition) {
  /**
   * Applies the guards.
   *
   * @param drivers recognise earlier outputs
   * @throws ZigguratException if writing there could lose something, or needs a flag that is absent
   */
  public static Destination choose(
      Path output,
      List<Path> inputs,
      Settings settings,
      OutputDriver driver,
      Plan plan,
      List<OutputDriver> drivers)
      throws IOException {
    FileRules.HERE.requireUsableName(output);
    Path path = resolve(output);
    boolean overwrite = settings.has(Options.OVERWRITE);
    boolean resume = settings.has(Options.RESUME);
    if (path.getParent() == null) {
      throw new ZigguratException(
          output + " is the root of a disk; name a new folder as the output.");
    }
    Path staged = staged(path);
    OutputDriver.Form form = driver.form();
    boolean isUnfinished = Workspace.isUnfinished(path);
    boolean resumesStaged = resume && Workspace.isUnfinished(staged);
    Optional<OutputDriver.Addition> addition =
        isUnfinished ? Optional.empty() : driver.additionTo(path, plan);
    List<Path> taken = new ArrayList<>();
    if (addition.isPresent()) {
      addition.get().keys().stream().map(path::resolve).filter(Files::exists).forEach(taken::add);
      for (Path part : taken) {
        requireApart(part, List.of(part), inputs, List.of());
      }
      requireApart(staged, List.of(staged), inputs, drivers);
    } else {
      if (!isFree(path)) {
        taken.add(path);
      }
      if (!taken.isEmpty() || Files.exists(staged)) {
        requireApart(output, List.of(path, staged), inputs, drivers);
      }
    }
    if (driver.hasCompanion()) {
      SpimXml.requireNameable(path);
      requireRoomForCompanion(path);
    }
    if (isUnfinished) {
      requireFlag(output, resume || overwrite);
      if (form == OutputDriver.Form.FILE || (form == OutputDriver.Form.STAGED_FOLDER && !resume)) {
        throw new ZigguratException(
            output
                + " holds an unfinished conversion that this one cannot replace; resume that, or"
                + " delete it.");
      }
      return new Destination(path, path, resume, form, addition);
    }
    if (taken.isEmpty()
        && !resumesStaged
        && addition.isEmpty()
        && form == OutputDriver.Form.FOLDER) {
      return new Destination(path, path, false, form, addition);
    }
    Destination destination = new Destination(path, staged, resumesStaged, form, addition);
    destination.requireReplaceable(drivers);
    // Unfinished work beside an earlier output exists only because a run was told to overwrite.
    if (!taken.isEmpty() && !overwrite && !resumesStaged) {
      throw new ZigguratException(
          (addition.isPresent() ? taken.getFirst() : output)
              + " already exists; add --overwrite to replace it, or choose another name.");
    }
    if (Workspace.isUnfinished(staged)) {
      requireFlag(staged, resume || overwrite);
    } else if (!isFree(staged)) {
      throw new ZigguratException(
          staged + " is in the way of writing " + output + "; move it elsewhere.");
    }
    return destination;
  }

  private static void requireFlag(Path unfinished, boolean given) {
    if (!given) {
      throw new ZigguratException(
          unfinished
              + " holds an unfinished conversion; add --resume to carry on with it, or"
              + " --overwrite to start again.");
    }
  }

  private static void requireRoomForCompanion(Path path) throws IOException {
    Path companion = Companion.of(path);
    if (Files.exists(companion, LinkOption.NOFOLLOW_LINKS) && !Companion.isOurs(path)) {
      throw new ZigguratException(
          path
              + " needs "
              + companion
              + " beside it, but that name is taken by a file which Ziggurat never replaces; choose"
              + " another name.");
    }
  }

  /** Throws unless all that a staged output would replace is an earlier output. */
  void requireReplaceable(List<OutputDriver> drivers) throws IOException {
    if (addition.isPresent()) {
      for (String key : addition.get().keys()) {
        if (Files.exists(path.resolve(key), LinkOption.NOFOLLOW_LINKS)
            && !addition.get().isOurs(key)) {
          throw foreign(path.resolve(key));
        }
      }
    } else if (isStaged() && !isFree(path) && !isOutput(path, drivers)) {
      throw foreign(path);
    }
  }

  private static ZigguratException foreign(Path place) {
    return new ZigguratException(
        place
            + " exists, and holds something other than an earlier output, which Ziggurat never"
            + " replaces; choose another name.");
  }

  /** Whether the output is moved out of {@link #root()}, rather than being that folder. */
  boolean needsDelivery() {
    return form == OutputDriver.Form.FILE || addition.isPresent();
  }

  /** Whether the output is written beside its place. */
  public boolean isStaged() {
    return !root.equals(path);
  }

  static Path staged(Path path) {
    return path.resolveSibling(path.getFileName() + ".partial");
  }

  /** The real path of the part that exists, and the rest as given. */
  public static Path resolve(Path output) throws IOException {
    if (Nearness.isRemote(output)) {
      return output.toRealPath();
    }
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
        if (real.startsWith(target)
            || holder.startsWith(target)
            || (Nearness.isRemote(input) && Aliases.leadsInto(input, target))) {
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
