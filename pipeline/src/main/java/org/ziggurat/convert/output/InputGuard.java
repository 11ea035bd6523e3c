package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ziggurat.convert.input.KeyScanner;
import org.ziggurat.convert.input.SourceStamp;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.BucketUrls;
import org.ziggurat.storage.remote.ServerPath;

/** Keeps outputs apart from inputs, wherever links lead. */
public final class InputGuard {
  private InputGuard() {}

  /** The files and folders that a dataset is read from, without each slice and chunk. */
  public static List<StoragePath> placesOf(Dataset dataset) {
    Set<StoragePath> places = new LinkedHashSet<>();
    dataset.files().forEach(file -> places.add(StoragePath.of(file)));
    SourceStamp.voxelFiles(dataset).forEach(files -> places.add(StoragePath.of(files.folder())));
    return List.copyOf(places);
  }

  /** Refuses an output inside its source, of which it would become a part. */
  static void requireOutside(StoragePath output, StoragePath resolved, Dataset source)
      throws IOException {
    for (StoragePath input : placesOf(source)) {
      StoragePath real = input.realPath();
      if (resolved.startsWith(real) && !resolved.equals(real) && !isOpenedByIndex(input, source)) {
        throw new ZigguratException(
            output + " lies inside the input " + input + "; choose an output outside it.");
      }
    }
  }

  /** Whether a folder only holds the index of a plate and the files that belong to it. */
  private static boolean isOpenedByIndex(StoragePath folder, Dataset source) {
    List<StoragePath> files = source.files().stream().map(StoragePath::of).toList();
    return source.plate().isPresent()
        && files.stream().noneMatch(StoragePath::isDirectory)
        && folder.equals(files.getFirst().absolute().parent());
  }

  /** Refuses to replace places that hold any file of the source. */
  static void requireNotReplaced(StoragePath output, List<StoragePath> replaced, Dataset source)
      throws IOException {
    Set<StoragePath> targets = Set.copyOf(replaced);
    for (StoragePath input : placesOf(source)) {
      boolean isAlias =
          input instanceof ServerPath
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
            if (Files.exists(file) && liesIn(StoragePath.of(file.toRealPath()), targets)) {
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
      files
          .folder()
          .localPath()
          .ifPresent(
              folder ->
                  new KeyScanner(files, folder, (key, _) -> action.accept(folder.resolve(key)))
                      .run());
    }
  }

  /** Whether an input is, or lies in, one of some resolved places. */
  private static boolean isLostWith(StoragePath input, Set<StoragePath> places) throws IOException {
    // An input that is a link is lost with the folder that holds the link, too.
    StoragePath parent = input.parent();
    return liesIn(input.realPath(), places)
        || (parent != null && !input.fileName().equals("..") && liesIn(parent.realPath(), places));
  }

  /** Whether a resolved path is, or lies in, one of some resolved places. */
  private static boolean liesIn(StoragePath real, Set<StoragePath> places) {
    for (StoragePath at = real; at != null; at = at.parent()) {
      if (places.contains(at)) {
        return true;
      }
    }
    return false;
  }

  private static ZigguratException holdsInput(StoragePath output, Object input) {
    return new ZigguratException(
        output
            + " is or holds the input "
            + input
            + ", so it is never replaced; choose another output.");
  }
}
