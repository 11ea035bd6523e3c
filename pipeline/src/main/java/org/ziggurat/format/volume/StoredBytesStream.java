package org.ziggurat.format.volume;

import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import org.ziggurat.storage.StoredBytes;

/** An open file's bytes from an offset on. It does not close the file. */
public final class StoredBytesStream extends InputStream {
  private final StoredBytes file;
  private long position;

  public StoredBytesStream(StoredBytes file, long position) {
    this.file = file;
    this.position = position;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = Math.clamp(file.size() - position, 0, length);
    if (count == 0) {
      return length == 0 ? 0 : -1;
    }
    file.read(position, MemorySegment.ofArray(into).asSlice(offset, count));
    position += count;
    return count;
  }
}
