package org.ziggurat.kernel.downsample;

import java.lang.foreign.MemorySegment;

/**
 * Reduces four rows, two from each of two planes, into one.
 *
 * <p>Where a window lacks a row, a plane or a column, the one that exists is given twice. That
 * changes no mean, mode or maximum, so edges and axes that are left alone need no other code. A
 * kernel of their own for 2D levels would save about 0.02 s a GiB at most.
 */
@FunctionalInterface
interface RowKernel {
  /**
   * Writes {@code count} voxels, each from two neighbouring columns. All offsets are in bytes.
   *
   * @param from the start of the first row
   * @param dy from a row to the next, or 0 to use it twice
   * @param dz from a plane to the next, or 0 to use it twice
   * @return how many voxels were written; a vector kernel leaves the last few to {@link
   *     ScalarReduction}
   */
  int reduce(MemorySegment in, long from, long dy, long dz, MemorySegment out, long to, int count);
}
