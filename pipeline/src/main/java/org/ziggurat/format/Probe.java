package org.ziggurat.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;

/** A path and its first bytes, read once for all the formats that want to look at them. */
public final class Probe {
  private static final int HEAD_BYTES = 4096;

  private final StoragePath file;
  private final boolean folder;
  private final String head;

  private Probe(StoragePath file, boolean folder, String head) {
    this.file = file;
    this.folder = folder;
    this.head = head;
  }

  public static Probe of(Path path) throws IOException {
    return of(StoragePath.of(path));
  }

  public static Probe of(StoragePath file) throws IOException {
    StoragePath.Kind kind = file.kind();
    if (kind == StoragePath.Kind.FOLDER) {
      return new Probe(file, true, "");
    }
    if (kind == StoragePath.Kind.OTHER) {
      throw new ZigguratException(file + " is a pipe or a device; save the image to a file first.");
    }
    try (InputStream in = file.newInputStream()) {
      return new Probe(
          file, false, new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1));
    }
  }

  public StoragePath file() {
    return file;
  }

  /** A format that needs {@link #path} declines an input for which this is false. */
  public boolean isLocal() {
    return file.localPath().isPresent();
  }

  /** As {@link StoragePath#onDisk}. */
  public Path path() {
    return file.onDisk();
  }

  public boolean isFolder() {
    return folder;
  }

  /** Up to 4096 bytes from the start of a file, one {@code char} for each; empty for a folder. */
  public String head() {
    return head;
  }
}
