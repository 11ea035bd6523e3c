package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.WellName;
import org.ziggurat.settings.Crop;
import org.ziggurat.settings.Indices;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.Wells;

/**
 * Translates between the source's options and the viewer. The viewer shows the whole input with its
 * axes, voxel size and names corrected; the chosen series, channels and crop are only marked on it.
 * A transform follows the crop, so with one the viewer shows the crop cut out and transformed.
 */
final class SourceChoices {
  /** The options that need no reopening of the input. */
  private static final Set<Option<?>> EDITS =
      Set.of(
          Options.SERIES,
          Options.WELLS,
          Options.AXES,
          Options.VOXEL_SIZE,
          Options.CHANNELS,
          Options.CHANNEL_NAMES,
          Options.CHANNEL_COLOURS,
          Options.DISPLAY_RANGES,
          Options.LABELS,
          Options.CROP);

  private static final Set<Option<?>> MASKING =
      Set.of(Options.SERIES, Options.AXES, Options.LABELS);

  private SourceChoices() {}

  /** The settings that decide how the input is opened. */
  static Settings opening(Settings settings) {
    // Stage positions are turned into voxels by the voxel size. Setting it again changes nothing.
    return settings.only(
        option ->
            Options.access().contains(option)
                || (option == Options.VOXEL_SIZE && settings.has(Options.MOSAIC))
                || (option.group() == Option.Group.SOURCE && !isEdit(option)));
  }

  /** The masks, and the edits that come before they are attached; empty if there are no masks. */
  static Settings masking(Settings settings) {
    return settings.only(option -> settings.has(Options.LABELS) && MASKING.contains(option));
  }

  /** The edits that are left after {@link #masking}. */
  static Settings edits(Settings settings) {
    Settings done = masking(settings);
    return settings.only(option -> isEdit(option) && !done.has(option));
  }

  private static boolean isEdit(Option<?> option) {
    return EDITS.contains(option) || Options.transforms().contains(option);
  }

  static boolean transforms(Settings settings) {
    return Options.transforms().stream().anyMatch(settings::has);
  }

  /** The edits that the viewer applies. New channel names are moved to the source's indices. */
  static Settings corrections(Settings settings) {
    Settings corrections =
        settings.only(Set.of(Options.AXES, Options.VOXEL_SIZE, Options.CHANNEL_NAMES)::contains);
    if (transforms(settings)) {
      corrections =
          corrections.withAll(
              settings.only(
                  option -> option == Options.CROP || Options.transforms().contains(option)));
    }
    Optional<List<Integer>> chosen = settings.get(Options.CHANNELS).map(Indices::values);
    Optional<List<String>> names = settings.get(Options.CHANNEL_NAMES);
    if (chosen.isEmpty() || names.isEmpty()) {
      return corrections;
    }
    List<String> moved =
        new ArrayList<>(Collections.nCopies(Collections.max(chosen.get()) + 1, ""));
    for (int i = 0; i < Math.min(names.get().size(), chosen.get().size()); i++) {
      moved.set(chosen.get().get(i), names.get().get(i));
    }
    return moved.stream().allMatch(String::isEmpty)
        ? corrections.without(Options.CHANNEL_NAMES)
        : corrections.with(Options.CHANNEL_NAMES, moved);
  }

  /** Corrects each series that the corrections fit. Planning reports any that they do not. */
  static Dataset corrected(Dataset dataset, Settings corrections) {
    return dataset.withSeries(
        dataset.series().stream().map(each -> corrected(each, corrections)).toList());
  }

  /** Puts the series that {@link #masking} made in the place of the one that it was made from. */
  static Dataset withMasked(Dataset corrected, Series masked, Settings settings) {
    List<Series> all = new ArrayList<>(corrected.series());
    all.set(
        settings.get(Options.SERIES).map(chosen -> chosen.values().getFirst()).orElse(0),
        corrected(masked, corrections(settings).without(Options.AXES)));
    return corrected.withSeries(all);
  }

  static Series corrected(Series series, Settings corrections) {
    try {
      return Ziggurat.edit(Dataset.of("", List.of(series), List.of()), corrections)
          .series()
          .getFirst();
    } catch (SettingsException _) {
      return series;
    }
  }

  /** A series' place in the output, or -1 if it is left out. */
  static int outputIndex(Settings settings, @Nullable Dataset source, int series) {
    Optional<Wells> wells = settings.get(Options.WELLS);
    if (wells.isPresent() && source != null && source.plate().isPresent()) {
      return wells.get().seriesOf(source.plate().get()).indexOf(series);
    }
    return settings
        .get(Options.SERIES)
        .map(chosen -> chosen.values().indexOf(series))
        .orElse(series);
  }

  static Optional<Box> crop(Settings settings, ImageInfo info) {
    return settings
        .get(Options.CROP)
        .filter(_ -> !transforms(settings))
        .map(crop -> crop.box().intersect(info.bounds()));
  }

  /** Names only the axes that the box cuts. */
  static Settings withCrop(Settings settings, Box box, ImageInfo info) {
    Crop crop = Crop.ALL;
    for (Axis axis : Axis.ALL) {
      if (box.shape().get(axis) < info.shape().get(axis)) {
        crop = crop.with(axis, box.min().get(axis), box.max().get(axis));
      }
    }
    return crop.equals(Crop.ALL)
        ? settings.without(Options.CROP)
        : settings.with(Options.CROP, crop);
  }

  static Settings withSeries(Settings settings, int series) {
    return settings.without(Options.WELLS).with(Options.SERIES, new Indices(List.of(series)));
  }

  /** An empty set means all. */
  static Settings withWells(Settings settings, Set<WellName> wells) {
    Settings all = settings.without(Options.SERIES).without(Options.WELLS);
    return wells.isEmpty() ? all : all.with(Options.WELLS, Wells.of(wells));
  }

  /** The settings that decide an output's size, which names, colours and ranges do not. */
  static Settings sizing(Settings settings) {
    return settings.only(
        option -> option == Options.CHANNELS || !ChannelSettings.OPTIONS.contains(option));
  }
}
