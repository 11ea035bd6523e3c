package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.TreeSet;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.SourceFile;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.ServerPath;
import org.ziggurat.util.Digest;

/**
 * The digest of a source that journals and receipts of version 1 hold: the sizes, dates and names
 * of all that lies in its folders.
 */
final class Version1Stamp {
  private final Digest digest = new Digest();

  /** An output could lie inside its source, and was then left out. */
  private final Set<StoragePath> outputs;

  private Version1Stamp(StoragePath output) {
    outputs = Set.of(output, Destination.staged(output));
  }

  /**
   * Whether version 1 read a dataset through Bio-Formats, which may order colours, tiles and axes
   * otherwise. The stamp cannot show that, so only Bio-Formats may finish what it began.
   */
  static boolean hadAnotherReader(Dataset dataset) {
    if (dataset.format().endsWith(" plate")) {
      return dataset.files().stream().noneMatch(file -> StoragePath.of(file).isDirectory());
    }
    return dataset.format().matches("Zeiss CZI|Nikon ND2|Leica \\w+|DICOM")
        || dataset.format().matches("Zeiss LSM|Hamamatsu NDPI|Olympus VSI")
        || dataset
            .format()
            .matches("NIfTI-1|Analyze 7.5|NRRD|MRC|DeltaVision|Gatan DM.|Olympus OI[BF]");
  }

  /** The digest of a dataset's files, for an output whose links are resolved. */
  static String of(Dataset dataset, StoragePath output) {
    Version1Stamp stamp = new Version1Stamp(output);
    for (SourceFile path : dataset.files()) {
      try {
        stamp.add(StoragePath.of(path));
      } catch (IOException e) {
        throw ZigguratException.unreadable(path, e);
      }
    }
    return stamp.digest.toString();
  }

  private void add(StoragePath path) throws IOException {
    if (!(path instanceof ServerPath remote)) {
      Path real = path.onDisk().toRealPath();
      add(real, Files.readAttributes(real, BasicFileAttributes.class), 0);
    } else if (remote.kind() == StoragePath.Kind.FOLDER) {
      remote.stampFolder(outputs, digest::add);
    } else {
      remote.state().ifPresent(digest::add);
    }
  }

  private void add(Path path, BasicFileAttributes attributes, int depth) throws IOException {
    if (!attributes.isDirectory()) {
      digest.add(attributes.size()).add(attributes.lastModifiedTime().toMillis());
      return;
    }
    for (Path entry : new TreeSet<>(Folders.list(path))) {
      boolean follows = !Files.isSymbolicLink(entry) || Files.isRegularFile(entry);
      if (follows
          && Files.isReadable(entry)
          && !outputs.contains(StoragePath.of(entry))
          && !Folders.isDesktopFile(entry)) {
        digest.add(depth).add(entry.getFileName().toString());
        add(entry, Files.readAttributes(entry, BasicFileAttributes.class), depth + 1);
      }
    }
  }
}
