package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

/** What a format cannot hold is refused with the way out, and a default adapts. */
class FormatRulesTest {
  @TempDir Path folder;

  private final Dataset timeSeries =
      Outputs.dataset(Outputs.random("movie", new Coords(2, 1, 8, 40, 40), VoxelType.UINT16, 1));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.ome.tif    | --downsample-axes=xyz | --downsample-axes xy
          a.ome.tif    | --compression=jpeg    | --compression gzip
          a.ome.tif    | --chunks=1,100,100    | 1,512,512
          a.ome.tif    | --compression=bzip2   | none, lzw, gzip, zstd, jpeg
          a.sdata.zarr | --levels=1            | --crop t=0:1
          a.slices     | --levels=2            | leave out --levels
          a.h5         | --compression=zstd    | none, gzip
          a.n5         | --shards=8,64,64      | leave out --shards
          a.n5         | --labels=a=b.tif      | has no labels
          a.zarr       | --compression=bzip2   | another --format
          a.zarr       | --element=cells       | --format spatialdata
          a.h5         | --engine=n5-zarr      | leave out --engine
          a.h5         | --preset=napari       | end it with .ome.zarr
          a.xml        | --levels=1            | end it with .n5 or .h5
          """)
  void impossibleRequestIsRefusedBeforeAnyWork(String name, String argument, String wayOut) {
    assertThatThrownBy(() -> Outputs.write(timeSeries, folder.resolve(name), argument))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining(wayOut);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "a.TIFF,--levels=1,OME_TIFF", "a.hdf5,--levels=1,HDF5", "a.n5,--levels=1,N5",
        "a.n5,--preset=bigdataviewer,BDV_N5",
    "a.h5,--preset=bigdataviewer,HDF5", "a.tif,--preset=qupath,OME_TIFF",
        "a,--preset=imagej,TIFF_SLICES", "a.tif,--format=n5,N5"
  })
  void endingAndPresetChooseTheFormat(String name, String argument, OutputFormat format) {
    assertThat(Outputs.write(timeSeries, folder.resolve(name), argument).format())
        .isEqualTo(format);
    Outputs.verify(folder.resolve(name));
  }

  @Test
  void omeTiffLeavesZAloneByDefault() {
    Plan plan = Outputs.write(timeSeries, folder.resolve("a.tif"), "--levels=3");

    assertThat(plan.pyramids().getFirst().levels().getLast().shape())
        .isEqualTo(new Coords(2, 1, 8, 10, 10));
    assertThat(plan.costs().files()).isOne();
  }

  @Test
  void bigDataViewerRefusesImagesOfDifferentDuration() {
    Dataset mixed =
        Outputs.dataset(
            timeSeries.series().getFirst().image(),
            Outputs.random("still", Coords.zyx(1, 4, 4), VoxelType.UINT8, 1));

    assertThatThrownBy(() -> Outputs.write(mixed, folder.resolve("a.h5")))
        .hasMessageContaining("--series");
  }

  @Test
  void hdf5IndexesThousandsOfChunksAndHundredsOfTimePoints() {
    Source wide = Outputs.random("wide", Coords.zyx(1, 140, 140), VoxelType.UINT8, 1);
    Source lasting = Outputs.random("lasting", new Coords(300, 1, 1, 2, 2), VoxelType.UINT8, 1);

    Outputs.write(
        Outputs.dataset(wide),
        folder.resolve("wide.h5"),
        "--chunks=1,2,2",
        "--levels=1",
        "--compression=none");
    Outputs.write(Outputs.dataset(lasting), folder.resolve("lasting.h5"));

    Voxels.assertSame(Outputs.read(folder.resolve("wide.xml")), Voxels.readAll(wide));
    Voxels.assertSame(Outputs.read(folder.resolve("lasting.xml")), Voxels.readAll(lasting));
  }

  @ParameterizedTest
  @CsvSource({"a.tif,lzw", "a.tif,none", "a.slices,lzw", "a.slices,none"})
  void colourStaysColourInTiff(String name, String codec) {
    Source photograph = photograph(900, 700);

    Outputs.write(Outputs.dataset(photograph), folder.resolve(name), "--compression=" + codec);

    try (Dataset stored = Ziggurat.open(folder.resolve(name).toString())) {
      assertThat(stored.series().getFirst().image().info().kind()).isEqualTo(ImageInfo.Kind.RGB);
    }
    Voxels.assertSame(Outputs.read(folder.resolve(name)), Voxels.readAll(photograph));
    Outputs.verify(folder.resolve(name));
  }

  @Test
  void jpegIsCloseToTheSourceAndIsVerifiedByItsStoredBytes() throws IOException {
    Source photograph = photograph(100, 150);
    Path input = folder.resolve("in.tif");
    Path other = folder.resolve("other.tif");
    Path output = folder.resolve("out.tif");
    Outputs.write(Outputs.dataset(photograph), input);
    Outputs.write(
        Outputs.dataset(
            Outputs.source(
                photograph.info(), Voxels.random(photograph.info().shape(), VoxelType.UINT8, 1))),
        other);

    Outputs.convert(input, output, "--compression=jpeg", "--chunks=1,64,64", "--verify");

    Block expected = Voxels.readAll(photograph);
    Block actual = Outputs.read(output);
    for (Coords position : expected.box().positions()) {
      assertThat(actual.valueAt(position)).isCloseTo(expected.valueAt(position), within(6.0));
    }
    assertThatThrownBy(() -> Outputs.verify(other, output)).hasMessageContaining("not made from");
    byte[] bytes = Files.readAllBytes(output);
    bytes[2100] ^= 1;
    Files.write(output, bytes);
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("tile at byte 2048");
  }

  private static Source photograph(int height, int width) {
    Coords shape = new Coords(1, 3, 1, height, width);
    Block voxels = Voxels.zeros(Box.of(shape), VoxelType.UINT8);
    for (long i = 0; i < shape.volume(); i++) {
      Coords at = shape.positionOf(i);
      VoxelType.UINT8.setBits(
          voxels.voxels(), i, 40 + 60 * at.c() + 40 * at.y() / height + 40 * at.x() / width);
    }
    return Outputs.source(
        ImageInfo.of("slide", shape, VoxelType.UINT8)
            .withChannels(Channel.RGB)
            .withKind(ImageInfo.Kind.RGB),
        voxels);
  }
}
