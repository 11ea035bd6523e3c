package org.ziggurat.format.chunked;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.codec.decode.ChunkCodec;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.storage.StoredBytes;

/** One reader's buffers and decoders, which serve every array that it reads. */
public final class DecodeBuffers implements AutoCloseable {
  private final ReadMeter meter;
  private final List<GrowingBuffer> slots = new ArrayList<>();
  private final Map<ChunkCodec, Decompressor> decompressors = new EnumMap<>(ChunkCodec.class);

  public DecodeBuffers(ReadMeter meter) {
    this.meter = meter;
  }

  /** The same bytes, counted on the meter whenever they are read. Closing either closes both. */
  public StoredBytes metered(StoredBytes stored) {
    return new StoredBytes() {
      @Override
      public long size() {
        return stored.size();
      }

      @Override
      public void read(long offset, MemorySegment into) {
        stored.read(offset, into);
        meter.add(0, into.byteSize());
      }

      @Override
      public void close() {
        stored.close();
      }
    };
  }

  public void countBlocks(long count) {
    meter.add(count, 0);
  }

  /** The buffer in a slot, which is valid until that slot is asked for again. */
  public MemorySegment buffer(int slot, long bytes) {
    while (slots.size() <= slot) {
      slots.add(new GrowingBuffer());
    }
    return slots.get(slot).take(bytes);
  }

  public Decompressor decompressor(ChunkCodec codec) {
    return decompressors.computeIfAbsent(codec, ChunkCodec::newDecompressor);
  }

  @Override
  public void close() {
    slots.forEach(GrowingBuffer::close);
    decompressors.values().forEach(Decompressor::close);
    decompressors.clear();
  }
}
