package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.tiff.VendorFiles.PATIENT;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class LsmTest {
  private static final Coords SHAPE = new Coords(3, 2, 2, 4, 6);
  private static final Block IMAGE = Voxels.random(SHAPE, VoxelType.UINT16, 1);
  private static final Block OTHER = Voxels.random(SHAPE, VoxelType.UINT16, 2);

  @TempDir Path folder;

  private Path save(LsmWriter lsm) throws IOException {
    return lsm.tiff.save(folder.resolve("cells.lsm"));
  }

  @Test
  void aTimeSeriesOfStacksKeepsItsAxesChannelsAndOptics() throws IOException {
    Path file =
        save(
            new LsmWriter(SHAPE, 16, 6)
                .described()
                .table(LsmInfo.TIME_STAMPS, 1, 100, 105, 110)
                .pages(IMAGE));
    Source image = TestInputs.image(file);
    ImageInfo info = image.info();

    SourceContract.check(image, IMAGE);
    assertThat(info.calibration())
        .isEqualTo(Calibration.micrometres(2, 0.5, 0.25).with(Axis.T, Spacing.of(5)));
    assertThat(info.kind()).isEqualTo(ImageInfo.Kind.INTENSITY);
    assertThat(info.channels())
        .extracting(Channel::name, Channel::rgb)
        .containsExactly(tuple("Ch1-T1", 0xFF0000), tuple("Chµ-T1", 0x0000FF));
    assertThat(info.channels().getFirst().optics().isEmpty()).isTrue();
    Optics second = info.channels().getLast().optics();
    assertThat(second.get(Quantity.PINHOLE_SIZE)).isEqualTo(36.5);
    assertThat(second.get(Quantity.EMISSION_CUT_OUT)).isCloseTo(585, within(1e-9));
    assertThat(second.get(Optics.Term.FLUOROPHORE)).isEqualTo("DAPI");
    assertThat(info.metadata().optics().quantities())
        .isEqualTo(Map.of(Quantity.MAGNIFICATION, 63.0, Quantity.NUMERICAL_APERTURE, 1.4));
    assertThat(info.toString()).doesNotContain(PATIENT);
    assertThat(TestInputs.image(file, "--keep-private").info().metadata().vendor())
        .containsValue(PATIENT);
  }

  @ParameterizedTest
  @CsvSource({"264, 376, position", "268, 336, tile"})
  void positionsAndTilesAreImagesInTheirPlaces(int count, int table, String word)
      throws IOException {
    LsmWriter lsm = new LsmWriter(SHAPE, 16, 6).table(table, 3, 0, 0, 0, 100e-6, -50e-6, 0);
    lsm.info.putInt(count, 2);
    List<Source> images = TestInputs.open(save(lsm.pages(IMAGE).pages(OTHER))).sources();

    assertThat(images)
        .extracting(image -> image.info().name())
        .containsExactly("cells " + word + " 1", "cells " + word + " 2");
    SourceContract.check(images.getLast(), OTHER);
    assertThat(images.getLast().info().calibration().x().origin())
        .isCloseTo(100 - 2.5 * 0.25, within(1e-9));
    assertThat(images.getLast().info().calibration().y().origin())
        .isCloseTo(-50 - 1.5 * 0.5, within(1e-9));
  }

  @Test
  void offsetsPastFourGibibytesFollowTheOrderOfAcquisition() throws IOException {
    LsmWriter lsm = new LsmWriter(SHAPE, 16, 6);
    lsm.info.putInt(264, 2);
    Map<Long, byte[]> strips = new TreeMap<>();
    for (Coords page : Box.of(new Coords(2, 3, 2, 1, 1)).positions()) {
      long acquired = (page.c() * 2 + page.t()) * 2 + page.z();
      long start = 100_000 + acquired * 900_000_000;
      byte[][] channels = LsmWriter.strips(page.t() == 0 ? IMAGE : OTHER, page.c(), page.z());
      strips.putAll(Map.of(start, channels[0], start + 48, channels[1]));
      lsm.page(4, channels, Tag.STRIP_OFFSETS, new int[] {(int) start, (int) start + 48});
    }
    strips.put(0L, lsm.tiff.bytes());
    Path file = folder.resolve("large.lsm");
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE)) {
      for (Map.Entry<Long, byte[]> strip : strips.entrySet()) {
        channel.write(ByteBuffer.wrap(strip.getValue()), strip.getKey());
      }
    }
    List<Source> images = TestInputs.open(file).sources();

    SourceContract.check(images.getFirst(), IMAGE);
    SourceContract.check(images.getLast(), OTHER);
  }

  @Test
  void compressedStripsStateTheirLengthBeforeCompression() throws IOException {
    Block image = Voxels.random(new Coords(1, 2, 2, 4, 6), VoxelType.UINT8, 3);
    LsmWriter lsm = new LsmWriter(image.box().shape(), 8, 0);
    for (int z = 0; z < 2; z++) {
      byte[][] strips = LsmWriter.strips(image, 0, z);
      for (byte[] strip : strips) {
        for (int i = strip.length - 1; i > 0; i--) {
          strip[i] = (byte) (strip[i] - (i % 6 == 0 ? 0 : strip[i - 1]));
        }
      }
      lsm.page(
          4,
          Stream.of(strips).map(LsmWriter::lzw).toArray(byte[][]::new),
          Tag.COMPRESSION,
          5,
          Tag.PREDICTOR,
          2,
          Tag.STRIP_BYTE_COUNTS,
          new int[] {24, 24});
    }
    SourceContract.check(TestInputs.image(save(lsm)), image);
  }

  @Test
  void twoBitDepthsMayBeBehindAnOffset() throws IOException {
    LsmWriter lsm = new LsmWriter(SHAPE, 16, 6);
    TagValues depths = new TagValues(3, 2, lsm.tiff.raw(new byte[] {16, 0, 16, 0}));
    SourceContract.check(
        TestInputs.image(save(lsm.pages(IMAGE, Tag.BITS_PER_SAMPLE, depths))), IMAGE);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 5", "2, 5, 1"})
  void theRowsOfASectionAreZAndThoseOfALineScanAreT(int scanType, int t, int z) throws IOException {
    Block image = Voxels.random(new Coords(t, 1, z, 1, 6), VoxelType.UINT8, 4);
    LsmWriter lsm =
        new LsmWriter(image.box().shape(), 8, scanType)
            .page(5, new byte[][] {image.voxels().toArray(JAVA_BYTE)});
    SourceContract.check(TestInputs.image(save(lsm)), image);
  }

  @Test
  void aStoppedAcquisitionNeedsFillGaps() throws IOException {
    Path file = save(new LsmWriter(SHAPE.with(Axis.T, 4), 16, 6).pages(IMAGE));
    Block expected = Voxels.zeros(Box.of(SHAPE.with(Axis.T, 4)), VoxelType.UINT16);
    expected.copyFrom(IMAGE);

    TestInputs.assertRefused(file, "cells.lsm", "4 planes", "--fill-gaps");
    SourceContract.check(TestInputs.image(file, "--fill-gaps"), expected);
  }

  @Test
  void pagesThatNoAxisExplainsAreNotDropped() throws IOException {
    Path file = save(new LsmWriter(SHAPE, 16, 6).pages(IMAGE).pages(OTHER));
    assertThatThrownBy(() -> new TiffFormat().open(Probe.of(file), Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContainingAll("LSM", "more pages");
  }

  @Test
  void stripsThatOverlapAreDamage() throws IOException {
    Path file =
        save(new LsmWriter(SHAPE, 16, 6).pages(IMAGE, Tag.STRIP_OFFSETS, new int[] {100, 120}));
    TestInputs.assertRefused(file, "cells.lsm", "damaged");
  }
}
