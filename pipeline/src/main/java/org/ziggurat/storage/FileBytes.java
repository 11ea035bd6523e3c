package org.ziggurat.storage;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.ziggurat.error.ZigguratException;

/** A file on a disk or a share. */
public final class FileBytes implements StoredBytes {
  private final Path path;
  private final SharedChannel channel;
  private final long size;

  private FileBytes(Path path, long size) throws IOException {
    this.path = path;
    this.size = size;
    channel = new SharedChannel(FileRules.HERE, FileChannel.open(path), path);
  }

  /** Opens a regular file. A pipe is refused, since opening one would wait for ever. */
  public static FileBytes open(Path path) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw ZigguratException.damaged(path, "it is not a plain file");
    }
    return new FileBytes(path, attributes.size());
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long offset, MemorySegment into) {
    try {
      if (channel.read(offset, into) < into.byteSize()) {
        throw ZigguratException.damaged(path, "it ends before byte " + (offset + into.byteSize()));
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }
}
