package org.ziggurat.storage;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * An open file that many threads read or write, each at offsets of its own. On Windows, Java lets
 * one such call at a time into a channel, so there a further channel is opened for each thread that
 * finds all of them busy.
 */
final class SharedChannel implements Closeable {
  private final FileChannel first;
  private final Path file;
  private final OpenOption[] access;

  /** Null where threads can share the first channel. */
  private final @Nullable Deque<FileChannel> idle;

  private volatile boolean isReleased;

  /**
   * Takes over a channel.
   *
   * @param access how to open the file again
   */
  SharedChannel(FileRules rules, FileChannel first, Path file, OpenOption... access) {
    this.first = first;
    this.file = file;
    this.access = access;
    idle = rules == FileRules.WINDOWS ? new ConcurrentLinkedDeque<>(List.of(first)) : null;
  }

  /** For what concerns the whole file, such as its size and forcing it to disk. */
  FileChannel channel() {
    return first;
  }

  /** Fills a buffer as far as the file goes, and returns the number of bytes read. */
  int read(long offset, MemorySegment into) throws IOException {
    ByteBuffer buffer = into.asByteBuffer();
    FileChannel channel = take();
    try {
      for (int count = 0; count >= 0 && buffer.hasRemaining(); ) {
        count = channel.read(buffer, offset + buffer.position());
      }
      return buffer.position();
    } finally {
      giveBack(channel);
    }
  }

  void write(long offset, MemorySegment bytes) throws IOException {
    FileChannel channel = take();
    try {
      FolderStore.write(channel, bytes, offset);
    } finally {
      giveBack(channel);
    }
  }

  private FileChannel take() throws IOException {
    if (idle == null || isReleased) {
      return first;
    }
    FileChannel channel = idle.pollFirst();
    return channel == null ? FileChannel.open(file, access) : channel;
  }

  private void giveBack(FileChannel channel) throws IOException {
    if (idle != null) {
      idle.addFirst(channel);
      if (isReleased) {
        release();
      }
    }
  }

  /** Closes every channel but the first, and hands that over. */
  FileChannel release() throws IOException {
    isReleased = true;
    if (idle != null) {
      for (FileChannel channel = idle.poll(); channel != null; channel = idle.poll()) {
        if (!channel.equals(first)) {
          channel.close();
        }
      }
    }
    return first;
  }

  @Override
  public void close() throws IOException {
    try (first) {
      release();
    }
  }
}
