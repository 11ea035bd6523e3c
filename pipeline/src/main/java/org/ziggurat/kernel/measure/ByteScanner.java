package org.ziggurat.kernel.measure;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** A scanner whose batch holds the voxels' bytes. */
abstract class ByteScanner extends IntensityScanner {
  final byte[] batch;
  private final byte[] band;
  private final int size;

  ByteScanner(int words, int voxelBytes) {
    super(words);
    size = voxelBytes;
    band = new byte[BAND_ROOM * size];
    batch = new byte[BATCH_ROOM * size];
  }

  @Override
  final void load(MemorySegment voxels, int start, int count) {
    MemorySegment.copy(voxels, JAVA_BYTE, (long) start * size, band, 0, count * size);
  }

  @Override
  final void gather(int start, int to, int count) {
    System.arraycopy(band, start * size, batch, to * size, count * size);
  }
}
