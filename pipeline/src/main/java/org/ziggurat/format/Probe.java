package org.ziggurat.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.ziggurat.error.ZigguratException;

/** A path and its first bytes, read once for all the formats that want to look at them. */
public final class Probe {
  private static final int HEAD_BYTES = 4096;

  private final Path path;
  private final boolean folder;
  private final String head;

  private Probe(Path path, boolean folder, String head) {
    this.path = path;
    this.folder = folder;
    this.head = head;
  }

  public static Probe of(Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (attributes.isDirectory()) {
      return new Probe(path, true, "");
    }
    if (!attributes.isRegularFile()) {
      throw new ZigguratException(path + " is a pipe or a device; save the image to a file first.");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new Probe(
          path, false, new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1));
    }
  }

  public Path path() {
    return path;
  }

  public boolean isFolder() {
    return folder;
  }

  /** Up to 4096 bytes from the start of a file, one {@code char} for each; empty for a folder. */
  public String head() {
    return head;
  }
}
