package org.ziggurat.convert.verify;

import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;

/**
 * Compares what an output says of an image with what its source says. A format may leave a fact
 * out, or adjust a name to its rules, so only a contradiction counts.
 */
final class SourceComparison {
  private static final double TOLERANCE = 1e-6;

  private SourceComparison() {}

  /** A clause on the first contradiction, if there is one. */
  static Optional<String> contradiction(ImageInfo stored, ImageInfo source) {
    for (Axis axis : Axis.ALL) {
      Spacing found = stored.calibration().get(axis);
      Spacing wanted = source.calibration().get(axis);
      if (found.physical()
          && wanted.physical()
          && source.shape().get(axis) > 1
          && Math.abs(found.step() / wanted.step() - 1) > TOLERANCE) {
        return Optional.of(
            "the voxel size of %s along %s is %s, but %s in the source"
                .formatted(stored.name(), axis.letter(), found.step(), wanted.step()));
      }
    }
    int count = source.channels().size();
    for (int c = 0; c < count && source.kind() == ImageInfo.Kind.INTENSITY; c++) {
      String found = stored.channels().get(c).name();
      String wanted = source.channels().get(c).name();
      String unnamed = Channel.unnamed(c, count).name();
      if (!wanted.equals(unnamed)
          && !found.equals(unnamed)
          && !letters(found).startsWith(letters(wanted))) {
        return Optional.of(
            "channel %d of %s is called %s, but %s in the source"
                .formatted(c, stored.name(), found, wanted));
      }
    }
    return Optional.empty();
  }

  private static String letters(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
