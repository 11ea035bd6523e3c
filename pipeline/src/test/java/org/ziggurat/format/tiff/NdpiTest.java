package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.tiff.VendorFiles.PATIENT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.codec.jpegxr.JpegXrTile;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.tiff.NdpiWriter.Scan;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Optics;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.CopiedTiles;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class NdpiTest {
  private static final int SLIDE_LABEL = 65427;

  @TempDir Path folder;

  private Path save(NdpiWriter slide) throws IOException {
    return slide.save(folder.resolve("slide.ndpi"));
  }

  @ParameterizedTest
  @CsvSource({"96, 296, 1, 0", "64, 300, 3, 0", "90, 21, 1, 0", "64, 48, 3, 5000000000"})
  void restartIntervalsAreReadAsTiles(int width, int height, int samples, long hole)
      throws IOException {
    Scan scan = NdpiWriter.scan(width, height, samples, 0);
    Source image = TestInputs.image(save(new NdpiWriter(hole).page(scan, 20, 0).page(scan, -1, 0)));

    assertThat(image.layout().block())
        .isEqualTo(new Coords(1, samples, 1, Math.min(height, 256), 32));
    SourceContract.check(image, scan.voxels());
  }

  @Test
  void aServersSlideIsReadInWholeRowsOfTiles() throws IOException {
    Scan scan = NdpiWriter.scan(64, 272, 1, 0);
    save(new NdpiWriter(0).page(scan, 20, 0));
    try (FileServer server = new FileServer(folder);
        Dataset dataset = Ziggurat.open(server.url("slide.ndpi"), Settings.DEFAULTS)) {
      Source image = dataset.sources().getFirst();
      assertThat(image.layout().block()).isEqualTo(Coords.zyx(1, 256, 64));
      SourceContract.check(image, scan.voxels());
    }
  }

  @Test
  void aJpegMayBeWiderThanItsHeaderCanSay() throws IOException {
    Scan scan = NdpiWriter.scan(65_600, 8, 1, 0);
    Voxels.assertSame(
        Voxels.readAll(TestInputs.image(save(new NdpiWriter(0).page(scan, 20, 0)))), scan.voxels());
  }

  @Test
  void theTilesThatAreOfferedAreWholeJpegsOfTheSameVoxels() throws IOException {
    Scan scan = NdpiWriter.scan(64, 272, 3, 0);
    CodedTiles tiles =
        TestInputs.image(save(new NdpiWriter(0).page(scan, 20, 0))).codedTiles().orElseThrow();

    try (CodedTiles.Reader reader = tiles.readers().apply(new ReadMeter())) {
      for (Coords index : scan.voxels().box().cells(tiles.shape()).positions()) {
        Block tile =
            Pictures.decode(reader.read(index).orElseThrow().toArray(JAVA_BYTE))
                .translate(index.times(tiles.shape()));
        Box inside = tile.box().intersect(scan.voxels().box());
        assertThat(tile.box().shape()).isEqualTo(tiles.shape());
        Voxels.assertSame(Voxels.crop(tile, inside), Voxels.crop(scan.voxels(), inside));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theTilesOfEachFocalPlaneAreCopiedIntoOmeTiff(int samples) throws IOException {
    CopiedTiles.check(
        save(
            new NdpiWriter(0)
                .page(NdpiWriter.scan(90, 300, samples, 0), 20, 0)
                .page(NdpiWriter.scan(90, 300, samples, 1), 20, 1500)));
  }

  @Test
  void focalPlanesAreSortedAlongZAtEveryLevel() throws IOException {
    NdpiWriter slide = new NdpiWriter(0);
    Block expected = Voxels.zeros(Box.of(Coords.zyx(3, 32, 64)), VoxelType.UINT8);
    for (int z : List.of(1, 0, 2)) {
      Scan scan = NdpiWriter.scan(64, 32, 1, z);
      expected.copyFrom(scan.voxels().translate(Coords.ZEROS.with(Axis.Z, z)));
      slide.page(
          scan,
          40,
          1500 * (z - 1),
          Tag.X_RESOLUTION,
          40_000,
          Tag.Y_RESOLUTION,
          40_000,
          Tag.RESOLUTION_UNIT,
          3,
          NdpiSlide.CENTRE_X,
          -2_000_000,
          NdpiSlide.FILTER_SET,
          "DAPI",
          NdpiSlide.WAVELENGTH,
          447f);
      slide.page(NdpiWriter.scan(32, 16, 1, z), 20, 1500 * (z - 1));
    }
    Source image = TestInputs.image(save(slide.page(NdpiWriter.scan(32, 16, 1, 0), 10, 0)));

    SourceContract.check(image, expected);
    assertThat(image.reductions())
        .extracting(level -> level.info().shape())
        .containsExactly(Coords.zyx(3, 16, 32));
    assertThat(image.info().calibration().z()).isEqualTo(new Spacing(1.5, -1.5, true));
    assertThat(image.info().calibration().x().step()).isEqualTo(0.25);
    assertThat(image.info().calibration().x().origin())
        .isCloseTo(-2000 - 31.5 * 0.25, within(1e-9));
    assertThat(image.info().metadata().optics().get(Optics.Quantity.MAGNIFICATION)).isEqualTo(40);
    Channel channel = image.info().channels().getFirst();
    assertThat(channel.name()).isEqualTo("DAPI");
    assertThat(channel.optics().get(Optics.Quantity.EMISSION_WAVELENGTH)).isEqualTo(447);
  }

  @Test
  void theMacroAndTheLabelsTextAreKeptOnlyOnRequest() throws IOException {
    Scan macro = NdpiWriter.scan(32, 24, 1, 3);
    Path file =
        save(
            new NdpiWriter(0)
                .page(NdpiWriter.scan(64, 16, 1, 0), 20, 0, SLIDE_LABEL, PATIENT)
                .page(macro, -1, 0, RestartJpeg.INTERVAL_STARTS, 0));

    assertThat(TestInputs.image(file).info().toString()).doesNotContain(PATIENT);
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("--keep-private");
    List<Source> all = TestInputs.open(file, "--keep-private").sources();
    assertThat(all).extracting(image -> image.info().name()).containsExactly("slide", "macro");
    assertThat(all.getFirst().info().metadata().vendor())
        .containsValue(PATIENT)
        .doesNotContainKey("Tag 65426");
    SourceContract.check(all.getLast(), macro.voxels());
  }

  @Test
  void jpegXrTilesAreSixteenBitGreyInTheLaterCaptureModes() throws Exception {
    JpegXrTile tile = JpegXrTile.named("gray16 0.6");
    NdpiWriter slide = new NdpiWriter(5_000_000_000L);
    long offset = slide.append(tile.bytes());
    slide.page(
        TiffBuilder.tags(
            40,
            18,
            8,
            Tag.COMPRESSION,
            22610,
            Tag.SAMPLES_PER_PIXEL,
            3,
            Tag.TILE_WIDTH,
            21,
            Tag.TILE_HEIGHT,
            18,
            Tag.TILE_OFFSETS,
            new int[] {0, (int) offset},
            NdpiLevel.HIGH_OFFSETS,
            new int[] {0, 1},
            Tag.TILE_BYTE_COUNTS,
            new int[] {0, tile.bytes().length},
            NdpiSlide.MAGNIFICATION,
            20f,
            NdpiLevel.CAPTURE_MODE,
            18));
    Block expected = Voxels.zeros(Box.of(Coords.zyx(1, 18, 40)), VoxelType.UINT16);
    expected.copyFrom(tile.decode().translate(Coords.ZEROS.with(Axis.X, 21)));

    SourceContract.check(TestInputs.image(save(slide)), expected);
  }

  @Test
  void aListThatLeadsToTheWrongMarkerIsDamage() throws IOException {
    Scan scan = NdpiWriter.scan(64, 32, 1, 0);
    scan.starts().set(3, scan.starts().get(3) - 2);
    TestInputs.assertRefused(
        save(new NdpiWriter(0).page(scan, 20, 0)), "slide.ndpi", "damaged", "restart marker 2");
  }

  @Test
  void severalImagesAtOneFocalPlaneAreNotTakenForAStack() throws IOException {
    Scan scan = NdpiWriter.scan(32, 16, 1, 0);
    Path file = save(new NdpiWriter(0).page(scan, 20, 0).page(scan, 20, 0));
    assertThatThrownBy(() -> new TiffFormat().open(Probe.of(file), Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContainingAll("NDPI", "one focal plane");
  }
}
