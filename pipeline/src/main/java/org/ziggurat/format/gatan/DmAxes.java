package org.ziggurat.format.gatan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Spacing;

/** What each dimension of an image is, which its unit and the image's tags tell. */
final class DmAxes {
  /** Position i lies at {@code (i - origin) * scale}. */
  private record Dimension(
      Axis axis, long size, double scale, double origin, String unit, boolean isSpectral) {
    double at(long index) {
      return ((double) index - origin) * scale;
    }
  }

  private final List<Dimension> dimensions = new ArrayList<>();

  DmAxes(DmTag image) {
    List<DmTag> sizes = image.get("ImageData", "Dimensions").children();
    // A spectrum runs along the third dimension of a map, and along the first of anything smaller.
    boolean holdsSpectra =
        image.get("ImageTags", "Meta Data", "Format").text().startsWith("Spectrum");
    for (int i = 0; i < sizes.size(); i++) {
      DmTag stated = image.get("ImageData", "Calibrations", "Dimension").at(i);
      // DigitalMicrograph's own list of units has A for ångströms.
      String unit = stated.get("Units").text().replaceFirst("^A$", "Å");
      boolean isSpectral = unit.endsWith("eV") || (holdsSpectra && i == (sizes.size() > 2 ? 2 : 0));
      Axis axis;
      if (i < 2) {
        axis = i == 0 ? Axis.X : Axis.Y;
      } else if (isSpectral) {
        axis = Axis.C;
      } else {
        axis = sizes.size() > 3 || !Double.isNaN(Units.seconds(1, unit)) ? Axis.T : Axis.Z;
      }
      dimensions.add(
          new Dimension(
              axis,
              (long) sizes.get(i).number(),
              stated.get("Scale").number(),
              stated.get("Origin").number(),
              unit,
              isSpectral));
    }
  }

  List<Extent> extents() {
    return dimensions.stream().map(each -> new Extent(each.axis, each.size)).toList();
  }

  ImageInfo applyTo(ImageInfo image, Consumer<String> notes) {
    ImageInfo info = image;
    List<Dimension> times = dimensions.stream().filter(each -> each.axis == Axis.T).toList();
    for (Dimension each : dimensions) {
      if (each.axis == Axis.C && each.size == info.shape().c()) {
        info = withSpectrum(info, each);
      } else if (each.axis != Axis.C && (each.axis != Axis.T || times.size() == 1)) {
        double step = Math.abs(each.scale);
        Spacing spacing = Spacings.of(each.axis, step, 0 - each.origin * step, each.unit);
        if (spacing.physical() && !each.isSpectral) {
          info = info.withCalibration(info.calibration().with(each.axis, spacing));
        } else if (each.isSpectral || each.unit.startsWith("1/")) {
          notes.accept(
              "The step along %s is %s %s, which is no distance, so that axis has no size."
                  .formatted(each.axis.letter(), HeaderFields.label(each.scale), each.unit));
        }
      }
    }
    if (times.size() > 1) {
      notes.accept(
          "The frames of a scan of %s positions lie along t, row by row."
              .formatted(
                  times.stream()
                      .map(each -> Long.toString(each.size))
                      .collect(Collectors.joining(" by "))));
    }
    return info;
  }

  private static ImageInfo withSpectrum(ImageInfo info, Dimension bins) {
    if (!Double.isFinite(bins.at(1))) {
      return info;
    }
    List<String> labels =
        LongStream.range(0, bins.size).mapToObj(c -> HeaderFields.label(bins.at(c))).toList();
    Modulo spectrum = new Modulo(Axis.C, "other", "spectrum", bins.unit, labels);
    return info.withChannels(
            (c, channel) -> channel.withName((labels.get(c) + " " + bins.unit).strip()))
        .withMetadata(metadata -> metadata.modulos(List.of(spectrum)));
  }
}
