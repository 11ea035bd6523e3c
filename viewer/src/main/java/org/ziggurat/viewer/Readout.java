package org.ziggurat.viewer;

import java.util.List;
import java.util.StringJoiner;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.render.PixelValues;

/** Words for what lies under the cursor. */
final class Readout {
  private static final String GAP = "   ";

  private Readout() {}

  /** The first reading gives the position. A mask's reading has one value, named for the mask. */
  static String of(List<PixelValues> readings) {
    if (readings.isEmpty()) {
      return "";
    }
    PixelValues first = readings.getFirst();
    Coords voxel = first.voxel();
    StringJoiner text = new StringJoiner(GAP);
    text.add(
        "x "
            + voxel.x()
            + ", y "
            + voxel.y()
            + (first.image().shape().z() > 1 ? ", z " + voxel.z() : ""));
    for (PixelValues reading : readings) {
      ImageInfo image = reading.image();
      boolean mask = image.kind() == ImageInfo.Kind.LABELS;
      reading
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
