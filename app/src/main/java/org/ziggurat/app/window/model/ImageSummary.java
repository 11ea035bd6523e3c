package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataSummary;
import org.ziggurat.image.Series;

/** What the window says of an image before it is converted. */
public record ImageSummary(List<Fact> facts, List<Note> notes) {
  static final ImageSummary EMPTY = new ImageSummary(List.of(), List.of());

  static ImageSummary of(Dataset dataset, int series) {
    ImageInfo info = dataset.series().get(series).image().info();
    Coords shape = info.shape();
    boolean flat = shape.z() == 1;
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("Format", dataset.format()));
    if (dataset.series().size() > 1) {
      facts.add(new Fact("Series", series + " of 0 to " + (dataset.series().size() - 1)));
    }
    facts.add(new Fact(flat ? "Size (y, x)" : "Size (z, y, x)", NumberText.shape(shape, flat)));
    facts.add(new Fact("Voxel size", NumberText.voxel(info.calibration(), flat)));
    facts.add(new Fact("Channels", shape.c() + ", " + info.type()));
    if (shape.t() > 1) {
      facts.add(new Fact("Time points", Long.toString(shape.t())));
    }
    MetadataSummary.of(info).forEach(line -> facts.add(new Fact(line.name(), line.value())));
    return new ImageSummary(facts, dataset.notes().stream().map(Note::info).toList());
  }

  /** A sentence on the voxel sizes that a dataset lacks, if it lacks any. */
  static Optional<String> missingCalibration(Dataset dataset) {
    for (Series series : dataset.series()) {
      ImageInfo info = series.image().info();
      List<Axis> axes = NumberText.spatial(info.shape().z() == 1).toList();
      List<String> missing =
          axes.stream()
              .filter(axis -> !info.calibration().get(axis).physical())
              .map(Axis::letter)
              .toList();
      if (!missing.isEmpty()) {
        return Optional.of(
            (missing.size() == axes.size()
                    ? "The voxel size"
                    : "The voxel size along " + String.join(" and ", missing))
                + " is not recorded, so the result will lack it too.");
      }
    }
    return Optional.empty();
  }
}
