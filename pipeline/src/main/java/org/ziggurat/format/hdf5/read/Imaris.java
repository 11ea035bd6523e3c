package org.ziggurat.format.hdf5.read;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.chunked.StackedArray;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Source;
import org.ziggurat.util.FileNames;

/**
 * An image of an Imaris file, with a dataset for each level, time point and channel. Datasets are
 * padded to whole chunks, and the true size is in their groups' attributes.
 */
final class Imaris {

  private final Path file;
  private final Hdf5Node levels;
  private final ImarisInfo dataSetInfo;
  private final int times;
  private final int channels;

  private Imaris(Path file, Hdf5Node levels, Optional<Hdf5Node> dataSetInfo) {
    this.file = file;
    this.levels = levels;
    this.dataSetInfo = new ImarisInfo(dataSetInfo);
    times = count(levels.require("ResolutionLevel 0"), "TimePoint");
    channels = count(levels.require("ResolutionLevel 0/TimePoint 0"), "Channel");
  }

  static boolean isImaris(Hdf5Node root) {
    return root.child("DataSet/ResolutionLevel 0").isPresent();
  }

  /** Images after the first are in {@code DataSet1}, {@code DataSet2} and so on. */
  static void read(Path file, Hdf5Node root, boolean keepsPrivate, DatasetBuilder builder) {
    for (String group : root.names()) {
      if (group.matches("DataSet\\d*")) {
        String number = group.substring("DataSet".length());
        Imaris image = new Imaris(file, root.require(group), root.child("DataSetInfo" + number));
        builder.add(image.open((FileNames.stem(file) + " " + number).strip(), keepsPrivate));
      }
    }
  }

  private Source open(String name, boolean keepsPrivate) {
    ArraySource base =
        ArraySource.of(file, name, level(0), AxisOrder.TCZYX)
            .withInfo(info -> dataSetInfo.describe(info, keepsPrivate));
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
                  (Double.isNaN(size) && level == 0
                      ? dataSetInfo.section("Image").number(axis)
                      : size);
            }));
  }

  private static int count(Hdf5Node group, String kind) {
    return (int) group.names().stream().filter(name -> name.matches(kind + " \\d+")).count();
  }
}
