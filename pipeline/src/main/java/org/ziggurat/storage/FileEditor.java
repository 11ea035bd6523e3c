package org.ziggurat.storage;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/** A {@link Store.Editor} over an open file. */
final class FileEditor implements Store.Editor {
  private final Path file;
  private final SharedChannel shared;
  private final boolean sync;

  /** Stays set: after a failed sync, a second one may succeed although the data is gone. */
  private volatile @Nullable IOException failure;

  FileEditor(Path file, SharedChannel shared, boolean sync) {
    this.file = file;
    this.shared = shared;
    this.sync = sync;
  }

  @Override
  public long size() {
    try {
      return shared.channel().size();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  @Override
  public void read(long offset, MemorySegment into) {
    try {
      into.asSlice(shared.read(offset, into)).fill((byte) 0);
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
  }

  @Override
  public void write(long offset, MemorySegment bytes) {
    try {
      shared.write(offset, bytes);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public void truncate(long size) {
    try {
      shared.channel().truncate(size);
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }

  @Override
  public void flush() {
    try {
      if (sync) {
        shared.channel().force(false);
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
      shared.close();
    } catch (IOException e) {
      throw ZigguratException.unwritable(file, e);
    }
  }
}
