package org.ziggurat.format.tiff;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;

/**
 * The JSON that Micro-Manager attaches to each plane. It lists every setting of every device, so
 * the few members that are wanted are searched for, which is many times faster than parsing it.
 */
final class MicroManagerPlanes {
  private static final Pattern AFFINE = Pattern.compile("\"PixelSizeAffine\"\\s*:\\s*\"([^\"]*)\"");

  /** The axes of a real camera are within a few degrees of a right angle. */
  private static final double LEAST_SINE = 0.9;

  private MicroManagerPlanes() {}

  /**
   * A plane's {@code PixelSizeAffine}, without its scale, for which the pixel size counts. It is
   * the rows for the stage's x and y of a matrix that takes a pixel's x, y and 1, and is all zeros
   * if the microscope was not calibrated.
   */
  static Optional<Affine> cameraToStage(String json) {
    Matcher member = AFFINE.matcher(json);
    String text = member.find() ? member.group(1) : "";
    double[] rows = Stream.of(text.split(";", -1)).mapToDouble(MetadataText::number).toArray();
    if (rows.length != 6) {
      return Optional.empty();
    }
    double width = Math.hypot(rows[0], rows[3]);
    double height = Math.hypot(rows[1], rows[4]);
    double sine = (rows[0] * rows[4] - rows[1] * rows[3]) / (width * height);
    return Optional.of(
            Affine.IDENTITY
                .with(1, 1, rows[4] / height)
                .with(1, 2, rows[3] / width)
                .with(2, 1, rows[1] / height)
                .with(2, 2, rows[0] / width))
        .filter(_ -> Math.abs(sine) >= LEAST_SINE);
  }

  /** Adds the planes' times, exposures and positions, and the pixel size if there is none yet. */
  static ImageInfo apply(ImageInfo info, PageStack stack, TiffFile file) {
    PlaneTable.Builder planes = new PlaneTable.Builder();
    double size = Double.NaN;
    int samples = stack.first().encoding().samples;
    try (OpenFiles files = new OpenFiles(file)) {
      for (Coords at : Box.of(stack.grid()).positions()) {
        Page page = stack.page(stack.grid().indexOf(at));
        String json = page == null ? "" : files.text(page, Tag.MICRO_MANAGER);
        planes
            .add(at.t(), at.c() * samples, at.z())
            .set(Column.TIME, number(json, "\"ElapsedTime-ms\"") / 1000)
            .set(Column.EXPOSURE, number(json, "\"Exposure-ms\"", "\"Exposure\"") / 1000)
            .set(Column.POSITION_Z, number(json, "\"ZPositionUm\"", "\"ZPosition_um_Intended\""))
            .set(Column.POSITION_Y, number(json, "\"YPositionUm\"", "\"YPosition_um_Intended\""))
            .set(Column.POSITION_X, number(json, "\"XPositionUm\"", "\"XPosition_um_Intended\""));
        size = size > 0 ? size : number(json, "\"PixelSizeUm\"", "\"PixelSize_um\"");
      }
    }
    Calibration calibration = info.calibration();
    if (size > 0 && !calibration.x().physical()) {
      calibration = calibration.with(Axis.Y, Spacing.of(size)).with(Axis.X, Spacing.of(size));
    }
    return PlaneSteps.withPlanes(info.withCalibration(calibration), planes.build());
  }

  /** The number, quoted or not, under the first of some quoted keys that has one; else NaN. */
  static double number(String json, String... quotedKeys) {
    for (String key : quotedKeys) {
      for (int at = json.indexOf(key); at >= 0; at = json.indexOf(key, at + 1)) {
        int start = skip(json, at + key.length(), " \t\r\n");
        if (json.startsWith(":", start)) {
          start = skip(json, start, ": \t\r\n\"");
          double value =
              MetadataText.number(json.substring(start, skip(json, start, "0123456789.-+eE")));
          if (!Double.isNaN(value)) {
            return value;
          }
        }
      }
    }
    return Double.NaN;
  }

  private static int skip(String text, int from, String characters) {
    int at = from;
    while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }
}
