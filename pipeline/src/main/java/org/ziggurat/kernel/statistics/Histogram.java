package org.ziggurat.kernel.statistics;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Counts of values of any type, in bins that widen with the value: a bin is a float's sign, its
 * exponent and the top 8 bits of its fraction. Whole numbers up to 512 have a bin each, and no bin
 * is wider than 0.4% of its values. Not thread-safe.
 */
final class Histogram {
  private static final int PAGES = 512;
  private static final int PAGE_BINS = 256;
  private static final int DROPPED_BITS = 15;

  /** One page for each sign and exponent, in the order of their values, made when first needed. */
  private final long[] @Nullable [] pages = new long[PAGES][];

  private long total;

  void addAll(double[] values) {
    for (double value : values) {
      add(value);
    }
  }

  private void add(double value) {
    float narrow = (float) value;
    if (Float.isFinite(narrow)) {
      int bits = Float.floatToRawIntBits(narrow + 0f);
      add((bits < 0 ? ~bits : bits ^ Integer.MIN_VALUE) >>> DROPPED_BITS, 1);
    }
  }

  private void add(int bin, long count) {
    long[] page = pages[bin / PAGE_BINS];
    if (page == null) {
      page = new long[PAGE_BINS];
      pages[bin / PAGE_BINS] = page;
    }
    page[bin % PAGE_BINS] += count;
    total += count;
  }

  void addAll(Histogram other) {
    for (int bin = other.nextBin(0); bin >= 0; bin = other.nextBin(bin + 1)) {
      add(bin, other.count(bin));
    }
  }

  /** The value below which a fraction of the counts lie, rounded towards zero; NaN if empty. */
  double quantile(double fraction) {
    long below = 0;
    for (int bin = nextBin(0); bin >= 0; bin = nextBin(bin + 1)) {
      below += count(bin);
      if ((double) below >= fraction * (double) total) {
        int key = bin << DROPPED_BITS;
        return Float.intBitsToFloat(
            key < 0 ? key ^ Integer.MIN_VALUE : ~key & -(1 << DROPPED_BITS));
      }
    }
    return Double.NaN;
  }

  void write(DataOutput out) throws IOException {
    for (int bin = nextBin(0); bin >= 0; bin = nextBin(bin + 1)) {
      out.writeInt(bin);
      out.writeLong(count(bin));
    }
    out.writeInt(-1);
  }

  void addFrom(DataInput in) throws IOException {
    for (int bin = in.readInt(); bin >= 0; bin = in.readInt()) {
      if (bin >= PAGES * PAGE_BINS) {
        throw new IOException("a histogram in it is damaged");
      }
      add(bin, in.readLong());
    }
  }

  private long count(int bin) {
    long[] page = pages[bin / PAGE_BINS];
    return page == null ? 0 : page[bin % PAGE_BINS];
  }

  /** The first bin from {@code from} on that holds something, or -1. */
  private int nextBin(int from) {
    for (int bin = from; bin < PAGES * PAGE_BINS; bin++) {
      if (pages[bin / PAGE_BINS] == null) {
        bin |= PAGE_BINS - 1;
      } else if (count(bin) > 0) {
        return bin;
      }
    }
    return -1;
  }
}
