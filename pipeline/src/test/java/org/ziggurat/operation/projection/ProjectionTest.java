package org.ziggurat.operation.projection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.convert.input.Operations;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Projection;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class ProjectionTest {
  @TempDir Path folder;

  private static Dataset apply(Dataset input, String... options) {
    return Operations.apply(input, Settings.parse(List.of(options)));
  }

  private static Source project(Source stack, Projection method) {
    return apply(Outputs.dataset(stack), "--project=" + method).sources().getFirst();
  }

  /** The projection in exact arithmetic, one pixel at a time. Floats are added plane by plane. */
  private static Block expected(Block stack, Projection method, VoxelType result) {
    Coords shape = stack.box().shape();
    VoxelType type = stack.type();
    Block flat = Voxels.zeros(stack.box().with(Axis.Z, 0, 1), result);
    for (Coords at : flat.box().positions()) {
      List<BigDecimal> values = new ArrayList<>();
      double floatSum = 0;
      for (long z = 0; z < shape.z(); z++) {
        long bits = type.getBits(stack.voxels(), shape.indexOf(at.with(Axis.Z, z)));
        floatSum += type.toDouble(bits);
        values.add(
            type.isFloat()
                ? new BigDecimal(type.toDouble(bits))
                : new BigDecimal(
                    type.isUnsigned() ? Long.toUnsignedString(bits) : Long.toString(bits)));
      }
      BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      BigDecimal value =
          switch (method) {
            case MAX -> Collections.max(values);
            case SUM -> type.isFloat() ? new BigDecimal(floatSum) : sum;
            case MEAN ->
                type.isFloat()
                    ? new BigDecimal(floatSum / (double) shape.z())
                    : sum.divide(BigDecimal.valueOf(shape.z()), 0, RoundingMode.HALF_EVEN);
          };
      long bits =
          switch (result) {
            case FLOAT32 -> Float.floatToIntBits(value.floatValue());
            case FLOAT64 -> Double.doubleToLongBits(value.doubleValue());
            default -> value.toBigIntegerExact().longValue();
          };
      result.setBits(flat.voxels(), flat.box().shape().indexOf(at), bits);
    }
    return flat;
  }

  @ParameterizedTest
  @CsvSource({
    "UINT8,UINT32",
    "INT8,INT32",
    "UINT16,UINT32",
    "INT16,INT32",
    "UINT32,UINT64",
    "INT32,INT64",
    "UINT64,FLOAT64",
    "INT64,FLOAT64",
    "FLOAT32,FLOAT64",
    "FLOAT64,FLOAT64"
  })
  void everyTypeIsExact(VoxelType type, VoxelType sumType) {
    Block voxels = Voxels.random(new Coords(2, 3, 6, 5, 7), type, 1);
    for (Projection method : Projection.values()) {
      SourceContract.check(
          project(new MemorySource(voxels, new Coords(1, 2, 4, 2, 3)), method),
          expected(voxels, method, method == Projection.SUM ? sumType : type));
    }
  }

  @ParameterizedTest
  @CsvSource({"65536,UINT32", "65538,UINT64"})
  void aDeepSumOfTheLargestValueDoesNotOverflow(long depth, VoxelType sumType) {
    Block voxels = Voxels.zeros(Box.of(Coords.zyx(depth, 1, 1)), VoxelType.UINT16);
    voxels.voxels().fill((byte) 0xFF);
    Block sum =
        Voxels.readAll(project(new MemorySource(voxels, Coords.zyx(4096, 1, 1)), Projection.SUM));
    assertThat(sum.type()).isEqualTo(sumType);
    assertThat(sum.valueAt(Coords.ZEROS)).isEqualTo(65535.0 * (double) depth);
  }

  @Test
  void nanSpreadsExceptInAMaximum() {
    Block voxels = Voxels.zeros(Box.of(Coords.zyx(3, 1, 1)), VoxelType.FLOAT32);
    voxels.voxels().copyFrom(MemorySegment.ofArray(new float[] {Float.NaN, -2, Float.NaN}));
    Source stack = new MemorySource(voxels, Coords.ONES);
    assertThat(
            Stream.of(Projection.values())
                .map(method -> Voxels.readAll(project(stack, method)).valueAt(Coords.ZEROS)))
        .containsExactly(-2.0, Double.NaN, Double.NaN);
  }

  @Test
  void aConversionReadsEachBlockOnceWithinItsPlan() {
    Block voxels = Voxels.random(Coords.zyx(5, 700, 500), VoxelType.UINT8, 1);
    MemorySource stack = new MemorySource(voxels, Coords.zyx(2, 48, 80));
    Dataset flat = apply(Outputs.dataset(stack), "--crop=z=1:,y=3:", "--project=max");
    Job job =
        new Job("stack", folder.resolve("out.zarr").toString(), Outputs.settings("--memory=16m"));
    try (Conversion conversion = Conversion.prepare(job, flat.keptOpen())) {
      assertThat(conversion.run().peakMemoryBytes())
          .isLessThanOrEqualTo(conversion.plan().costs().memoryBytes());
    }
    assertThat(stack.reads().values()).containsOnly(1);
    Block whole = Voxels.readAll(flat.sources().getFirst());
    Voxels.assertSame(Outputs.read(folder.resolve("out.zarr")), whole);
    Box lastRow = new Box(new Coords(0, 0, 1, 699, 0), voxels.box().max());
    Block row = Voxels.crop(voxels, lastRow).translate(Coords.ZEROS.minus(lastRow.min()));
    Block right =
        expected(row, Projection.MAX, VoxelType.UINT8).translate(new Coords(0, 0, 0, 696, 0));
    Voxels.assertSame(Voxels.crop(whole, right.box()), right);
  }

  @Test
  void itFollowsADeskewWhichStillReadsOnce() {
    Block voxels = Voxels.random(Coords.zyx(12, 20, 30), VoxelType.UINT16, 1);
    ImageInfo info =
        ImageInfo.of("scan", voxels.box().shape(), voxels.type())
            .withCalibration(Calibration.micrometres(2, 1, 1));
    Block deskewed =
        Voxels.readAll(
            apply(Outputs.dataset(Outputs.source(info, voxels)), "--deskew=30")
                .sources()
                .getFirst());
    MemorySource scan = new MemorySource(info, voxels, Coords.zyx(1, 20, 30));
    Outputs.write(
        apply(Outputs.dataset(scan), "--project=sum", "--deskew=30"),
        folder.resolve("out.zarr"),
        "--device=cpu");
    Voxels.assertSame(
        Outputs.read(folder.resolve("out.zarr")),
        expected(deskewed, Projection.SUM, VoxelType.UINT32));
    assertThat(scan.reads().values()).containsOnly(1);
  }

  @Test
  void masksKeepTheirNumbersAndAPaletteIsNeverAveraged() {
    Block voxels = Voxels.random(Coords.zyx(3, 4, 5), VoxelType.UINT8, 1);
    ImageInfo info = ImageInfo.of("cells", voxels.box().shape(), voxels.type());
    Series series =
        new Series(
            Outputs.source(info, voxels),
            List.of(Outputs.source(info.withKind(ImageInfo.Kind.LABELS), voxels)));
    Dataset flat = apply(Dataset.of("", List.of(series), List.of()), "--project=sum");
    Source mask = flat.sources().getLast();
    Voxels.assertSame(Voxels.readAll(mask), expected(voxels, Projection.MAX, VoxelType.UINT8));
    assertThat(mask.info().kind()).isEqualTo(ImageInfo.Kind.LABELS);
    assertThat(flat.notes()).anyMatch(note -> note.contains("highest number"));
    assertThatThrownBy(
            () -> project(Outputs.source(info.withPalette(List.of(0, 1)), voxels), Projection.MEAN))
        .hasMessageContaining("palette");
  }

  @Test
  void slicesWithSlopesOfTheirOwnAreRefused() {
    Block voxels = Voxels.random(Coords.zyx(2, 2, 2), VoxelType.UINT8, 1);
    Rescale slopes =
        Rescale.byPlane(
            Map.of(
                new Coords(0, 0, 0, 0, 0), new Rescale(1, 0, "BQML"),
                new Coords(0, 0, 1, 0, 0), new Rescale(2, 0, "BQML")));
    ImageInfo info =
        ImageInfo.of("scan", voxels.box().shape(), voxels.type())
            .withMetadata(metadata -> metadata.rescale(slopes));
    assertThatThrownBy(() -> project(Outputs.source(info, voxels), Projection.MAX))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContainingAll("scan", "slope", "--project");
  }

  @Test
  void theMetadataDescribesTheOnePlane() {
    Block voxels = Voxels.random(Coords.zyx(4, 2, 2), VoxelType.UINT8, 1);
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (int z = 0; z < 4; z++) {
      planes.add(0, 0, z).set(PlaneTable.Column.TIME, 7 + z).set(PlaneTable.Column.POSITION_Z, z);
    }
    ImageInfo info =
        ImageInfo.of("scan", voxels.box().shape(), voxels.type())
            .withCalibration(Calibration.micrometres(2, 1, 1))
            .withChannels((_, channel) -> channel.withDisplay(ChannelDisplay.USUAL.withRange(0, 9)))
            .withMetadata(
                metadata -> metadata.planes(planes.build()).rescale(new Rescale(2, -10, "HU")));
    ImageInfo sum = project(Outputs.source(info, voxels), Projection.SUM).info();
    assertThat(sum.calibration().z()).isEqualTo(new Spacing(8, 3, true));
    assertThat(sum.metadata().rescale()).contains(new Rescale(2, -40, "HU"));
    assertThat(sum.channels().getFirst().display().range()).isEmpty();
    assertThat(sum.metadata().planes())
        .isEqualTo(new PlaneTable.Builder().add(0, 0, 0).set(PlaneTable.Column.TIME, 7).build());
    assertThat(project(Outputs.source(info, voxels), Projection.MAX).info().channels())
        .isEqualTo(info.channels());
  }
}
