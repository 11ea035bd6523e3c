package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

/** Masks, and the elements of a SpatialData store. */
class LabelsAndElementsTest {
  private static final Coords SHAPE = Coords.zyx(4, 40, 50);

  @TempDir Path folder;

  private Path save(String name, Coords shape, VoxelType type) {
    return Outputs.save(
        Outputs.random(name, shape, type, name.hashCode()), folder.resolve(name + ".zarr"));
  }

  @Test
  void maskGetsTheImagesLevelsCalibrationAndCrop() {
    Path image = save("image", SHAPE.with(Axis.C, 2), VoxelType.UINT16);
    Path mask = save("mask", SHAPE, VoxelType.INT32);
    Path output = folder.resolve("out.zarr");

    Outputs.convert(
        image,
        output,
        "--labels=nuclei=" + mask,
        "--levels=3",
        "--crop=x=10:30",
        "--voxel-size=2,1,1",
        "--verify");

    try (Dataset stored = Ziggurat.open(output.toString())) {
      Series series = stored.series().getFirst();
      Source labels = series.labels().getFirst();
      assertThat(labels.info().name()).isEqualTo("nuclei");
      assertThat(labels.reductions()).hasSize(2);
      assertThat(labels.info().calibration()).isEqualTo(series.image().info().calibration());
      Box crop = Box.of(SHAPE).with(Axis.X, 10, 30);
      Voxels.assertSame(
          Voxels.readAll(labels).translate(crop.min()), Voxels.crop(Outputs.read(mask), crop));
    }
  }

  @Test
  void maskOfUnlabelledPagesFitsATimeSeries() {
    Path image = save("image", new Coords(4, 1, 1, 40, 50), VoxelType.UINT16);
    Path output = folder.resolve("out.zarr");

    Outputs.convert(image, output, "--labels=cells=" + save("mask", SHAPE, VoxelType.UINT8));

    try (Dataset stored = Ziggurat.open(output.toString())) {
      assertThat(stored.series().getFirst().labels().getFirst().info().shape().t()).isEqualTo(4);
    }
  }

  @Test
  void maskOfAnotherShapeOrOfFloatsIsRefused() {
    Path image = save("image", SHAPE, VoxelType.UINT16);
    Path small = save("small", Coords.zyx(4, 20, 25), VoxelType.UINT8);
    Path floats = save("floats", SHAPE, VoxelType.FLOAT32);
    Path output = folder.resolve("out.zarr");

    assertThatThrownBy(() -> Outputs.convert(image, output, "--labels=a=" + small))
        .hasMessageContaining("needs 1,1,4,40,50");
    assertThatThrownBy(() -> Outputs.convert(image, output, "--labels=a=" + floats))
        .hasMessageContaining("whole numbers");
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void maskOfWholeFloatsBecomesIntegersUnlessItsLastVoxelIsNone(VoxelType type) {
    Path image = save("image", SHAPE, VoxelType.UINT16);
    Path output = folder.resolve("out.zarr");
    Block expected = Voxels.zeros(Box.of(SHAPE), VoxelType.INT32);
    LongStream.range(0, SHAPE.volume())
        .forEach(i -> VoxelType.INT32.setBits(expected.voxels(), i, i * 100 - 1));

    Outputs.convert(
        image, output, "--labels=a=" + floatMask(type, SHAPE.volume() * 100.0 - 101), "--verify");

    Voxels.assertSame(Outputs.read(output.resolve("labels/a")), expected);
    for (double wrong : new double[] {0.5, Double.NaN, 3e9}) {
      Path refused = folder.resolve(wrong + "-out.zarr");
      assertThatThrownBy(
              () -> Outputs.convert(image, refused, "--labels=a=" + floatMask(type, wrong)))
          .hasMessageContaining("holds " + wrong + " at 0,0,3,39,49");
      assertThatThrownBy(() -> Outputs.read(refused)).isInstanceOf(ZigguratException.class);
    }
  }

  private Path floatMask(VoxelType type, double last) {
    Block voxels = Voxels.zeros(Box.of(SHAPE), type);
    for (long i = 0; i < SHAPE.volume(); i++) {
      double value = i == SHAPE.volume() - 1 ? last : (double) (i * 100 - 1);
      type.setBits(
          voxels.voxels(),
          i,
          type == VoxelType.FLOAT32
              ? Float.floatToIntBits((float) value)
              : Double.doubleToLongBits(value));
    }
    return Outputs.save(
        Outputs.source(ImageInfo.of("mask", SHAPE, type), voxels), folder.resolve(last + ".zarr"));
  }

  @Test
  void maskIsNeverReplacedByTheOutput() {
    Path mask = save("mask", SHAPE, VoxelType.UINT8);

    assertThatThrownBy(
            () ->
                Outputs.convert(
                    save("image", SHAPE, VoxelType.UINT8),
                    mask,
                    "--labels=a=" + mask,
                    "--overwrite"))
        .hasMessageContaining("never replaced");
  }

  @ParameterizedTest
  @EnumSource
  void newElementsLeaveTheRestOfAStoreAsItWas(ZarrVersion zarr) throws IOException {
    Path store = existingStore(zarr);
    Map<String, Long> before = Outputs.snapshot(store.resolve("points"));
    Path first = save("first", SHAPE, VoxelType.UINT16);
    Path second = save("second", SHAPE, VoxelType.UINT8);

    Outputs.convert(first, store, "--labels=cells=" + second);
    Outputs.convert(second, store, "--element=other");

    assertThat(Outputs.snapshot(store.resolve("points"))).isEqualTo(before);
    assertThat(Files.readString(store.resolve(zarr == ZarrVersion.V3 ? "zarr.json" : "zmetadata")))
        .contains("points/spots", "images/first/0", "images/other/0", "labels/cells/0");
    Outputs.verify(store);
    Outputs.verify(first, store);
    Outputs.verify(second, store);
  }

  @Test
  void elementOfAnotherProgramIsNeverReplaced() throws IOException {
    Path store = existingStore(ZarrVersion.V3);
    Files.writeString(
        Files.createDirectories(store.resolve("images/theirs")).resolve("zarr.json"), "{}");
    Map<String, Long> before = Outputs.snapshot(store);
    Path image = save("image", SHAPE, VoxelType.UINT8);

    assertThatThrownBy(() -> Outputs.convert(image, store, "--element=theirs", "--overwrite"))
        .hasMessageContaining("never replaces");
    assertThatThrownBy(() -> Outputs.convert(image, store, "--element=Spots", "--overwrite"))
        .hasMessageContaining("points/spots");
    assertThatThrownBy(() -> Outputs.convert(image, store, "--format=ome-zarr-0.5", "--overwrite"))
        .hasMessageContaining("never replaces");

    assertThat(Outputs.snapshot(store)).isEqualTo(before);
  }

  @Test
  void additionThatFailedWhileEnteringItsElementsIsResumed() throws IOException {
    Path store = existingStore(ZarrVersion.V3);
    Path image = save("image", SHAPE, VoxelType.UINT8);
    Path obstacle = Files.createDirectories(store.resolve("zarr.json.partial"));
    assertThatThrownBy(() -> Outputs.convert(image, store)).hasMessageContaining("Cannot write");
    Files.delete(obstacle);

    Outputs.convert(image, store, "--resume");

    Outputs.verify(image, store);
    assertThat(store.resolve("zarr.json")).content().contains("images/image/0");
    assertThat(folder.resolve("store.zarr.partial")).doesNotExist();
  }

  private Path existingStore(ZarrVersion zarr) throws IOException {
    Path store = folder.resolve("store.zarr");
    Files.writeString(
        Files.createDirectories(store.resolve("points/spots")).resolve("points.parquet"), "PAR1");
    if (zarr == ZarrVersion.V3) {
      Files.writeString(
          store.resolve("zarr.json"),
          """
          {"zarr_format": 3, "node_type": "group", "attributes": {"spatialdata_attrs": {"version": "0.2"}},
           "consolidated_metadata": {"kind": "inline", "metadata": {"points/spots": {}}}}
          """);
    } else {
      Files.writeString(store.resolve(".zgroup"), "{\"zarr_format\": 2}");
      Files.writeString(
          store.resolve(".zattrs"), "{\"spatialdata_attrs\": {\"version\": \"0.1\"}}");
      Files.writeString(
          store.resolve("zmetadata"), "{\"metadata\": {\"points/spots/.zgroup\": {}}}");
    }
    return store;
  }
}
