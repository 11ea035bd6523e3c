package org.ziggurat.table;

import java.lang.foreign.MemorySegment;

/** Reads a box as the fewest runs of an array's values. */
final class FlatBoxes implements NumberArray.BoxReader {
  private final int valueBytes;
  private final long[] shape;
  private final NumberArray.FlatReader reader;

  FlatBoxes(ValueType type, long[] shape, NumberArray.FlatReader reader) {
    valueBytes = type.bytes();
    this.shape = shape.clone();
    this.reader = reader;
  }

  @Override
  public void read(long[] min, long[] size, MemorySegment into) {
    // A run takes in the last dimension that the box cuts, and all those after it.
    int cut = shape.length - 1;
    while (cut > 0 && size[cut] == shape[cut]) {
      cut--;
    }
    long runBytes = valueBytes;
    for (int d = Math.max(0, cut); d < shape.length; d++) {
      runBytes *= size[d];
    }
    for (long run = 0; run * runBytes < into.byteSize(); run++) {
      long first = 0;
      long stride = 1;
      long rest = run;
      for (int d = shape.length - 1; d >= 0; d--) {
        first += stride * (min[d] + (d < cut ? rest % size[d] : 0));
        rest /= d < cut ? size[d] : 1;
        stride *= shape[d];
      }
      reader.read(first, into.asSlice(run * runBytes, runBytes));
    }
  }
}
