package org.ziggurat.storage.remote;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.ziggurat.storage.StoredBytes;

/** A remote file as a channel, through which only metadata is read. */
final class StoredChannel implements SeekableByteChannel {
  private final StoredBytes stored;
  private long position;
  private boolean isOpen = true;

  StoredChannel(StoredBytes stored) {
    this.stored = stored;
  }

  @Override
  public int read(ByteBuffer into) {
    if (position >= size()) {
      return -1;
    }
    int count = (int) Math.min(into.remaining(), size() - position);
    stored.readStructure(position, MemorySegment.ofBuffer(into).asSlice(0, count));
    into.position(into.position() + count);
    position += count;
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long newPosition) {
    position = newPosition;
    return this;
  }

  @Override
  public long size() {
    return stored.size();
  }

  @Override
  public int write(ByteBuffer bytes) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return isOpen;
  }

  @Override
  public void close() {
    isOpen = false;
    stored.close();
  }
}
