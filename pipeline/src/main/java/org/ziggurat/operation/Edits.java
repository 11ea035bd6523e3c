package org.ziggurat.operation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.operation.affine.Transforms;
import org.ziggurat.settings.Crop;
import org.ziggurat.settings.Indices;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.VoxelSize;

/** Applies the options that choose from a dataset or correct it, in the order that help lists. */
public final class Edits {
  private Edits() {}

  public static Dataset apply(Dataset dataset, Settings settings) {
    if (settings.only(option -> option.group() == Option.Group.SOURCE).equals(Settings.DEFAULTS)) {
      return dataset;
    }
    Dataset chosen =
        settings
            .get(Options.SERIES)
            .map(indices -> choose(dataset, indices.values()))
            .orElse(dataset);
    return chosen.withSeries(
        chosen.series().stream().map(series -> edit(series, settings)).toList());
  }

  private static Dataset choose(Dataset dataset, List<Integer> indices) {
    requireBelow(indices, dataset.series().size(), Options.SERIES, "the input");
    Optional<Plate> plate =
        indices.size() == 1
            ? Optional.empty()
            : dataset.plate().map(whole -> choose(whole, indices));
    return dataset
        .withSeries(indices.stream().map(dataset.series()::get).toList())
        .withPlate(plate);
  }

  private static Plate choose(Plate plate, List<Integer> indices) {
    List<Plate.Well> wells = new ArrayList<>();
    for (Plate.Well well : plate.wells()) {
      List<Integer> fields =
          well.fields().stream().map(indices::indexOf).filter(index -> index >= 0).toList();
      if (!fields.isEmpty()) {
        wells.add(new Plate.Well(well.row(), well.column(), fields));
      }
    }
    return new Plate(plate.name(), plate.rows(), plate.columns(), wells);
  }

  private static Series edit(Series original, Settings settings) {
    Series series = original;
    for (List<Axis> axes : settings.getAll(Options.AXES)) {
      series = withLabels(series, Options.AXES, source -> RenamedAxes.of(source, axes));
    }
    for (VoxelSize size : settings.getAll(Options.VOXEL_SIZE)) {
      series = calibrate(series, size);
    }
    for (Indices channels : settings.getAll(Options.CHANNELS)) {
      ImageInfo info = series.image().info();
      requireBelow(channels.values(), info.shape().c(), Options.CHANNELS, info.name());
      series = new Series(new ChosenChannels(series.image(), channels.values()), series.labels());
    }
    for (List<String> names : settings.getAll(Options.CHANNEL_NAMES)) {
      series = new Series(rename(series.image(), names), series.labels());
    }
    for (Crop crop : settings.getAll(Options.CROP)) {
      series = withLabels(series, Options.CROP, source -> crop(source, crop));
    }
    return Transforms.apply(series, settings);
  }

  /** Does the same to an image and to its masks, which must then share its grid. */
  private static Series withLabels(Series series, Option<?> option, UnaryOperator<Source> edit) {
    Coords shape = series.image().info().shape();
    for (Source label : series.labels()) {
      if (!label.info().shape().with(Axis.C, shape.c()).equals(shape)) {
        throw new SettingsException(
            option
                + " cannot be applied to the labels "
                + label.info().name()
                + ", whose shape differs from their image's; convert without it.");
      }
    }
    return new Series(edit.apply(series.image()), series.labels().stream().map(edit).toList());
  }

  private static Series calibrate(Series series, VoxelSize size) {
    Calibration old = series.image().info().calibration();
    UnaryOperator<Source> rescale =
        source -> {
          Calibration calibration = source.info().calibration();
          for (Axis axis : Axis.SPATIAL) {
            if (size.get(axis).isPresent()) {
              // A mask on a grid of its own keeps its ratio to the image, and its offset from it.
              Spacing image = old.get(axis);
              Spacing own = calibration.get(axis);
              double step = size.get(axis).getAsDouble();
              double offset = (own.origin() - image.origin()) / image.step() * step;
              double origin =
                  image.physical() ? image.origin() : image.origin() / image.step() * step;
              calibration =
                  calibration.with(
                      axis, new Spacing(own.step() / image.step() * step, origin + offset, true));
            }
          }
          return new Described(source, source.info().withCalibration(calibration));
        };
    return new Series(
        rescale.apply(series.image()), series.labels().stream().map(rescale).toList());
  }

  private static Source rename(Source source, List<String> names) {
    List<Channel> channels = new ArrayList<>(source.info().channels());
    if (names.size() > channels.size()) {
      throw new SettingsException(
          "--channel-names gives "
              + names.size()
              + " names, but "
              + source.info().name()
              + " has only "
              + channels.size()
              + ".");
    }
    for (int c = 0; c < names.size(); c++) {
      if (!names.get(c).isEmpty()) {
        channels.set(c, new Channel(names.get(c), channels.get(c).rgb()));
      }
    }
    return new Described(source, source.info().withChannels(channels));
  }

  private static Source crop(Source source, Crop crop) {
    Coords shape = source.info().shape();
    for (Axis axis : Axis.ALL) {
      long to = crop.box().max().get(axis);
      if (crop.box().min().get(axis) >= shape.get(axis)
          || (to != Crop.OPEN && to > shape.get(axis))) {
        throw new SettingsException(
            "--crop "
                + crop
                + " reaches outside "
                + source.info().name()
                + ", whose "
                + axis.letter()
                + " runs from 0 to "
                + shape.get(axis)
                + ".");
      }
    }
    return new Cropped(source, crop.box().intersect(source.info().bounds()));
  }

  private static void requireBelow(
      List<Integer> indices, long count, Option<?> option, String owner) {
    if (Collections.max(indices) >= count) {
      throw new SettingsException(
          option
              + " names number "
              + Collections.max(indices)
              + ", but those of "
              + owner
              + " run from 0 to "
              + (count - 1)
              + ".");
    }
  }
}
