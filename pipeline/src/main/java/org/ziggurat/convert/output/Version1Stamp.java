package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.TreeSet;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.remote.RemotePath;
import org.ziggurat.util.Digest;

/**
 * The digest of a source that journals and receipts of version 1 hold: the sizes, dates and names
 * of all that lies in its folders.
 */
final class Version1Stamp {
  private final Digest digest = new Digest();

  /** An output could lie inside its source, and was then passed over. */
  private final Set<Path> outputs;

  private Version1Stamp(Path output) {
    outputs = Set.of(output, Destination.staged(output));
  }

  /** The digest of a dataset's files, for an output whose links are resolved. */
  static String of(Dataset dataset, Path output) {
    Version1Stamp stamp = new Version1Stamp(output);
    for (Path path : dataset.files()) {
      try {
        stamp.add(path);
      } catch (IOException e) {
        throw ZigguratException.unreadable(path, e);
      }
    }
    return stamp.digest.toString();
  }

  private void add(Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (path instanceof RemotePath remote) {
      if (attributes.isDirectory()) {
        remote.stampFolder(outputs, digest::add);
      } else {
        remote.stampFile().ifPresent(digest::add);
      }
    } else {
      add(path.toRealPath(), attributes, 0);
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
          && !outputs.contains(entry)
          && !Folders.isLitter(entry)) {
        digest.add(depth).add(entry.getFileName().toString());
        add(entry, Files.readAttributes(entry, BasicFileAttributes.class), depth + 1);
      }
    }
  }
}
