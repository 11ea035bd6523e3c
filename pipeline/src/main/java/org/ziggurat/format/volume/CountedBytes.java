package org.ziggurat.format.volume;

import java.lang.foreign.MemorySegment;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.storage.StoredBytes;

/** An open file whose reads are added to a meter. It serves one thread at a time. */
final class CountedBytes implements StoredBytes {
  private final StoredBytes file;
  private ReadMeter meter;

  CountedBytes(StoredBytes file, ReadMeter meter) {
    this.file = file;
    this.meter = meter;
  }

  void countOn(ReadMeter other) {
    meter = other;
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public void read(long offset, MemorySegment into) {
    file.read(offset, into);
    meter.add(0, into.byteSize());
  }

  @Override
  public void close() {
    file.close();
  }
}
