package org.ziggurat.format.mrc;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.mrc.MrcWriter.mrc;
import static org.ziggurat.format.mrc.MrcWriter.text;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class MrcFormatTest {
  private static final Coords SHAPE = Coords.zyx(3, 4, 5);
  private static final Block BYTES = Voxels.random(SHAPE, VoxelType.INT8, 1);

  @TempDir Path folder;

  private Path save(String name, ByteBuffer header, byte[] voxels) throws IOException {
    return Files.write(folder.resolve(name), Volumes.join(header.array(), voxels));
  }

  private ImageInfo info(String name, ByteBuffer header, String... options) throws IOException {
    return Volumes.image(save(name, header, Volumes.bytes(BYTES)), options).info();
  }

  private static ByteBuffer header(int extension) {
    return mrc(LITTLE_ENDIAN, 0, SHAPE, extension);
  }

  @ParameterizedTest
  @CsvSource({
    "0, INT8, 1, true",
    "1, INT16, 1, true",
    "2, FLOAT32, 1, false",
    "6, UINT16, 1, false",
    "3, INT16, 2, false",
    "4, FLOAT32, 2, true",
    "16, UINT8, 3, false"
  })
  void everyModeIsReadAfterTheExtendedHeader(int mode, VoxelType type, int channels, boolean isBig)
      throws IOException {
    ByteOrder order = isBig ? BIG_ENDIAN : LITTLE_ENDIAN;
    Block image = Voxels.random(SHAPE.with(Axis.C, channels), type, 1);
    Source source =
        Volumes.image(
            save("any name", mrc(order, mode, SHAPE, 80), Volumes.bytes(image, "cxyzt", order)));
    SourceContract.check(source, image);
    assertThat(source.info().calibration()).isEqualTo(Calibration.micrometres(4e-4, 3e-4, 2e-4));
    assertThat(source.info().metadata().transforms()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void halfFloatsWiden(boolean isBig) throws IOException {
    ByteOrder order = isBig ? BIG_ENDIAN : LITTLE_ENDIAN;
    ByteBuffer halves = ByteBuffer.allocate(120).order(order);
    Block floats = Voxels.zeros(Box.of(SHAPE), VoxelType.FLOAT32);
    for (int i = 0; i < 60; i++) {
      halves.putShort(Float.floatToFloat16(i / 4f - 5));
      floats.type().setBits(floats.voxels(), i, Float.floatToIntBits(i / 4f - 5));
    }
    byte[] file = Volumes.gzip(Volumes.join(mrc(order, 12, SHAPE, 0).array(), halves.array()));
    SourceContract.check(Volumes.image(Files.write(folder.resolve("a.map.gz"), file)), floats);
  }

  @Test
  void fourBitRowsOfOddLengthArePadded() throws IOException {
    Block image = Voxels.zeros(Box.of(SHAPE), VoxelType.UINT8);
    byte[] packed = new byte[36];
    for (int i = 0; i < 60; i++) {
      image.type().setBits(image.voxels(), i, i * 7 % 16);
      packed[i / 5 * 3 + i % 5 / 2] |= (byte) (i * 7 % 16 << (i % 5 % 2 * 4));
    }
    SourceContract.check(
        Volumes.image(save("a.mrc", mrc(LITTLE_ENDIAN, 101, SHAPE, 0), packed)), image);
  }

  @ParameterizedTest
  @CsvSource({
    "1146047817, 0, 100, UINT8",
    "1146047817, 1, 100, INT8",
    "0, 0, 255, UINT8",
    "0, 0, 100, INT8"
  })
  void bytesAreSignedUnlessTheHeaderShowsOtherwise(int stamp, int flags, int max, VoxelType type)
      throws IOException {
    assertThat(
            info("a.rec", header(0).putInt(152, stamp).putInt(156, flags).putFloat(80, max)).type())
        .isEqualTo(type);
  }

  @Test
  void aStackOfVolumesIsATimeSeries() throws IOException {
    Block image = Voxels.random(SHAPE.with(Axis.T, 2), VoxelType.INT16, 1);
    ByteBuffer header = mrc(LITTLE_ENDIAN, 1, image.box().shape(), 0).putInt(88, 401).putInt(36, 3);
    SourceContract.check(Volumes.image(save("a.mrc", header, Volumes.bytes(image))), image);
  }

  @Test
  void particlesHaveNoSizeAlongZ() throws IOException {
    assertThat(info("a.mrcs", header(0)).calibration())
        .isEqualTo(Calibration.micrometres(Double.NaN, 3e-4, 2e-4));
  }

  @Test
  void permutedAxesKeepTheirOwnSizesAndPlace() throws IOException {
    ImageInfo info =
        info("a.map", header(0).putInt(64, 3).putInt(68, 1).putInt(72, 2).putInt(16, -2));
    assertThat(info.calibration().x().step()).isEqualTo(4e-4);
    // The last column lies two steps along the cell's z, and the second row one along its x.
    assertThat(
            IntStream.of(0, 1, 2).mapToDouble(row -> info.toSpace().apply(row, 0, 1, 4)).toArray())
        .containsExactly(new double[] {8e-4, 0, 2e-4}, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"0, 0.005", "1146047817, -0.005"})
  void imodNegatesTheOrigin(int stamp, double origin) throws IOException {
    assertThat(
            info("a.mrc", header(0).putFloat(196, 50).putInt(152, stamp))
                .calibration()
                .x()
                .origin())
        .isEqualTo(origin);
  }

  @Test
  void serialEmGivesTiltsAndTheStage() throws IOException {
    ByteBuffer header = header(18).putShort(128, (short) 6).putShort(130, (short) 5);
    header.putShort(1024, (short) -6000).putShort(1026, (short) 250).putShort(1036, (short) 150);
    ImageInfo info = info("a.mrc", header);
    assertThat(info.metadata().modulos().getFirst().labels()).containsExactly("-60", "0", "1.5");
    assertThat(info.metadata().planes().first(PlaneTable.Column.POSITION_X)).isEqualTo(10);
    assertThat(info.calibration().z()).isEqualTo(Spacing.UNKNOWN);
  }

  @Test
  void feiGivesWhatItsMaskSaysIsThere() throws IOException {
    ByteBuffer header = text(header(3 * 768), 104, "FEI1").putFloat(40, 0);
    for (int z = 0, at = 1024; z < 3; z++, at += 768) {
      header
          .putInt(at, 768)
          .putInt(at + 8, 1 | 1 << 9 | 1 << 14)
          .putDouble(at + 12, 45_000 + z / 86_400.0);
      text(
          header.putDouble(at + 116, 2e-6).putDouble(at + 124, 5).putDouble(at + 156, 1e-9),
          at + 20,
          "Krios");
    }
    ImageInfo info = info("a.mrc", header);
    PlaneTable planes = info.metadata().planes();
    assertThat(planes.stated(PlaneTable.Column.TIME)).containsExactly(0.0, 1.0, 2.0);
    assertThat(planes.first(PlaneTable.Column.POSITION_X)).isEqualTo(2);
    assertThat(planes.stated(PlaneTable.Column.POSITION_Y)).isEmpty();
    assertThat(info.calibration().x().step()).isEqualTo(1e-3);
    assertThat(info.metadata().optics().get(Optics.Term.MICROSCOPE_MODEL)).isEqualTo("Krios");
  }

  @Test
  void labelsArePrivate() throws IOException {
    ByteBuffer header = text(header(0), 304, "Doe");
    assertThat(info("a.mrc", header).metadata().vendor()).isEmpty();
    assertThat(info("a.mrc", header, "--keep-private").metadata().vendor())
        .containsEntry("label 2", "Doe");
  }

  @Test
  void withoutASignatureBothTheEndingAndTheHeaderMustFit() throws IOException {
    ByteBuffer header = header(0).putInt(208, 0);
    assertThat(info("a.mrc", header).shape()).isEqualTo(SHAPE);
    for (Path other :
        List.of(
            save("a.bin", header, new byte[60]),
            save("a.rec", header.putInt(64, 7), new byte[99]))) {
      assertThat(new MrcFormat().open(Probe.of(other), Settings.DEFAULTS)).isEmpty();
    }
  }

  @Test
  void aShortFileIsDamagedAndAVariantIsNamed() throws IOException {
    assertThatThrownBy(() -> Volumes.open(save("a.mrc", header(0), new byte[59])))
        .hasMessageContainingAll("a.mrc", "too short");
    Probe packed = Probe.of(save("a.mrcz", header(0).putInt(12, 6002), new byte[9]));
    assertThatThrownBy(() -> new MrcFormat().open(packed, Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContaining("MRCZ");
  }

  @Test
  void bytesThatImodMarksAsPackedHoldTwoValuesEach() throws IOException {
    ByteBuffer header =
        mrc(LITTLE_ENDIAN, 0, Coords.zyx(1, 1, 2), 0).putInt(152, 1146047817).putInt(156, 17);
    Source image = Volumes.image(save("a.mrc", header, new byte[] {0x21, (byte) 0xF3}));

    assertThat(image.info().shape()).isEqualTo(Coords.zyx(1, 1, 4));
    assertThat(image.info().type()).isEqualTo(VoxelType.UINT8);
    assertThat(Volumes.bytes(Voxels.readAll(image))).containsExactly(1, 2, 3, 15);
  }
}
