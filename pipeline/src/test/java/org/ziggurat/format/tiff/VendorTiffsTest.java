package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.settings.Settings;

class VendorTiffsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "a.tif, 50706, 1, camera's raw file",
    "a.tif, 34361, 1, FluoView",
    "a.tif, 65200, 1, Opera Flex",
    "a.scn, 270, <scn xmlns='http://www.leica-microsystems.com/scn/2010/10/01'>, Leica SCN",
    "a.tif, 700, <iScan Magnification='40'/>, Ventana BIF",
    "a.bif, 270, Label Image, Ventana BIF",
    "a.tif, 305, MedScan v3, Trestle"
  })
  void aVendorsVariantIsNamedAndNeverReadAsPlain(String name, int tag, String value, String variant)
      throws IOException {
    Path file =
        new TiffBuilder(ByteOrder.LITTLE_ENDIAN, true)
            .page(tags(1, 1, 8, tag, value), new byte[1])
            .page(tags(1, 1, 8), new byte[1])
            .save(folder.resolve(name));
    assertThatThrownBy(() -> new TiffFormat().open(Probe.of(file), Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContainingAll(name, variant);
  }

  @ParameterizedTest
  @CsvSource({"6, 8, old-style JPEG", "7, 12, 12-bit JPEG"})
  void aRareKindOfJpegIsAVariant(int compression, int bits, String variant) throws IOException {
    Path file =
        new TiffBuilder(ByteOrder.LITTLE_ENDIAN, true)
            .page(tags(1, 1, bits, Tag.COMPRESSION, compression), new byte[2])
            .save(folder.resolve("a.tif"));
    assertThatThrownBy(() -> new TiffFormat().open(Probe.of(file), Settings.DEFAULTS))
        .isInstanceOf(UnreadVariantException.class)
        .hasMessageContaining(variant);
  }
}
