package org.ziggurat.format.hdf5.read;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.StackedArray;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.FileNames;

/**
 * An image of an Imaris file, with a dataset for each level, time point and channel. Datasets are
 * padded to whole chunks, and the true size is in their groups' attributes.
 */
final class Imaris {
  private static final String NO_NAME = "(name not specified)";

  private final Path file;
  private final Hdf5Node levels;
  private final Optional<Hdf5Node> dataSetInfo;
  private final int times;
  private final int channels;

  private Imaris(Path file, Hdf5Node levels, Optional<Hdf5Node> dataSetInfo) {
    this.file = file;
    this.levels = levels;
    this.dataSetInfo = dataSetInfo;
    times = count(levels.require("ResolutionLevel 0"), "TimePoint");
    channels = count(levels.require("ResolutionLevel 0/TimePoint 0"), "Channel");
  }

  static boolean isImaris(Hdf5Node root) {
    return root.child("DataSet/ResolutionLevel 0").isPresent();
  }

  /** Images after the first are in {@code DataSet1}, {@code DataSet2} and so on. */
  static void read(Path file, Hdf5Node root, DatasetBuilder builder) {
    for (String group : root.names()) {
      if (group.matches("DataSet\\d*")) {
        String number = group.substring("DataSet".length());
        Imaris image = new Imaris(file, root.require(group), root.child("DataSetInfo" + number));
        builder.add(image.open((FileNames.stem(file) + " " + number).strip()));
      }
    }
  }

  private Source open(String name) {
    ArraySource plain = ArraySource.of(file, name, level(0), AxisOrder.TCZYX);
    ArraySource base =
        plain
            .calibrated(calibration(plain.info().shape()))
            .withInfo(info -> StatedChannel.applyAll(info, this::channel));
    return base.withReductions(
        () ->
            IntStream.range(1, count(levels, "ResolutionLevel"))
                .mapToObj(level -> base.reduction(file, level(level), _ -> OptionalDouble.empty()))
                .toList());
  }

  private ChunkedArray level(int level) {
    Hdf5Node group = levels.require("ResolutionLevel " + level);
    return new StackedArray(
        file,
        times,
        channels,
        volume(group, level, 0, 0),
        (time, channel) -> Optional.of(volume(group, level, time, channel)));
  }

  private ChunkedArray volume(Hdf5Node group, int level, int time, int channel) {
    Hdf5Node node = group.require("TimePoint " + time + "/Channel " + channel);
    Hdf5Array padded = node.require("Data").array();
    Attributes own = node.attributes();
    return padded.cutTo(
        Dims.of(
            3,
            d -> {
              String axis = "ZYX".substring(d, d + 1);
              double size = own.number("ImageSize" + axis);
              return (long)
                  (Double.isNaN(size) && level == 0 ? dataSetInfo("Image").number(axis) : size);
            }));
  }

  /** The extents run from the outer edge of the first voxel to that of the last. */
  private Calibration calibration(Coords shape) {
    Attributes image = dataSetInfo("Image");
    String unit = image.text("Unit").isEmpty() ? "um" : image.text("Unit");
    Calibration calibration = Calibration.NONE.with(Axis.T, timeStep());
    for (int i = 0; i < 3; i++) {
      Axis axis = Axis.SPATIAL.get(2 - i);
      double start = image.number("ExtMin" + i);
      double step = (image.number("ExtMax" + i) - start) / (double) shape.get(axis);
      calibration =
          calibration.with(axis, Spacings.of(axis, Math.abs(step), start + step / 2, unit));
    }
    return calibration;
  }

  private Spacing timeStep() {
    Attributes stamps = dataSetInfo("TimeInfo");
    try {
      Duration span =
          Duration.between(
              LocalDateTime.parse(stamps.text("TimePoint1").replace(' ', 'T')),
              LocalDateTime.parse(stamps.text("TimePoint" + times).replace(' ', 'T')));
      return Spacing.of((double) span.toMillis() / 1000 / (times - 1));
    } catch (DateTimeParseException | ArithmeticException _) {
      return Spacing.UNKNOWN;
    }
  }

  private StatedChannel channel(int index) {
    Attributes channel = dataSetInfo("Channel " + index);
    return new StatedChannel(
        channel.text("Name").replace(NO_NAME, ""),
        MetadataText.colour(channel.numbers("Color"), 1));
  }

  private Attributes dataSetInfo(String topic) {
    return dataSetInfo
        .flatMap(group -> group.child(topic))
        .map(Hdf5Node::attributes)
        .orElse(Attributes.NONE);
  }

  private static int count(Hdf5Node group, String kind) {
    return (int) group.names().stream().filter(name -> name.matches(kind + " \\d+")).count();
  }
}
