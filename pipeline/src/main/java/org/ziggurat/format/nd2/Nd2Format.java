package org.ziggurat.format.nd2;

import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.nd2.ExperimentLoop.Kind;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** Nikon's ND2 files. Each position of the stage is a series. */
public final class Nd2Format implements InputFormat {
  private static final String CHUNK = "\u00DA\u00CE\u00BE\n";
  private static final String JPEG_2000 = "\0\0\0\fjP  ";

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    boolean isModern = input.head().startsWith(CHUNK);
    if ((!isModern && !input.head().startsWith(JPEG_2000))
        || settings.getAll(Options.READER_OPTION).stream()
            .anyMatch(option -> option.getKey().contains("nd2."))) {
      return Optional.empty();
    }
    StoragePath path = input.file();
    DatasetBuilder builder = new DatasetBuilder(path, "Nikon ND2").addFile(path);
    builder.setFillGaps(settings.has(Options.FILL_GAPS));
    Nd2Contents contents;
    try (BinaryInput file = new BinaryInput(path, ByteOrder.LITTLE_ENDIAN)) {
      if (!isModern && !LegacyNd2.hasMap(file)) {
        if (FileNames.ending(path.name()).equals("nd2")) {
          throw file.damaged("it ends without its index");
        }
        return Optional.empty();
      }
      contents = isModern ? ModernNd2.read(file, builder) : new LegacyNd2(file).contents(builder);
    }
    if (contents.frames().count() > 0) {
      ImageInfo frame = describeFrame(FileNames.stem(path.name()), contents, builder);
      addPositions(
          path,
          settings.has(Options.KEEP_PRIVATE) ? withVendor(frame, contents) : frame,
          contents,
          builder);
    }
    return Optional.of(builder.build());
  }

  private static void addPositions(
      StoragePath path, ImageInfo frame, Nd2Contents contents, DatasetBuilder builder) {
    FrameGrid grid =
        new FrameGrid(
            ExperimentTree.loops(contents, builder::note),
            contents.frames().count(),
            builder::note);
    if (grid.foldsIntoTime()) {
      builder.note("A loop that is over neither time, position nor z is folded into t.");
    }
    Map<Integer, IntStream.Builder> byPosition = new TreeMap<>();
    long absent = 0;
    for (int number = 0; number < grid.frames(); number++) {
      if (contents.frames().has(number)) {
        byPosition
            .computeIfAbsent(grid.index(number, Kind.POSITION), _ -> IntStream.builder())
            .add(number);
        Limits.checkCount(path, byPosition.size());
      } else {
        absent += frame.shape().c();
      }
    }
    List<ExperimentLoop.Point> points =
        grid.only(Kind.POSITION).map(ExperimentLoop::points).orElse(List.of());
    long missing = 0;
    for (Map.Entry<Integer, IntStream.Builder> entry : byPosition.entrySet()) {
      int index = entry.getKey();
      Optional<ExperimentLoop.Point> point =
          index < points.size() ? Optional.of(points.get(index)) : Optional.empty();
      Nd2Position position =
          new Nd2Position(contents, grid, entry.getValue().build().toArray(), point);
      Limits.checkShape(path, position.shape());
      missing += position.missingPlanes();
      String label =
          point
              .map(ExperimentLoop.Point::name)
              .filter(name -> !name.isEmpty())
              .orElse("position " + (index + 1));
      ImageInfo info =
          position.describe(
              byPosition.size() > 1 ? frame.withName(frame.name() + " " + label) : frame);
      builder.add(new PieceSource(info, position.pieces()));
    }
    // A frame that is absent from the end of its own image leaves no gap in it, but is still lost.
    builder.missingPlanes(Math.max(missing, absent));
  }

  private static ImageInfo describeFrame(
      String name, Nd2Contents contents, DatasetBuilder builder) {
    Clx picture = contents.picture();
    Clx calibration = contents.calibration();
    double x =
        Nd2Channels.firstPositive(
            picture.number("bCalibrated") == 0 ? 0 : picture.number("dCalibration"),
            calibration.number("bValid") == 0 ? 0 : calibration.number("dCalibration"));
    double y = x;
    if (picture.number("ePictureYAxis") > 1) {
      y = Double.NaN;
      builder.note("The rows of this scan run over time or z, so y is left without a size.");
    } else if (x > 0 && Math.abs(Nd2Channels.firstPositive(picture.number("dAspect")) - 1) > 1e-3) {
      builder.note(
          "The file gives its pixels an aspect of %s, which is not applied; check the size in y."
              .formatted(picture.number("dAspect")));
    }
    if (contents.shape().c() > 1 && Nd2Contents.planes(picture, contents.shape().c()).isEmpty()) {
      builder.note(
          "The file does not describe its channels, so they are in the order in which they are"
              + " stored.");
    }
    ImageInfo frame =
        ImageInfo.of(name, contents.shape(), contents.type())
            .withCalibration(Calibration.micrometres(Double.NaN, y, x));
    return Nd2Channels.describe(frame, contents);
  }

  private static ImageInfo withVendor(ImageInfo frame, Nd2Contents contents) {
    Map<String, String> values = new LinkedHashMap<>();
    contents.texts().listIn(values, "Text");
    contents.picture().listIn(values, "Picture");
    contents.experiment().listIn(values, "Experiment");
    return frame.withMetadata(metadata -> metadata.vendor(values));
  }
}
