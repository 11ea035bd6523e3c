package org.ziggurat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Transform;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.Folders;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.Rows;
import org.ziggurat.table.ValueType;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Specimens;
import org.ziggurat.testing.Voxels;

class ObjectMeasurementTest {
  private static final Coords PLANE = new Coords(1, 2, 1, 19, 23);
  private static final Block IMAGE = Voxels.random(PLANE, VoxelType.UINT16, 1);
  private static final Block MASK = Specimens.mask(PLANE, VoxelType.UINT8, 1, 2);

  @TempDir Path folder;

  private static ObjectMeasurement prepare(Dataset dataset, String... arguments) {
    return ObjectMeasurement.prepare(dataset, Outputs.settings(arguments));
  }

  private static void assertMeasured(Block image, Block mask, String... arguments) {
    try (ObjectMeasurement measurement =
        prepare(Specimens.dataset(Specimens.series(image, mask)), arguments)) {
      Specimens.assertTable(measurement.table(), image, mask);
    }
  }

  @ParameterizedTest
  @EnumSource(VoxelType.class)
  void everyTypeOfImageIsMeasuredExactly(VoxelType type) {
    Block image = Voxels.random(PLANE, type, 3);
    Random random = new Random(4);
    for (long i = 0; type.isFloat() && i < PLANE.volume(); i++) {
      ValueType.of(type)
          .setDouble(image.voxels(), i, Math.scalb(random.nextGaussian(), random.nextInt(30)));
    }
    assertMeasured(image, MASK, "--chunks=1,8,8");
  }

  @ParameterizedTest
  @CsvSource({
    "UINT8, 4, '1,4,4'",
    "INT16, 500, '2,5,3'",
    "UINT32, 70000001, '3,64,1'",
    "INT64, 100000000000000003, '64,64,64'",
    "UINT64, 300000000000000007, '4,1,9'"
  })
  void volumesAndTimePointsAreMeasuredWhateverTheLabelsAndChunks(
      VoxelType type, long step, String chunks) {
    Coords shape = new Coords(2, 2, 5, 11, 13);
    assertMeasured(
        Voxels.random(shape, VoxelType.INT16, 5),
        Specimens.mask(shape, type, step, 6),
        "--chunks=" + chunks);
  }

  @Test
  void runsLongerThanABatchAndChunksLargerThanABandAreWhole() {
    Coords shape = Coords.zyx(1, 30, 5000);
    Block mask = Voxels.zeros(Box.of(shape), VoxelType.UINT8);
    mask.voxels().asSlice(4990, 9000).fill((byte) 7);
    mask.voxels().asSlice(135_900, 300).fill((byte) 9);
    mask.voxels().asSlice(149_000).fill((byte) 7);
    assertMeasured(Voxels.random(shape, VoxelType.UINT16, 7), mask, "--chunks=1,30,5000");
  }

  @Test
  void eachBlockOfTheImageAndOfTheMaskIsReadOnce() {
    Series series = Specimens.series(IMAGE, MASK);
    try (ObjectMeasurement measurement = prepare(Specimens.dataset(series))) {
      assertThat(measurement.table()).isSameAs(measurement.table());
    }
    for (Source source : List.of(series.image(), series.labels().getFirst())) {
      assertThat(((MemorySource) source).reads().values()).containsOnly(1);
    }
  }

  @Test
  void aPlateAndSeveralMasksGiveRowsThatSayWhich() {
    Series one = Specimens.series(IMAGE, MASK);
    Source nuclei = Specimens.labels("nuclei", MASK, one.image().info());
    Series two = new Series(one.image(), List.of(one.labels().getFirst(), nuclei));
    Plate plate =
        new Plate(
            "plate",
            List.of("A", "B"),
            List.of("03"),
            List.of(new Plate.Well(0, 0, List.of(2)), new Plate.Well(1, 0, List.of(1, 0))));
    try (ObjectMeasurement measurement =
        prepare(Specimens.dataset(two, one, one).withPlate(Optional.of(plate)))) {
      DataFrame obs = measurement.table().obs();
      long count = obs.rowCount() / 4;
      DataFrame firsts = obs.rows(Rows.stride(0, obs.rowCount(), count));
      assertThat(firsts.column("well").toTexts()).containsExactly("A03", "B03", "B03", "B03");
      assertThat(firsts.column("field").toTexts()).containsExactly("0", "0", "1", "1");
      assertThat(firsts.column("mask").toTexts())
          .containsExactly("cells", "cells", "cells", "nuclei");
      assertThat(obs.index().toTexts())
          .doesNotHaveDuplicates()
          .last()
          .asString()
          .startsWith("B03_f1_nuclei_");
    }
  }

  @Test
  void masksThatCannotBeMeasuredAreRefusedWithTheirCause() {
    Block negative = Specimens.mask(PLANE, VoxelType.INT16, -1, 1);
    assertThatThrownBy(() -> assertMeasured(IMAGE, negative))
        .isInstanceOf(ZigguratException.class)
        .hasMessageMatching("The mask cells holds the negative label -\\d+, .*");
    assertThatThrownBy(() -> assertMeasured(IMAGE, Specimens.mask(PLANE, VoxelType.FLOAT32, 1, 1)))
        .hasMessageContaining("cells holds float32, not whole numbers");
    assertThatThrownBy(
            () ->
                assertMeasured(IMAGE, Specimens.mask(Coords.zyx(1, 10, 12), VoxelType.UINT8, 1, 1)))
        .hasMessageContaining("cells has the shape 1,1,1,10,12");
    assertThatThrownBy(
            () -> prepare(Outputs.dataset(Outputs.random("bare", PLANE, VoxelType.UINT8, 1))))
        .hasMessageContaining("bare has no mask");
    Series other =
        Specimens.series(Voxels.random(PLANE.with(Axis.C, 3), VoxelType.UINT16, 1), MASK);
    assertThatThrownBy(() -> prepare(Specimens.dataset(Specimens.series(IMAGE, MASK), other)))
        .hasMessageContaining("cannot share a table");
  }

  @Test
  void labelsOfTheirOwnSeriesGoWithTheImageInTheirCoordinateSystem() {
    Block dark = Voxels.zeros(Box.of(PLANE), VoxelType.UINT16);
    Dataset store =
        Outputs.dataset(
            placed(Specimens.series(dark, MASK).image(), "point 1"),
            placed(Specimens.series(IMAGE, MASK).image(), "point 2"),
            placed(Specimens.series(IMAGE, MASK).labels().getFirst(), "point 2"));
    try (ObjectMeasurement measurement = prepare(store)) {
      Specimens.assertTable(measurement.table(), IMAGE, MASK);
    }
  }

  private static Source placed(Source source, String system) {
    List<Transform> transforms = List.of(new Transform(system, Affine.IDENTITY));
    return Outputs.source(
        source.info().withMetadata(facts -> facts.transforms(transforms)), Voxels.readAll(source));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cells.h5ad", "cells.zarr"})
  void aWrittenTableReadsBackEvenWithoutObjects(String name) {
    for (Block mask : List.of(MASK, Voxels.zeros(MASK.box(), VoxelType.UINT8))) {
      write(Specimens.dataset(Specimens.series(IMAGE, mask)), name, "--overwrite");
      try (AnnData table = Tables.open(folder.resolve(name).toString())) {
        Specimens.assertTable(table, IMAGE, mask);
      }
    }
  }

  private Path write(Dataset dataset, String name, String... arguments) {
    try (ObjectMeasurement measurement = prepare(dataset)) {
      measurement.write(folder.resolve(name).toString(), Outputs.settings(arguments));
    }
    return folder.resolve(name);
  }

  @Test
  void csvKeepsNamesAsText() throws IOException {
    Coords shape = Coords.zyx(1, 1, 2);
    Block image = Voxels.zeros(Box.of(shape), VoxelType.UINT8);
    image.voxels().copyFrom(MemorySegment.ofArray(new byte[] {1, 4}));
    Block mask = Voxels.zeros(Box.of(shape), VoxelType.UINT8);
    mask.voxels().fill((byte) 5);
    ImageInfo info =
        ImageInfo.of("image", shape, VoxelType.UINT8)
            .withChannels((_, each) -> each.withName("=\"µ\",1"));
    Series series =
        new Series(
            Outputs.source(info, image),
            List.of(Specimens.labels("=1+1", mask, info), Specimens.labels("a\nb", mask, info)));

    String values = ",5,2,2.0,0,0,1,2,0.5,0.0,2.5,5,1,4,1.5\n";
    assertThat(Files.readString(write(Specimens.dataset(series), "cells.csv")))
        .isEqualTo(
            "mask,label,voxel_count,area,bbox_min_y,bbox_min_x,bbox_max_y,bbox_max_x,centroid_x,centroid_y"
                + Stream.of("mean", "sum", "min", "max", "std")
                    .map(name -> ",\"" + name + "_=\"\"µ\"\",1\"")
                    .collect(Collectors.joining())
                + ("\n'=1+1" + values)
                + ("\"a\nb\"" + values));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cells.h5ad", "cells.zarr", "cells.csv"})
  void onlyAnUnchangedTableIsReplacedAndRefusalsComeBeforeAnyReading(String name)
      throws IOException {
    Path output = write(Specimens.dataset(Specimens.series(IMAGE, MASK)), name);
    write(Specimens.dataset(Specimens.series(IMAGE, MASK)), name, "--overwrite");
    Series series = Specimens.series(IMAGE, MASK);
    assertThatThrownBy(() -> write(Specimens.dataset(series), name))
        .hasMessageContaining("--overwrite");

    if (Files.isDirectory(output)) {
      Outputs.plant(output.resolve("obs/mine"));
    } else {
      Outputs.edit(output, "voxel_count", "pixel_count");
    }
    Map<String, Long> before = Outputs.snapshot(folder);
    assertThatThrownBy(() -> write(Specimens.dataset(series), name, "--overwrite"))
        .hasMessageContaining("is not replaced");

    assertThat(((MemorySource) series.image()).reads()).isEmpty();
    assertThat(Outputs.snapshot(folder)).isEqualTo(before);
    assertThat(Folders.list(folder)).containsExactly(output);
  }

  @Test
  void aFailureOrAnUnknownEndingLeavesNothing() {
    Dataset negative =
        Specimens.dataset(Specimens.series(IMAGE, Specimens.mask(PLANE, VoxelType.INT8, -1, 1)));
    assertThatThrownBy(() -> write(negative, "cells.csv")).hasMessageContaining("negative");
    assertThatThrownBy(() -> write(negative, "cells.xlsx"))
        .hasMessageContaining(".h5ad, .zarr or .csv");
    assertThat(folder).isEmptyDirectory();
  }
}
