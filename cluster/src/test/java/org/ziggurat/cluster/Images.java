package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;

/** Inputs for the tests, and the comparison of two outputs. */
final class Images {
  /** Three tasks of one stage. */
  static final Coords SMALL = new Coords(3, 1, 16, 1024, 1024);

  /** Four tasks, one of them large, and then a second stage. */
  static final Coords LARGE = Coords.zyx(130, 1030, 1024);

  private Images() {}

  /** Writes an OME-Zarr of one level, with an image of each shape. */
  static Path write(Path path, VoxelType type, List<Coords> shapes, String... options) {
    List<Series> series = new ArrayList<>();
    for (Coords shape : shapes) {
      series.add(Series.of(new ConstantRows(ImageInfo.of("image" + series.size(), shape, type))));
    }
    Settings settings =
        Settings.parse(List.of("--levels=1", "--compression=blosc-lz4", "--no-sync"))
            .withAll(Settings.parse(List.of(options)));
    Job job = new Job("generated", path.toString(), settings);
    try (Conversion conversion = Conversion.prepare(job, Dataset.of("test", series, List.of()))) {
      conversion.run();
    }
    return path;
  }

  /** Each row holds one value, which depends on its place and on where the read began. */
  private record ConstantRows(ImageInfo info) implements Source {
    @Override
    public Layout layout() {
      return Layout.of(Coords.ONES, info.bytes(), 0);
    }

    @Override
    public Reader newReader(ReadMeter meter) {
      return into -> {
        Box box = into.box();
        long rowBytes = box.shape().x() * into.type().bytes();
        for (Coords row : box.with(Axis.X, box.min().x(), box.min().x() + 1).positions()) {
          into.voxels().asSlice(into.offsetOf(row), rowBytes).fill((byte) (row.hashCode() % 251));
        }
      };
    }
  }

  static List<String> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  static long bytes(Path root) throws IOException {
    return files(root).stream().mapToLong(name -> root.resolve(name).toFile().length()).sum();
  }

  /** The same files, metadata and voxels. Only the order of the chunks in a shard may differ. */
  static void assertSameOutput(Path actual, Path expected) throws IOException {
    assertThat(actual.resolve(Folders.WORK)).doesNotExist();
    assertThat(files(actual)).isEqualTo(files(expected));
    for (String name : files(expected)) {
      if (name.matches(".*\\.(json|zattrs|zarray)")) {
        assertThat(actual.resolve(name)).hasSameBinaryContentAs(expected.resolve(name));
      }
    }
    assertSameVoxels(actual.toString(), Settings.DEFAULTS, expected);
  }

  static void assertSameVoxels(String actual, Settings access, Path expected) {
    try (Dataset found = Ziggurat.open(actual, access);
        Dataset wanted = Ziggurat.open(expected.toString())) {
      List<Source> foundLevels = levels(found);
      List<Source> wantedLevels = levels(wanted);
      assertThat(foundLevels).hasSameSizeAs(wantedLevels);
      for (int i = 0; i < wantedLevels.size(); i++) {
        assertSameVoxels(foundLevels.get(i), wantedLevels.get(i));
      }
    }
  }

  private static List<Source> levels(Dataset dataset) {
    return dataset.series().stream()
        .flatMap(series -> Stream.concat(Stream.of(series.image()), series.labels().stream()))
        .flatMap(image -> Stream.concat(Stream.of(image), image.reductions().stream()))
        .toList();
  }

  private static void assertSameVoxels(Source actual, Source expected) {
    ImageInfo info = expected.info();
    assertThat(actual.info().shape()).isEqualTo(info.shape());
    Coords piece = expected.layout().block().max(Coords.zyx(1, 256, 256)).min(info.shape());
    try (Arena arena = Arena.ofConfined();
        Source.Reader found = actual.newReader(new ReadMeter());
        Source.Reader wanted = expected.newReader(new ReadMeter())) {
      MemorySegment first = arena.allocate(piece.volume() * info.type().bytes(), 64);
      MemorySegment second = arena.allocate(first.byteSize(), 64);
      for (Coords index : info.bounds().cells(piece).positions()) {
        Box box = Box.cell(index, piece).intersect(info.bounds());
        Block a = new Block(box, info.type(), first);
        Block b = new Block(box, info.type(), second);
        found.read(a);
        wanted.read(b);
        assertThat(a.voxels().mismatch(b.voxels()))
            .as("the first difference in %s", box)
            .isEqualTo(-1);
      }
    }
  }
}
