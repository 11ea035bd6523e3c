package org.ziggurat.format.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class DenseSourceTest {
  /** 24 planes of 512 KiB: several times what a reader's cache holds. */
  private static final Coords SHAPE = Coords.zyx(24, 512, 512);

  private static final Block VOLUME = Voxels.zeros(Box.of(SHAPE), VoxelType.UINT16);

  @TempDir static Path folder;
  private static Path file;

  @BeforeAll
  static void write() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (long i = 0; i < SHAPE.volume(); i += 61) {
      VoxelType.UINT16.setBits(VOLUME.voxels(), i, random.nextInt());
    }
    file = Files.write(folder.resolve("stack.raw.gz"), Volumes.gzip(Volumes.bytes(VOLUME)));
  }

  private static Source open(Path path) {
    return Volumes.image(path, "--raw-shape=24,512,512", "--raw-type=uint16");
  }

  private static void readPlane(Source.Reader reader, int z) {
    Block plane = Voxels.zeros(VOLUME.box().with(Axis.Z, z, z + 1), VOLUME.type());
    reader.read(plane);
    Voxels.assertSame(plane, Voxels.crop(VOLUME, plane.box()));
  }

  @Test
  void readersThatOvertakeOneAnotherInflateOnce() throws IOException {
    Source source = open(file);
    assertThat(source.layout().block()).isEqualTo(Coords.zyx(1, 512, 512));
    ReadMeter meter = new ReadMeter();
    try (Source.Reader late = source.newReader(meter);
        Source.Reader early = source.newReader(meter)) {
      for (int z = 0; z < 24; z += 3) {
        readPlane(early, z + 1);
        readPlane(early, z + 2);
        readPlane(late, z);
      }
    }
    assertThat(meter.bytes()).isEqualTo(Files.size(file)).isEqualTo(source.layout().storedBytes());
  }

  @Test
  void aConversionReadsTheStreamOnceAndTakesNoSamplesFirst() throws IOException {
    Settings settings =
        Outputs.settings(
            "--raw-shape=24,512,512",
            "--raw-type=uint16",
            "--threads=3",
            "--chunks=4,128,128",
            "--compression=none");
    try (Conversion conversion =
        Conversion.prepare(
            new Job(file.toString(), folder.resolve("out.zarr").toString(), settings))) {
      assertThat(conversion.growth()).as("the warning that needs samples").isEmpty();
      assertThat(conversion.run().sourceBytesRead()).isEqualTo(Files.size(file));
    }
    Voxels.assertSame(Voxels.readAll(Volumes.image(folder.resolve("out.zarr"))), VOLUME);
  }

  @Test
  void aLongStreamsOutputIsEstimatedWithoutReadingIt() throws IOException {
    // Reading would fail, as this is no gzip.
    Path unread = Files.write(folder.resolve("long.gz"), new byte[2_000_000]);
    Settings settings = Outputs.settings("--raw-shape=1024,1024,1024", "--raw-type=uint8");
    try (Conversion conversion =
        Conversion.prepare(
            new Job(unread.toString(), folder.resolve("long.zarr").toString(), settings))) {
      assertThat(conversion.estimateSize().outputBytes()).isBetween(2_200_000L, 2_400_000L);
    }
  }

  @Test
  void aStreamIsReadFromAServer() throws IOException {
    try (FileServer server = new FileServer(folder);
        Dataset dataset =
            Ziggurat.open(
                server.url("stack.raw.gz"),
                Settings.parse(List.of("--raw-shape=24,512,512", "--raw-type=uint16")));
        Source.Reader reader = dataset.sources().getFirst().newReader(new ReadMeter())) {
      readPlane(reader, 2);
    }
  }

  @Test
  void goingBackStartsFromARestartPoint() throws IOException {
    Source source = open(file);
    try (Source.Reader reader = source.newReader(new ReadMeter())) {
      readPlane(reader, 23);
    }
    ReadMeter meter = new ReadMeter();
    try (Source.Reader reader = source.newReader(meter)) {
      readPlane(reader, 20);
    }
    assertThat(meter.bytes()).isLessThan(Files.size(file) / 3);
  }

  @Test
  void aWrongChecksumIsDamage() throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length - 6] ^= 1;
    Source source = open(Files.write(folder.resolve("changed.gz"), bytes));
    assertThatThrownBy(() -> Voxels.readAll(source))
        .hasMessageContainingAll("changed.gz", "checksum");
  }

  @Test
  void aStreamThatIsCutShortIsDamage() throws IOException {
    byte[] bytes = Arrays.copyOf(Files.readAllBytes(file), 50_000);
    Source source = open(Files.write(folder.resolve("cut.gz"), bytes));
    assertThatThrownBy(() -> Voxels.readAll(source))
        .hasMessageContainingAll("cut.gz", "ends early");
  }

  @Test
  void aSinglePlaneIsReadInRows() {
    StoredSample sample = StoredSample.of(VoxelType.UINT8, ByteOrder.LITTLE_ENDIAN);
    List<Extent> extents =
        List.of(
            new Extent(Axis.C, 3),
            new Extent(Axis.X, 9),
            new Extent(Axis.Y, 7),
            new Extent(Axis.Z, 1));
    assertThat(DenseArray.of("a", sample, extents).slab()).isEqualTo(new Coords(1, 3, 1, 1, 9));
  }
}
