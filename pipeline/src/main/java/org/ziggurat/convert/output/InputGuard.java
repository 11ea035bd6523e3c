package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ziggurat.convert.input.SourceStamp;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.Nearness;
import org.ziggurat.storage.remote.BucketUrls;

/** Keeps outputs apart from inputs, wherever links lead. */
public final class InputGuard {
  private InputGuard() {}

  /** The files and folders that a dataset is read from, without each slice and chunk. */
  public static List<Path> placesOf(Dataset dataset) {
    Set<Path> places = new LinkedHashSet<>(dataset.files());
    SourceStamp.voxelFiles(dataset).forEach(files -> places.add(files.folder()));
    return List.copyOf(places);
  }

  /** Refuses an output inside its source, of which it would become a part. */
  static void requireOutside(Path output, Path resolved, Dataset source) throws IOException {
    for (Path input : placesOf(source)) {
      Path real = Folders.realPath(input);
      if (resolved.startsWith(real) && !resolved.equals(real)) {
        throw new ZigguratException(
            output + " lies inside the input " + input + "; choose an output outside it.");
      }
    }
  }

  /** Refuses to replace places that hold any file of the source. */
  static void requireNotReplaced(Path output, List<Path> replaced, Dataset source)
      throws IOException {
    Set<Path> targets = Set.copyOf(replaced);
    for (Path input : placesOf(source)) {
      boolean isAlias =
          Nearness.isRemote(input)
              && source.files().contains(input)
              && replaced.stream().anyMatch(target -> BucketUrls.leadsInto(input, target));
      if (isAlias || isLostWith(input, targets)) {
        throw holdsInput(output, input);
      }
    }
    // A slice or a chunk may be a link into what is replaced, or lie behind one.
    forEachFile(
        source,
        file -> {
          try {
            if (Files.exists(file) && liesIn(file.toRealPath(), targets)) {
              throw holdsInput(output, file);
            }
          } catch (IOException e) {
            throw ZigguratException.unreadable(file, e);
          }
        });
  }

  /** Visits each slice and chunk that a dataset may have on a disk. */
  public static void forEachFile(Dataset dataset, Consumer<Path> action) {
    for (VoxelFiles files : SourceStamp.voxelFiles(dataset)) {
      if (!Nearness.isRemote(files.folder())) {
        files.keys().get().map(files.folder()::resolve).forEach(action);
      }
    }
  }

  /** Whether an input is, or lies in, one of some resolved places. */
  private static boolean isLostWith(Path input, Set<Path> places) throws IOException {
    // An input that is a link is lost with the folder that holds the link, too.
    Path parent = input.toAbsolutePath().getParent();
    return liesIn(Folders.realPath(input), places)
        || (parent != null && !input.endsWith("..") && liesIn(Folders.realPath(parent), places));
  }

  /** Whether a resolved path is, or lies in, one of some resolved places. */
  private static boolean liesIn(Path real, Set<Path> places) {
    for (Path at = real; at != null; at = at.getParent()) {
      if (places.contains(at)) {
        return true;
      }
    }
    return false;
  }

  private static ZigguratException holdsInput(Path output, Path input) {
    return new ZigguratException(
        output
            + " is or holds the input "
            + input
            + ", so it is never replaced; choose another output.");
  }
}
