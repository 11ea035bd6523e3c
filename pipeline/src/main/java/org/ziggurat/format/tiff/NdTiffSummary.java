package org.ziggurat.format.tiff;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/** The JSON after the header of each NDTiff file, which describes the whole acquisition. */
record NdTiffSummary(String json) {
  private static final int MAGIC = 2_355_492;
  private static final int LONGEST_JSON = 16 << 20;

  static NdTiffSummary read(TiffFile file) {
    BinaryInput input = file.input();
    // Version 3 has a minor version before the magic number, and version 2 has none.
    for (long at = 16; at <= 20 && input.holds(at, 8); at += 4) {
      long length = input.number(at + 4, 4);
      if (input.number(at, 4) == MAGIC && length <= LONGEST_JSON && input.holds(at + 8, length)) {
        return new NdTiffSummary(
            MetadataText.decode(input.bytes(at + 8, (int) length).array(), StandardCharsets.UTF_8));
      }
    }
    file.noteDamaged("summary metadata");
    return new NdTiffSummary("");
  }

  /** Replaces the calibration. */
  ImageInfo applyTo(ImageInfo info, TiffFile file) {
    double size = MicroManagerPlanes.number(json, "\"PixelSize_um\"", "\"PixelSizeUm\"");
    double depth = Math.abs(MicroManagerPlanes.number(json, "\"z-step_um\""));
    Map<String, String> vendor = new LinkedHashMap<>(info.metadata().vendor());
    if (file.keepsPrivate()) {
      vendor.put("Summary", MetadataText.textOrBase64(json.getBytes(StandardCharsets.UTF_8)));
    }
    return info.withCalibration(Calibration.micrometres(depth, size, size))
        .withMetadata(m -> m.vendor(vendor));
  }

  /** The interval is only what was asked for, so the planes' own times come first. */
  ImageInfo withIntervalIfUntimed(ImageInfo info) {
    if (info.metadata().planes().stated(PlaneTable.Column.TIME).findAny().isPresent()) {
      return info;
    }
    return info.withCalibration(
        info.calibration()
            .with(Axis.T, Spacing.of(MicroManagerPlanes.number(json, "\"Interval_ms\"") / 1000)));
  }

  /** The viewer's settings by channel name; absent if the dataset has none. */
  static JsonValue displaySettings(StoragePath folder, DatasetBuilder builder) {
    try {
      return folder.resolve("display_settings.txt").readJson();
    } catch (IOException | ZigguratException _) {
      builder.note("The display settings cannot be read, and are left out.");
      return new JsonValue(null, "", "");
    }
  }

  /** A channel with its name, which may be empty, and as the viewer showed it. */
  static Channel shown(Channel channel, String name, JsonValue displaySettings) {
    JsonValue settings = displaySettings.get(name);
    ChannelDisplay display =
        channel.display().withHidden(Objects.equals(settings.get("Active").raw(), false));
    boolean isAutomatic =
        Objects.equals(
            displaySettings.get("All channel settings").get("Autoscale all channels").raw(), true);
    // The viewer starts with the camera's whole range, which nobody has chosen.
    if (!isAutomatic
        && settings.get("Min").raw() instanceof Number min
        && settings.get("Max").raw() instanceof Number max
        && (min.longValue() != 0 || Long.bitCount(max.longValue() + 1) != 1)) {
      display = display.withRange(min.doubleValue(), max.doubleValue());
    }
    OptionalInt rgb =
        settings.get("Color").raw() instanceof Number colour
            ? OptionalInt.of(colour.intValue())
            : OptionalInt.empty();
    return new StatedChannel(name, rgb).or(channel).withDisplay(display);
  }
}
