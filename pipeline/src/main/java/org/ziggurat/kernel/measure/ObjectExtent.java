package org.ziggurat.kernel.measure;

/**
 * An object's size, bounding box and sums of coordinates, as {@link #WORDS} numbers in an array.
 * All zeros stand for no voxels. Axes count z, y, x from 0.
 */
public final class ObjectExtent {
  public static final int WORDS = 7;

  /** Coordinates must be below this. */
  public static final long LONGEST_SIDE = Integer.MAX_VALUE;

  public static final int COUNT = 0;

  /** The first of three sums of coordinates. */
  public static final int SUMS = 1;

  /** The first of three ranges, each with the complement of its start above its end. */
  public static final int RANGES = 4;

  private ObjectExtent() {}

  static void addRun(long[] words, int at, long z, long y, long x, long length) {
    words[at + COUNT] += length;
    words[at + SUMS] += z * length;
    words[at + SUMS + 1] += y * length;
    words[at + SUMS + 2] += x * length + length * (length - 1) / 2;
    words[at + RANGES] = union(words[at + RANGES], range(z, z + 1));
    words[at + RANGES + 1] = union(words[at + RANGES + 1], range(y, y + 1));
    words[at + RANGES + 2] = union(words[at + RANGES + 2], range(x, x + length));
  }

  /** What a word becomes when that of another part of the object is added. */
  public static long merge(int word, long value, long other) {
    return word < RANGES ? value + other : union(value, other);
  }

  private static long range(long start, long end) {
    return (LONGEST_SIDE - start) << 32 | end;
  }

  private static long union(long a, long b) {
    return (long) Math.max((int) (a >>> 32), (int) (b >>> 32)) << 32 | Math.max((int) a, (int) b);
  }

  public static long startOf(long range) {
    return LONGEST_SIDE - (range >>> 32);
  }

  public static long endOf(long range) {
    return (int) range;
  }
}
