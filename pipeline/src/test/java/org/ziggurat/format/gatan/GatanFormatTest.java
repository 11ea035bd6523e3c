package org.ziggurat.format.gatan;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class GatanFormatTest {
  private final DmWriter dm = new DmWriter(4, LITTLE_ENDIAN);

  @TempDir Path folder;

  private Path save(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("grid.dm4"), bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "3, false, 1, INT16, 1",
    "3, true, 2, FLOAT32, 1",
    "4, false, 11, UINT32, 1",
    "4, true, 13, FLOAT64, 2"
  })
  void aStackIsReadAfterItsThumbnail(
      int version, boolean isBig, int dataType, VoxelType type, int channels) throws IOException {
    ByteOrder order = isBig ? BIG_ENDIAN : LITTLE_ENDIAN;
    DmWriter writer = new DmWriter(version, order);
    Block image = Voxels.random(new Coords(1, channels, 3, 4, 5), type, 1);
    Dataset dataset =
        Volumes.open(
            save(
                writer.file(
                    writer.image(
                        "Doe",
                        dataType,
                        Volumes.bytes(image, "cxyzt", order),
                        List.of(5, 4, 3),
                        "A,nm,µm"))));
    assertThat(dataset.series()).hasSize(1);
    Source source = dataset.series().getFirst().image();
    SourceContract.check(source, image);
    assertThat(source.info().name()).isEqualTo("grid");
    assertThat(source.info().calibration())
        .isEqualTo(
            new Calibration(
                Spacing.UNKNOWN,
                new Spacing(2, -10, true),
                new Spacing(2e-3, -1e-2, true),
                new Spacing(2e-4, -1e-3, true)));
    assertThat(source.info().metadata().rescale()).contains(new Rescale(0.5, -2, "e-"));
    assertThat(source.info().channels().getFirst().display().range())
        .contains(new ChannelDisplay.Window(10, 20));
  }

  @ParameterizedTest
  @CsvSource({
    "eV, '', 1, 3, 1",
    "nm, Spectrum image, 1, 3, 1",
    "s, '', 3, 1, 1",
    "'', '', 1, 1, 3"
  })
  void theThirdDimensionsUnitNamesItsAxis(String unit, String format, int t, int c, int z)
      throws IOException {
    Block image = Voxels.random(new Coords(t, c, z, 4, 5), VoxelType.UINT8, 1);
    byte[] tags = dm.group("Meta Data", dm.text("Format", format));
    Source source =
        Volumes.image(
            save(
                dm.file(
                    dm.image(
                        "", 6, Volumes.bytes(image), List.of(5, 4, 3), "nm,nm," + unit, tags))));
    SourceContract.check(source, image);
    assertThat(source.info().channels().getLast().name())
        .isEqualTo(c == 1 ? "Channel 0" : "-6 " + unit);
    assertThat(source.info().calibration().z()).isEqualTo(Spacing.UNKNOWN);
  }

  @Test
  void aScanOfDiffractionPatternsLiesAlongTimeWithNoSize() throws IOException {
    Block image = Voxels.random(new Coords(6, 1, 1, 4, 5), VoxelType.UINT8, 1);
    Source source =
        Volumes.image(
            save(
                dm.file(
                    dm.image(
                        "", 6, Volumes.bytes(image), List.of(5, 4, 3, 2), "1/nm,1/nm,nm,nm"))));
    SourceContract.check(source, image);
    assertThat(source.info().calibration()).isEqualTo(Calibration.NONE);
  }

  @Test
  void colourIsStoredWithBlueFirst() throws IOException {
    Source source =
        Volumes.image(save(dm.file(dm.image("", 23, new byte[] {1, 2, 3, 0}, List.of(1, 1), ","))));
    assertThat(Volumes.bytes(Voxels.readAll(source))).containsExactly(3, 2, 1);
  }

  @Test
  void eachImageHasItsNameAndFactsAndTheRestIsPrivate() throws IOException {
    byte[] tags =
        dm.group(
            "Microscope Info",
            dm.text("Operator", "Doe"),
            dm.number("Indicated Magnification", 5000),
            dm.group("Stage Position", dm.number("Stage X", -7)));
    Path file =
        save(
            dm.file(
                dm.image("HAADF", 6, new byte[4], List.of(2, 2), ",", tags),
                dm.image("BF", 6, new byte[2], List.of(2), "")));
    assertThat(Volumes.open(file).sources())
        .extracting(each -> each.info().name())
        .containsExactly("grid HAADF", "grid BF");
    Metadata metadata = Volumes.image(file).info().metadata();
    assertThat(metadata.optics().get(Optics.Quantity.MAGNIFICATION)).isEqualTo(5000);
    assertThat(metadata.planes().first(PlaneTable.Column.POSITION_X)).isEqualTo(-7);
    assertThat(metadata.toString()).doesNotContain("Doe");
    assertThat(Volumes.image(file, "--keep-private").info().metadata().vendor())
        .containsEntry("Microscope Info.Operator", "Doe");
  }

  @Test
  void damageAndVariantsAreNamed() throws IOException {
    byte[] bytes = dm.file(dm.image("", 6, new byte[5], List.of(2, 2), ","));
    assertThatThrownBy(() -> Volumes.open(save(bytes))).hasMessageContaining("do not fill");
    assertThatThrownBy(() -> Volumes.open(save(Arrays.copyOf(bytes, 300))))
        .hasMessageContaining("ends early");
    Probe packed = Probe.of(save(dm.file(dm.image("", 27, new byte[8], List.of(1, 1), ","))));
    assertThatThrownBy(() -> new GatanFormat().open(packed, Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContaining("packed Fourier");
  }
}
