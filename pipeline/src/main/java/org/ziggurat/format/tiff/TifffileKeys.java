package org.ziggurat.format.tiff;

import java.util.List;
import java.util.OptionalInt;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.json.JsonValue;

/**
 * The calibration and channel names that users pass to tifffile with ImageJ's or OME's keys. Unless
 * they also ask for one of those dialects, it writes the keys into its own JSON.
 */
final class TifffileKeys {
  private TifffileKeys() {}

  static ImageInfo apply(ImageInfo info, JsonValue json, Ifd ifd) {
    Calibration calibration = info.calibration();
    String unit = json.get("unit").asText("");
    double y = DisplayTags.pixelSize(ifd, Axis.Y);
    double x = DisplayTags.pixelSize(ifd, Axis.X);
    // tifffile writes inches where it is given no unit, and 1 without a unit for no resolution.
    long tagUnit = ifd.number(Tag.RESOLUTION_UNIT, 2);
    boolean isStated = tagUnit == 2 || (tagUnit == 1 && (x != 1 || y != 1));
    if (isStated && !calibration.x().physical()) {
      calibration =
          Calibration.micrometres(
              Double.NaN,
              Units.micrometres(y, json.get("yunit").asText(unit)),
              Units.micrometres(x, unit));
    }
    calibration = with(calibration, Axis.Z, json.get("spacing"), json.get("zunit").asText(unit));
    calibration = with(calibration, Axis.T, json.get("finterval"), json.get("tunit").asText("s"));
    calibration =
        with(
            calibration,
            Axis.T,
            json.get("TimeIncrement"),
            json.get("TimeIncrementUnit").asText("s"));
    for (Axis axis : Axis.SPATIAL) {
      String key = "PhysicalSize" + axis.name();
      calibration = with(calibration, axis, json.get(key), json.get(key + "Unit").asText("µm"));
    }
    JsonValue names = json.get("Channel").get("Name");
    return names.raw() instanceof List<?> list && list.size() == info.shape().c()
        ? StatedChannel.applyAll(
            info.withCalibration(calibration),
            c -> new StatedChannel(names.get(c).asText(""), OptionalInt.empty()))
        : info.withCalibration(calibration);
  }

  private static Calibration with(Calibration calibration, Axis axis, JsonValue step, String unit) {
    double size =
        step.raw() instanceof Number number
            ? number.doubleValue()
            : MetadataText.number(step.asText(""));
    Spacing spacing = Spacings.of(axis, Math.abs(size), 0, unit);
    return spacing.physical() ? calibration.with(axis, spacing) : calibration;
  }
}
