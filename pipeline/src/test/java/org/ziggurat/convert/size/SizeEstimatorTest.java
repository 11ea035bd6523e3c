package org.ziggurat.convert.size;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.testing.Outputs;

class SizeEstimatorTest {
  @TempDir Path folder;

  /** Noise of four bits in the left two fifths, and zeros elsewhere. It counts what is read. */
  private record Sparse(ImageInfo info, long storedBytes, ReadMeter reads) implements Source {
    private static final MemorySegment NOISE = noise();

    Sparse(Coords shape, long storedBytes) {
      this(ImageInfo.of("sparse", shape, VoxelType.UINT8), storedBytes, new ReadMeter());
    }

    private static MemorySegment noise() {
      byte[] bytes = new byte[1 << 20];
      new Random(1).nextBytes(bytes);
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] &= 15;
      }
      return MemorySegment.ofArray(bytes);
    }

    @Override
    public Layout layout() {
      return Layout.of(Coords.zyx(1, 256, 256).min(info.shape()), storedBytes, 0);
    }

    @Override
    public Reader newReader(ReadMeter meter) {
      return into -> {
        Box box = into.box();
        long width = Math.clamp(info.shape().x() * 2 / 5 - box.min().x(), 0, box.shape().x());
        into.voxels().fill((byte) 0);
        for (Coords row : box.with(Axis.X, box.min().x(), box.min().x() + 1).positions()) {
          long from = (info.shape().indexOf(row) - row.x()) * 2 / 5 % (1 << 19) + row.x();
          MemorySegment.copy(NOISE, from, into.voxels(), into.offsetOf(row), width);
        }
        meter.add(1, box.volume());
        reads.add(1, box.volume());
      };
    }
  }

  /** Zeros, which take almost no room in their file. */
  private record Dark(ImageInfo info) implements Source {
    @Override
    public Layout layout() {
      return Layout.of(Coords.zyx(1, 256, 256), 1000, 0);
    }

    @Override
    public Reader newReader(ReadMeter meter) {
      return into -> into.clear(into.box());
    }
  }

  private Conversion prepare(Dataset dataset, String... arguments) {
    Job job = new Job("memory", folder.resolve("out").toString(), Outputs.settings(arguments));
    return Conversion.prepare(job, dataset);
  }

  private void assertEstimateWithin(int percent, Dataset dataset, String... arguments)
      throws IOException {
    try (Conversion conversion = prepare(dataset, arguments)) {
      long estimate = conversion.estimateSize().outputBytes();
      assertThat(folder).isEmptyDirectory();
      assertThat(conversion.progress().sourceBytesRead()).isZero();

      conversion.run();

      long real = 0;
      for (Path file : Outputs.files(folder)) {
        real += Files.size(file);
      }
      assertThat(estimate).isCloseTo(real, withinPercentage(percent));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSmallOutputIsEstimatedWithItsMetadata(OutputFormat format) throws IOException {
    Source image = new Sparse(new Coords(1, 2, 3, 60, 70), 0);

    assertEstimateWithin(5, Outputs.dataset(image), "--format=" + format);
  }

  @ParameterizedTest
  @EnumSource
  void everyFormatIsSampled(OutputFormat format) {
    Sparse image = new Sparse(Coords.zyx(1, 8000, 9000), 1 << 20);

    try (Conversion conversion = prepare(Outputs.dataset(image), "--format=" + format)) {
      assertThat(conversion.growth().orElseThrow().warning()).endsWith("the source's 1.0 MiB.");
    }
    assertThat(image.reads.bytes()).isBetween(1L, image.info.bytes() / 16);
  }

  @Test
  void aLargeImageThatIsMostlyEmptyIsEstimatedFromAPartOfIt() throws IOException {
    Sparse image = new Sparse(Coords.zyx(40, 2000, 2100), 0);

    assertEstimateWithin(15, Outputs.dataset(image), "--compression=blosc-zstd");

    assertThat(image.reads.bytes()).isLessThan(2 * image.info.bytes());
  }

  @Test
  void largeImagesWhoseOutputIsAllMetadataAreEstimatedWithIt() throws IOException {
    Source[] images = new Source[10];
    Arrays.fill(images, new Dark(ImageInfo.of("dark", Coords.zyx(1, 2048, 2048), VoxelType.UINT8)));

    assertEstimateWithin(5, Outputs.dataset(images));
  }

  @Test
  void aFewOfManyImagesStandForAll() throws IOException {
    Source[] images = new Source[40];
    Arrays.setAll(images, i -> new Sparse(Coords.zyx(1, 900 + 10L * i, 1000), 0));

    assertEstimateWithin(10, Outputs.dataset(images), "--format=ome-zarr-0.4");

    assertThat(images)
        .filteredOn(each -> ((Sparse) each).reads.bytes() > each.info().bytes())
        .hasSize(12);
  }

  @Test
  void nothingIsReadBeforeAConversionThatCannotGrow() {
    Sparse image = new Sparse(Coords.zyx(1, 8000, 9000), 40_000_000);

    try (Conversion conversion = prepare(Outputs.dataset(image), "--compression=none")) {
      assertThat(conversion.growth()).isEmpty();
    }
    assertThat(image.reads.bytes()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "INTENSITY, --compression=none, --compression blosc-zstd:5",
    "INTENSITY, --format=hdf5, --compression gzip:6",
    "RGB, --preset=napari, --format ome-tiff --compression jpeg:85"
  })
  void theCompactChoiceSuitsTheImage(ImageInfo.Kind kind, String option, String expected) {
    ImageInfo info = ImageInfo.of("image", new Coords(1, 3, 1, 4000, 5000), VoxelType.UINT8);
    Dataset dataset = Outputs.dataset(new Sparse(info.withKind(kind), 1 << 20, new ReadMeter()));

    try (Conversion conversion = prepare(dataset, option)) {
      SizeEstimate.Choice choice = conversion.growth().orElseThrow().choice().orElseThrow();

      assertThat(choice.arguments()).isEqualTo(expected);
      assertThat(expected).endsWith(Ziggurat.plan(dataset, choice.settings()).describeCodecs());
    }
  }
}
