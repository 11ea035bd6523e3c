package org.ziggurat.operation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Mask;

/**
 * Adds masks from other files to an image, as its labels. They are closed with the result.
 *
 * @param opener opens a mask's file
 */
public record AddMasks(List<Mask> masks, Function<Path, Dataset> opener) implements Operation {
  @Override
  public Dataset apply(Dataset input) {
    Dataset result = input;
    if (result.series().size() > 1) {
      throw new SettingsException(
          "--labels needs one image, but the input has "
              + result.series().size()
              + "; choose one with --series.");
    }
    List<Dataset> opened = new ArrayList<>();
    try {
      Series series = result.series().getFirst();
      List<Source> labels = new ArrayList<>(series.labels());
      for (Mask mask : masks) {
        if (labels.stream().anyMatch(label -> label.info().name().equals(mask.name()))) {
          throw new SettingsException(
              "There are two masks called " + mask.name() + "; give --labels another name.");
        }
        opened.add(opener.apply(mask.file()));
        labels.add(fit(mask, opened.getLast(), series.image().info()));
        result = result.plusFiles(opened.getLast().files());
      }
      return result
          .withSeries(List.of(new Series(series.image(), labels)))
          .closing(() -> opened.forEach(Dataset::close));
    } catch (RuntimeException e) {
      opened.forEach(Dataset::close);
      throw e;
    }
  }

  private static Source fit(Mask mask, Dataset file, ImageInfo image) {
    if (file.series().size() > 1) {
      throw new SettingsException(
          mask.file()
              + " holds "
              + file.series().size()
              + " images; save the mask in a file of its own.");
    }
    Source source = file.series().getFirst().image();
    if (source.info().type().isFloat()) {
      source = new WholeNumberSource(source, mask.file());
    }
    Coords wanted = image.shape().with(Axis.C, 1);
    // Segmenters save a time series as unlabelled pages, which read as z.
    if (wanted.t() > 1
        && source.info().shape().equals(Coords.zyx(wanted.t(), wanted.y(), wanted.x()))
        && wanted.z() == 1) {
      source = AxisPermutation.of(source, List.of(Axis.T, Axis.Y, Axis.X));
    }
    if (!source.info().shape().equals(wanted)) {
      throw new SettingsException(
          mask.file()
              + " has the shape "
              + source.info().shape()
              + " (t,c,z,y,x), but a mask for "
              + image.name()
              + " needs "
              + wanted
              + "; save it at the image's size, in one channel.");
    }
    // The mask lies where its image does, and its own file's acquisition says nothing of it.
    Metadata own = source.info().metadata();
    Metadata metadata =
        Metadata.NONE.with(
            facts ->
                facts
                    .transforms(image.metadata().transforms())
                    .orientation(image.metadata().orientation())
                    .user(own.user()));
    return new SourceWithInfo(
        source,
        source
            .info()
            .withName(mask.name())
            .withKind(ImageInfo.Kind.LABELS)
            .withCalibration(image.calibration())
            .withMetadata(metadata));
  }
}
