package org.ziggurat.format.raw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Options;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Volumes;
import org.ziggurat.testing.Voxels;

class RawFormatTest {
  private static final Block IMAGE = Voxels.random(new Coords(1, 3, 4, 5, 6), VoxelType.INT16, 1);

  @TempDir Path folder;

  private Path save(String name, byte[]... parts) throws IOException {
    return Files.write(folder.resolve(name), Volumes.join(parts));
  }

  @Test
  void sizesAreTheLastOfTheFiveAxes() throws IOException {
    Source source =
        Volumes.image(
            save("scan.raw", Volumes.bytes(IMAGE)), "--raw-shape=3, 4,5,6", "--raw-type=int16");
    SourceContract.check(source, IMAGE);
    assertThat(source.info().name()).isEqualTo("scan");
    assertThat(source.info().calibration()).isEqualTo(Calibration.NONE);
  }

  @Test
  void aHeaderIsSkippedWhateverItLooksLike() throws IOException {
    Path file =
        save(
            "a.tif",
            new byte[] {'I', 'I', '*', 0, 8},
            Volumes.bytes(IMAGE, "cxyzt", ByteOrder.BIG_ENDIAN),
            new byte[7]);
    Dataset dataset =
        Volumes.open(
            file,
            "--raw-shape=4,5,6,3",
            "--raw-type=int16",
            "--raw-offset=5",
            "--raw-big-endian",
            "--axes=zyxc");
    SourceContract.check(dataset.series().getFirst().image(), IMAGE);
    assertThat(dataset.notes()).singleElement().asString().contains("last 7 bytes");
  }

  @ParameterizedTest
  @CsvSource({"uint8, --raw-offset 360", "int32, make 1440"})
  void aShapeThatDoesNotFillTheFileIsRefused(String type, String hint) throws IOException {
    Path file = save("a.raw", Volumes.bytes(IMAGE));
    assertThatThrownBy(() -> Volumes.open(file, "--raw-shape=12,5,6", "--raw-type=" + type))
        .isInstanceOf(SettingsException.class)
        .hasMessageContainingAll("a.raw has 720 bytes", hint);
  }

  @Test
  void aCompressedFileMustEndWithItsVoxels() throws IOException {
    Path file = save("a.raw.bz2", Volumes.bzip2(Volumes.bytes(IMAGE)));
    SourceContract.check(Volumes.image(file, "--raw-shape=3,4,5,6", "--raw-type=int16"), IMAGE);
    assertThatThrownBy(
            () -> Voxels.readAll(Volumes.image(file, "--raw-shape=4,5,6", "--raw-type=int16")))
        .hasMessageContaining("more voxels");
  }

  @Test
  void theOptionsAreAskedFor() throws IOException {
    Path file = save("a.raw", Volumes.bytes(IMAGE));
    assertThatThrownBy(() -> Volumes.open(file))
        .isInstanceOf(UnknownFormatException.class)
        .hasMessageContaining("--raw-shape and --raw-type");
    assertThatThrownBy(() -> Volumes.open(file, "--raw-type=int16"))
        .hasMessageContaining("give both");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5", "1,2,3,4,5,6", "4x5x6", "0,5", "4,,5"})
  void aMalformedShapeIsRefused(String text) {
    assertThatThrownBy(() -> Options.RAW_SHAPE.parse(text)).isInstanceOf(SettingsException.class);
  }
}
