package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * Tells whether the settings of one image's source suit another image. That they can be applied is
 * not enough: a crop or a channel's name on a different image would be wrong without any error. It
 * opens inputs, so use it in the background.
 */
final class SourceFit {
  /** These say how to read a file, and nothing of what is in one image. */
  private static final Set<Option<?>> READING =
      Set.of(
          Options.AXES,
          Options.PATTERN,
          Options.FILL_GAPS,
          Options.KEEP_PRIVATE,
          Options.BIO_FORMATS,
          Options.READER_OPTION);

  private final Settings settings;
  private final List<Object> traits;

  /** An input and its settings, as they were on the window's thread. */
  record Input(String location, Settings settings) {
    static Input of(QueueItem item) {
      return new Input(item.entry().input().text(), item.settings());
    }
  }

  SourceFit(Input model) {
    settings = passable(model.settings);
    traits = traits(model.location, model.settings);
  }

  /** A mask belongs to one image, however alike the others are. */
  static Settings passable(Settings all) {
    return all.only(option -> option.group() == Option.Group.SOURCE).without(Options.LABELS);
  }

  /** Takes all of the source's settings, since some count channels as others have chosen them. */
  static Settings merged(Settings own, Settings passed) {
    return passed.equals(Settings.DEFAULTS)
        ? own
        : own.only(option -> option.group() != Option.Group.SOURCE || option == Options.LABELS)
            .withAll(passed);
  }

  boolean suits(Input other) {
    try {
      Settings merged = merged(other.settings, settings);
      Ziggurat.open(other.location, unstitched(merged)).close();
      return traits(other.location, merged).equals(traits);
    } catch (ZigguratException _) {
      return false;
    }
  }

  /** What the settings take for granted of an input, which must be the same in both. */
  private List<Object> traits(String input, Settings all) {
    Settings reading =
        unstitched(all)
            .only(
                option ->
                    READING.contains(option)
                        || Options.access().contains(option)
                        || Options.raw().contains(option));
    try (Dataset dataset = Ziggurat.open(input, reading)) {
      List<ImageInfo> images = dataset.series().stream().map(each -> each.image().info()).toList();
      List<Object> found = new ArrayList<>();
      for (Option<?> option : Options.all()) {
        if (settings.has(option)) {
          found.add(trait(option, images));
        }
      }
      return found;
    }
  }

  /** An option that is not named here is taken to be about channels, which is the safe guess. */
  private static Object trait(Option<?> option, List<ImageInfo> images) {
    Function<Function<ImageInfo, ?>, Object> ofEach =
        part -> images.stream().map(part).distinct().toList();
    if (Set.of(Options.CROP, Options.AFFINE, Options.OUTPUT_SHAPE).contains(option)) {
      return ofEach.apply(ImageInfo::shape);
    }
    if (option == Options.VOXEL_SIZE) {
      return ofEach.apply(ImageInfo::calibration);
    }
    if (Set.of(Options.SERIES, Options.WELLS, Options.GRID).contains(option)) {
      return images.size();
    }
    if (READING.contains(option)
        || Options.raw().contains(option)
        || Options.transforms().contains(option)) {
      return option;
    }
    return ofEach.apply(
        info -> List.of(info.type(), info.channels().stream().map(Channel::name).toList()));
  }

  /** Stitching would read every overlap of every image. */
  private static Settings unstitched(Settings all) {
    return all.get(Options.MOSAIC).equals(Optional.of(Mosaic.STITCH))
        ? all.without(Options.STITCH_CHANNEL).with(Options.MOSAIC, Mosaic.PLACE)
        : all;
  }
}
