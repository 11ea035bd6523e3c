package org.ziggurat.viewer.tile;

import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;

/**
 * Where a grid's voxels lie along one axis of the full-resolution image.
 *
 * @param offset the edge of the first
 * @param factor the size of each
 */
record AxisMapping(double offset, double factor) {
  /** For a grid that covers the same extent as the image. */
  static AxisMapping covering(long full, long size) {
    double ratio = (double) full / (double) size;
    // A level's size is rounded, so look for a whole factor that gives this size.
    long[] guesses = {Long.highestOneBit(Math.round(ratio * 1.4)), Math.round(ratio)};
    for (long whole : guesses) {
      if (whole > 0 && (Math.ceilDiv(full, whole) == size || full / whole == size)) {
        return new AxisMapping(0, (double) whole);
      }
    }
    return new AxisMapping(0, ratio);
  }

  /** For a mask, which is placed by its calibration if both it and its image have one. */
  static AxisMapping placing(ImageInfo mask, ImageInfo image, Axis axis) {
    Spacing own = mask.calibration().get(axis);
    Spacing base = image.calibration().get(axis);
    if (!own.physical() || !base.physical() || mask.shape().get(axis) == 1) {
      return covering(image.shape().get(axis), mask.shape().get(axis));
    }
    double edges = own.origin() - own.step() / 2 - (base.origin() - base.step() / 2);
    return new AxisMapping(edges / base.step(), own.step() / base.step());
  }

  /** For a grid whose voxels are this many times as large. */
  AxisMapping times(double coarser) {
    return new AxisMapping(offset, factor * coarser);
  }

  long indexAt(double position) {
    return (long) Math.floor((position - offset) / factor);
  }
}
