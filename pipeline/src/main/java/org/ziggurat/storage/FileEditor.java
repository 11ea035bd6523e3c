package org.ziggurat.storage;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/** A {@link Store.Editor} over an open file. */
final class FileEditor implements Store.Editor {
  private final Path file;
  private final FileChannel channel;
  private final boolean sync;

  /** Stays set: after a failed sync, a second one may succeed although the data is gone. */
  private volatile @Nullable IOException failure;

  FileEditor(Path file, FileChannel channel, boolean sync) {
    this.file = file;
    this.channel = channel;
    this.sync = sync;
  }

  @Override
  public long size() {
    try {
      return channel.size();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  @Override
  public void read(long offset, MemorySegment into) {
    ByteBuffer buffer = into.asByteBuffer();
    try {
      for (int count = 0; count >= 0 && buffer.hasRemaining(); ) {
        count = channel.read(buffer, offset + buffer.position());
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
    into.asSlice(buffer.position()).fill((byte) 0);
  }

  @Override
  public void write(long offset, MemorySegment bytes) {
    try {
      FolderStore.write(channel, bytes, offset);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public void truncate(long size) {
    try {
      channel.truncate(size);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public void flush() {
    try {
      if (sync) {
        channel.force(false);
      }
    } catch (IOException e) {
      failure = e;
    }
    IOException failed = failure;
    if (failed != null) {
      throw ZigguratException.unwritable(file, failed);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }
}
