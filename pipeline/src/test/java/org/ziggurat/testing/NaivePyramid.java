package org.ziggurat.testing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Downsample;

/** The pyramid's definition, written for clarity. It shares no code with the kernels. */
public final class NaivePyramid {
  private NaivePyramid() {}

  /** Every level, full resolution first. */
  public static List<Block> levels(Block image, Pyramid pyramid) {
    List<Block> levels = new ArrayList<>(List.of(image));
    while (levels.size() < pyramid.levels().size()) {
      levels.add(reduce(levels.getLast(), pyramid.step(levels.size() - 1), pyramid.method()));
    }
    return levels;
  }

  public static Block reduce(Block fine, Coords step, Downsample method) {
    VoxelType type = fine.type();
    Block coarse = Voxels.zeros(Box.of(fine.box().shape().ceilDiv(step)), type);
    long index = 0;
    for (Coords position : coarse.box().positions()) {
      List<Long> window = new ArrayList<>();
      for (Coords voxel : Box.cell(position, step).intersect(fine.box()).positions()) {
        window.add(type.getBits(fine.voxels(), fine.box().shape().indexOf(voxel)));
      }
      type.setBits(coarse.voxels(), index++, merge(window, type, method));
    }
    return coarse;
  }

  /** Floats must be finite. */
  private static long merge(List<Long> window, VoxelType type, Downsample method) {
    Comparator<Long> byValue = Comparator.comparing(bits -> exact(bits, type));
    return switch (method) {
      case NEAREST -> window.getFirst();
      case MAX -> Collections.max(window, byValue);
      case MODE ->
          Collections.min(
              window,
              Comparator.<Long>comparingInt(bits -> -Collections.frequency(window, bits))
                  .thenComparing(byValue));
      case MEAN -> {
        BigDecimal sum =
            window.stream().map(bits -> exact(bits, type)).reduce(BigDecimal.ZERO, BigDecimal::add);
        // A window's size is a power of two, so its reciprocal is exact. Dividing is far slower.
        BigDecimal mean = sum.multiply(BigDecimal.valueOf(1.0 / window.size()));
        yield switch (type) {
          case FLOAT32 -> Float.floatToIntBits(mean.floatValue());
          case FLOAT64 -> Double.doubleToLongBits(mean.doubleValue());
          default -> mean.setScale(0, RoundingMode.HALF_EVEN).longValue();
        };
      }
    };
  }

  private static BigDecimal exact(long bits, VoxelType type) {
    if (type.isFloat()) {
      return new BigDecimal(type.toDouble(bits));
    }
    return type == VoxelType.UINT64
        ? new BigDecimal(Long.toUnsignedString(bits))
        : BigDecimal.valueOf(bits);
  }

  /** Random voxels whose means are exact in floating point too, with ties and empty regions. */
  public static Block awkwardImage(Coords shape, VoxelType type, SplittableRandom random) {
    Block image = Voxels.random(shape, type, random.nextLong());
    boolean fewValues = random.nextBoolean();
    for (long i = 0; i < shape.volume(); i++) {
      double whole = random.nextInt(-100, 100) * 0x1p12;
      long bits =
          type == VoxelType.FLOAT32
              ? Float.floatToIntBits((float) whole)
              : Double.doubleToLongBits(whole);
      if (fewValues && i > 3) {
        type.setBits(image.voxels(), i, type.getBits(image.voxels(), random.nextInt(4)));
      } else if (type.isFloat()) {
        type.setBits(image.voxels(), i, bits);
      }
    }
    image.clear(Box.of(Coords.of(axis -> random.nextLong(shape.get(axis)) + 1)));
    return image;
  }
}
