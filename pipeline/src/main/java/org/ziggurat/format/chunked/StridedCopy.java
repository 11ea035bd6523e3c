package org.ziggurat.format.chunked;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.ziggurat.image.VoxelType;

/** Copies stored values into a region, whatever the order of dimensions in either. */
final class StridedCopy {
  private static final ValueLayout.OfShort SHORT = ValueLayout.JAVA_SHORT_UNALIGNED;
  private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED;
  private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;

  /** Copies the values along one dimension, given their offsets in the source and in the region. */
  private interface Run {
    void move(long from, long to);
  }

  private StridedCopy() {}

  static void copy(
      MemorySegment values, StoredType element, long start, Dims steps, ArrayRegion region) {
    int along = densest(region);
    long count = region.size().get(along);
    long fromStep = steps.get(along);
    long toStep = region.strides().get(along);
    MemorySegment voxels = region.voxels();
    int bytes = element.bytes();
    Run run;
    if (fromStep == 1 && toStep == 1 && !element.isHalfFloat()) {
      ValueLayout stored = layout(bytes).withOrder(element.order());
      ValueLayout voxel = layout(bytes).withOrder(LITTLE_ENDIAN);
      run =
          bytes == 1 || element.order() == LITTLE_ENDIAN
              ? (from, to) ->
                  MemorySegment.copy(values, from * bytes, voxels, to * bytes, count * bytes)
              : (from, to) ->
                  MemorySegment.copy(
                      values, stored, from * bytes, voxels, voxel, to * bytes, count);
    } else {
      VoxelType type = region.type();
      run =
          (from, to) -> {
            for (long i = 0; i < count; i++) {
              type.setBits(voxels, to + i * toStep, element.getBits(values, from + i * fromStep));
            }
          };
    }
    walk(region, steps, along, 0, start, region.offset(), run);
  }

  static void fill(long bits, ArrayRegion region) {
    int along = densest(region);
    long count = region.size().get(along);
    long step = region.strides().get(along);
    VoxelType type = region.type();
    MemorySegment voxels = region.voxels();
    Run run =
        bits == 0 && step == 1
            ? (_, to) -> voxels.asSlice(to * type.bytes(), count * type.bytes()).fill((byte) 0)
            : (_, to) -> {
              for (long i = 0; i < count; i++) {
                type.setBits(voxels, to + i * step, bits);
              }
            };
    walk(region, region.strides(), along, 0, 0, region.offset(), run);
  }

  private static void walk(
      ArrayRegion region, Dims steps, int along, int dimension, long from, long to, Run run) {
    if (dimension == steps.rank()) {
      run.move(from, to);
      return;
    }
    long count = dimension == along ? 1 : region.size().get(dimension);
    long fromStep = steps.get(dimension);
    long toStep = region.strides().get(dimension);
    for (long i = 0; i < count; i++) {
      walk(region, steps, along, dimension + 1, from + i * fromStep, to + i * toStep, run);
    }
  }

  /** Of the dimensions with more than one voxel, that whose voxels lie closest together. */
  private static int densest(ArrayRegion region) {
    int best = region.size().rank() - 1;
    for (int d = 0; d < region.size().rank(); d++) {
      boolean closer = region.strides().get(d) < region.strides().get(best);
      if (region.size().get(d) > 1 && (closer || region.size().get(best) == 1)) {
        best = d;
      }
    }
    return best;
  }

  private static ValueLayout layout(int bytes) {
    return switch (bytes) {
      case 1 -> JAVA_BYTE;
      case 2 -> SHORT;
      case 4 -> INT;
      default -> LONG;
    };
  }
}
