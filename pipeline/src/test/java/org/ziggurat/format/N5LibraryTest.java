package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.chunked.ChunkedArray;
import org.ziggurat.format.chunked.Dims;
import org.ziggurat.format.n5.plugin.LibraryArray;
import org.ziggurat.format.n5.plugin.N5Container;
import org.ziggurat.format.n5.plugin.N5Library;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plugin.MissingPluginException;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

/** The real n5 library as an engine and as an oracle. These run where the plug-in is found. */
class N5LibraryTest {
  private static final Coords SHAPE = new Coords(1, 1, 5, 37, 41);
  private static final Coords CHUNK = Coords.zyx(2, 16, 16);

  @TempDir Path folder;

  private static boolean isInstalled() {
    return Plugins.onThisMachine().find(Plugin.N5_ZARR).isPresent();
  }

  static Stream<Object[]> formatsAndCodecs() {
    return Stream.of(OutputFormat.N5, OutputFormat.BDV_N5, OutputFormat.OME_ZARR_04)
        .flatMap(
            format -> ZarrVersion.V2.codecs().stream().map(codec -> new Object[] {format, codec}));
  }

  @Test
  void engineWithoutThePluginSaysWhatIsMissing() {
    assumeTrue(!isInstalled());
    Dataset image = Outputs.dataset(Outputs.random("image", SHAPE, VoxelType.UINT8, 1));

    assertThatThrownBy(() -> Outputs.write(image, folder.resolve("a.n5"), "--engine=n5-zarr"))
        .isInstanceOf(MissingPluginException.class);
  }

  @ParameterizedTest
  @MethodSource("formatsAndCodecs")
  void whatTheLibraryWritesIsExact(OutputFormat format, Compression.Codec codec) {
    assumeTrue(isInstalled());
    for (VoxelType type : VoxelType.values()) {
      Source image = Outputs.random("image", new Coords(2, 2, 3, 20, 21), type, 1);
      Path output = folder.resolve(type + format.ending());

      Outputs.write(
          Outputs.dataset(image),
          output,
          "--engine=n5-zarr",
          "--format=" + format,
          "--compression=" + codec,
          "--chunks=2,16,16");

      Voxels.assertSame(Outputs.read(output), Voxels.readAll(image));
      Outputs.verify(output);
    }
  }

  @ParameterizedTest
  @MethodSource("formatsAndCodecs")
  void whatTheLibraryReadsOfOursIsExact(OutputFormat format, Compression.Codec codec) {
    assumeTrue(isInstalled());
    boolean zarr = format == OutputFormat.OME_ZARR_04;
    String path = zarr ? "0" : format == OutputFormat.N5 ? "c0/s0" : "setup0/timepoint0/s0";
    for (VoxelType type : VoxelType.values()) {
      Source image = Outputs.random("image", SHAPE, type, 1);
      Path output = folder.resolve(type + format.ending());
      Outputs.write(
          Outputs.dataset(image),
          output,
          "--format=" + format,
          "--compression=" + codec,
          "--chunks=2,16,16");

      N5Container container = N5Library.load("The test needs").read(output, zarr);
      N5Container.Handle dataset = container.open(path);
      Block found = Voxels.zeros(Box.of(SHAPE), type);
      MemorySegment values = Voxels.zeros(Box.of(CHUNK), type).voxels();
      for (Coords index : Box.of(SHAPE).cells(CHUNK).positions()) {
        List<Long> size =
            container
                .read(dataset, index.toList().reversed().subList(0, zarr ? 5 : 3), values)
                .orElseThrow();
        found.copyFrom(
            new Block(
                Box.at(index.times(CHUNK), Coords.zyx(size.get(2), size.get(1), size.get(0))),
                type,
                values));
      }

      Voxels.assertSame(found, Voxels.readAll(image));
    }
  }

  @Test
  void libraryCanStandInForTheBuiltInReader() {
    assumeTrue(isInstalled());
    Source image = Outputs.random("image", SHAPE, VoxelType.UINT16, 1);
    Path output = folder.resolve("a.n5");
    Outputs.write(Outputs.dataset(image), output, "--chunks=2,16,16");
    StoragePath dataset = StoragePath.of(output.resolve("c0/s0"));
    Dims shape = Dims.of(5, 37, 41);
    Dims block = Dims.of(2, 16, 16);

    ChunkedArray array = LibraryArray.open(dataset, "gzip", shape, block, VoxelType.UINT16);

    Voxels.assertSame(
        Voxels.readAll(ArraySource.of(output, "image", array, new AxisOrder("zyx"))),
        Voxels.readAll(image));
    assertThatThrownBy(() -> LibraryArray.open(dataset, "jpeg", shape, block, VoxelType.UINT16))
        .hasMessageContaining("lacks too");
  }
}
