package org.ziggurat.format.ngff.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.kernel.statistics.DisplayWindow;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.util.BuildVersion;

/** The {@code multiscales} and {@code omero} attributes of one image. */
public final class ImageMetadata {
  private ImageMetadata() {}

  static Map<String, @Nullable Object> multiscale(Pyramid pyramid) {
    List<Object> axes = new ArrayList<>();
    for (Axis axis : Axis.ALL) {
      axes.add(axis(axis, pyramid.info().calibration().get(axis)));
    }
    List<Object> datasets = new ArrayList<>();
    for (Level level : pyramid.levels()) {
      List<Double> scale = new ArrayList<>();
      List<Double> translation = new ArrayList<>();
      for (Axis axis : Axis.ALL) {
        scale.add(level.calibration().get(axis).step());
        translation.add(level.calibration().get(axis).origin());
      }
      List<Object> transforms =
          List.of(
              object("type", "scale", "scale", scale),
              object("type", "translation", "translation", translation));
      datasets.add(
          object(
              "path", Integer.toString(datasets.size()), "coordinateTransformations", transforms));
    }
    return object(
        "name", pyramid.info().name(),
        "axes", axes,
        "datasets", datasets,
        "type", pyramid.method().toString(),
        "metadata", object("method", "Ziggurat", "version", BuildVersion.CURRENT));
  }

  private static Object axis(Axis axis, Spacing spacing) {
    String type = axis == Axis.T ? "time" : axis == Axis.C ? "channel" : "space";
    Map<String, @Nullable Object> entry = object("name", axis.letter(), "type", type);
    if (spacing.physical()) {
      entry.put("unit", axis == Axis.T ? "second" : "micrometer");
    }
    return entry;
  }

  public static Map<String, @Nullable Object> omero(ImageInfo info, Summary summary) {
    List<Object> channels = new ArrayList<>();
    for (Channel channel : info.channels()) {
      DisplayWindow window = summary.window(info, channels.size());
      boolean isAlpha = info.kind() == ImageInfo.Kind.RGB && channels.size() >= 3;
      channels.add(
          object(
              "label", channel.name(),
              "color", HexFormat.of().withUpperCase().toHexDigits(channel.rgb(), 6),
              "active", !isAlpha,
              "window",
                  object(
                      "min",
                      window.min(),
                      "max",
                      window.max(),
                      "start",
                      window.start(),
                      "end",
                      window.end())));
    }
    boolean isGrey = channels.size() == 1 && info.channels().getFirst().rgb() == 0xFFFFFF;
    return object(
        "name", info.name(),
        "channels", channels,
        "rdefs",
            object(
                "model",
                isGrey ? "greyscale" : "color",
                "defaultT",
                0,
                "defaultZ",
                info.shape().z() / 2));
  }
}
