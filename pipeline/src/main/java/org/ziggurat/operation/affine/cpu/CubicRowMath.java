package org.ziggurat.operation.affine.cpu;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import org.ziggurat.operation.affine.kernel.Sampling;

/** Single precision for cubic splines, whose many taps go through {@link SplineVectors}. */
final class CubicRowMath extends ArrayRowMath {
  private final float[] singles = new float[SplineVectors.MOST_ROWS];
  private final long[] rowBytes = new long[SplineVectors.MOST_ROWS];
  private final float[] lanes = new float[SplineVectors.WEIGHTS * RUN];
  private final float[] values = new float[RUN];

  /** Not in the loops' own class, whose code the JIT would not trust until this had returned. */
  private static final class Warm {
    static final boolean IS_FAST =
        ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) && SplineVectors.warmUp();
  }

  private CubicRowMath(Sampling sampling, MemorySegment memory) {
    super(sampling, memory);
  }

  static RowMath of(Sampling sampling, MemorySegment memory) {
    return Warm.IS_FAST ? new CubicRowMath(sampling, memory) : new ArrayRowMath(sampling, memory);
  }

  @Override
  void sum(long[] starts, double[] weights, int count, long to, int length) {
    if (length < SplineVectors.SHORTEST_SUM) {
      super.sum(starts, weights, count, to, length);
      return;
    }
    for (int row = 0; row < count; row++) {
      singles[row] = (float) weights[row];
      rowBytes[row] = starts[row] * Float.BYTES;
    }
    SplineVectors.sum(memory, rowBytes, singles, count, to * Float.BYTES, length);
  }

  @Override
  void sample(RowCursor cursor, long to) {
    if (cursor.tapsX < 4 || cursor.tapsZ * cursor.tapsY < 4) {
      super.sample(cursor, to);
      return;
    }
    SplineVectors.sample(memory, cursor, lanes, values);
    store(values, to, cursor.length);
  }
}
