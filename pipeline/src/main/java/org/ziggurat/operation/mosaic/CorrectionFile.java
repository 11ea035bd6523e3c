package org.ziggurat.operation.mosaic;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.SourceFile;

/** The planes of a flat field or a dark frame: one for each channel, or one for them all. */
record CorrectionFile(Path file, Coords frame, List<float[]> planes, List<SourceFile> files) {
  private static final long MOST_VOXELS = 1 << 28;

  /** Reads the planes, whether the file has them as channels or as unlabelled pages. */
  static CorrectionFile read(Path file, Function<Path, Dataset> opener, boolean isFlatField) {
    try (Dataset dataset = opener.apply(file)) {
      Source image = dataset.series().getFirst().image();
      Coords shape = image.info().shape();
      if (dataset.series().size() > 1
          || shape.y() * shape.x() > LightCorrection.MOST_PIXELS
          || shape.volume() > MOST_VOXELS) {
        throw new SettingsException(
            file + " holds more than a camera's frame for each channel; choose another file.");
      }
      List<float[]> planes = new ArrayList<>();
      for (Coords at : Box.of(shape.with(Axis.Y, 1).with(Axis.X, 1)).positions()) {
        float[] plane = LightCorrection.planeOf(image, at);
        for (int i = 0; i < plane.length; i++) {
          if (!Float.isFinite(plane[i]) || (isFlatField && plane[i] <= 0)) {
            throw new SettingsException(
                "%s has the value %s at y %d, x %d, which cannot correct a pixel; smooth or replace it."
                    .formatted(file, plane[i], i / shape.x(), i % shape.x()));
          }
        }
        planes.add(isFlatField ? LightCorrection.normalised(plane) : plane);
      }
      return new CorrectionFile(file, Coords.zyx(1, shape.y(), shape.x()), planes, dataset.files());
    }
  }

  void requireFits(ImageInfo tile) {
    Coords shape = tile.shape();
    if (frame.y() != shape.y() || frame.x() != shape.x()) {
      throw new SettingsException(
          "%s is %d x %d, but %s is %d x %d; give a picture of the whole frame."
              .formatted(file, frame.x(), frame.y(), tile.name(), shape.x(), shape.y()));
    }
    if (planes.size() != 1 && planes.size() != shape.c()) {
      throw new SettingsException(
          "%s has %d planes, but %s needs one for all its channels or one for each, which is %d."
              .formatted(file, planes.size(), tile.name(), shape.c()));
    }
  }

  float[] planeFor(int channel) {
    return planes.get(planes.size() == 1 ? 0 : channel);
  }
}
