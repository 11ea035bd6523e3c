package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.bdv.write.SpimXml;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.FileRules;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;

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
    StoragePath path,
    StoragePath root,
    boolean resumes,
    OutputDriver.Form form,
    Optional<OutputDriver.Addition> addition) {
  /**
   * Applies the guards.
   *
   * @throws ZigguratException if writing there could lose something, or needs a flag that is absent
   */
  public static Destination choose(StoragePath output, OutputRequest request) throws IOException {
    FileRules.HERE.requireUsableName(output);
    StoragePath path = output.realPath();
    Settings settings = request.settings();
    OutputDriver driver = request.driver();
    Dataset source = request.source().dataset();
    boolean overwrite = settings.has(Options.OVERWRITE);
    boolean resume = settings.has(Options.RESUME);
    if (path.parent() == null) {
      throw new ZigguratException(
          output + " is the root of a disk; name a new folder as the output.");
    }
    StoragePath staged = staged(path);
    OutputDriver.Form form = driver.form();
    boolean isUnfinished = WorkFolder.isUnfinished(path);
    boolean resumesStaged = resume && WorkFolder.isUnfinished(staged);
    Optional<OutputDriver.Addition> addition =
        isUnfinished ? Optional.empty() : driver.additionTo(path, request.plan().publicPlan());
    if (!resumesStaged && !(resume && isUnfinished)) {
      InputGuard.requireOutside(output, path, source);
    }
    List<StoragePath> taken = new ArrayList<>();
    if (addition.isPresent()) {
      addition.get().keys().stream()
          .map(path::resolve)
          .filter(StoragePath::exists)
          .forEach(taken::add);
    } else if (!isFree(path)) {
      taken.add(path);
    }
    List<StoragePath> replaced = new ArrayList<>(taken);
    Stream.of(staged, SidecarXml.of(path))
        .filter(each -> each.equals(staged) ? staged.exists() : driver.hasSidecar())
        .forEach(replaced::add);
    if (!replaced.isEmpty()) {
      InputGuard.requireNotReplaced(output, replaced, source);
    }
    if (driver.hasSidecar()) {
      SpimXml.requireNameable(path);
      OverwriteGuard.requireRoomForSidecar(path);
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
    OverwriteGuard.earlierOutput(destination, driver);
    // Unfinished work beside an earlier output exists only because a run was told to overwrite.
    if (!taken.isEmpty() && !overwrite && !resumesStaged) {
      throw new ZigguratException(
          (addition.isPresent() ? taken.getFirst() : output)
              + " already exists; add --overwrite to replace it, or choose another name.");
    }
    if (WorkFolder.isUnfinished(staged)) {
      requireFlag(staged, resume || overwrite);
    } else if (!isFree(staged)) {
      throw new ZigguratException(
          staged + " is in the way of writing " + output + "; move it elsewhere.");
    }
    OverwriteGuard.requireReplaceable(destination, request);
    return destination;
  }

  private static void requireFlag(StoragePath unfinished, boolean given) {
    if (!given) {
      throw new ZigguratException(
          unfinished
              + " holds an unfinished conversion; add --resume to carry on with it, or"
              + " --overwrite to start again.");
    }
  }

  /** Whether the output is moved out of {@link #root()}, rather than being that folder. */
  boolean needsDelivery() {
    return form == OutputDriver.Form.FILE || addition.isPresent();
  }

  /** Whether the output is written beside its place. */
  public boolean isStaged() {
    return !root.equals(path);
  }

  /** The folder in which an output is written if that is not done in place. */
  public static StoragePath staged(StoragePath path) {
    return path.resolveSibling(path.fileName() + ".partial");
  }

  /** Absent, or a folder with nothing to lose. */
  static boolean isFree(StoragePath path) throws IOException {
    return path.isDirectory()
        ? path.entries().stream().map(StoragePath::fileName).allMatch(Folders::isDesktopFile)
        : !path.exists(LinkOption.NOFOLLOW_LINKS);
  }
}
