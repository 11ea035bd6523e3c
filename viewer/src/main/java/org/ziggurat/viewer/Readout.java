package org.ziggurat.viewer;

import java.util.List;
import java.util.StringJoiner;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.render.PixelValues;

/** Describes the position and the values under the cursor. */
final class Readout {
  private static final String GAP = "   ";

  private Readout() {}

  /** The first layer gives the position. A mask has one value, shown under the mask's name. */
  static String of(List<PixelValues> layers) {
    if (layers.isEmpty()) {
      return "";
    }
    PixelValues first = layers.getFirst();
    Coords voxel = first.voxel();
    StringJoiner text = new StringJoiner(GAP);
    text.add(
        "x "
            + voxel.x()
            + ", y "
            + voxel.y()
            + (first.image().shape().z() > 1 ? ", z " + voxel.z() : ""));
    for (PixelValues layer : layers) {
      ImageInfo image = layer.image();
      boolean mask = image.kind() == ImageInfo.Kind.LABELS;
      layer
          .values()
          .forEach(
              (c, value) ->
                  text.add((mask ? image.name() : image.channels().get(c).name()) + ": " + value));
    }
    StringJoiner origin = new StringJoiner(", ", "(", ")").setEmptyValue("");
    if (first.level() > 0) {
      origin.add("level " + first.level());
    }
    if (first.averaged() > 1) {
      origin.add("mean of " + first.averaged());
    }
    return text.add(origin.toString()).toString().stripTrailing();
  }
}
