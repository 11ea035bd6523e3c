package org.ziggurat.format.dicom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.ziggurat.format.dicom.DicomChecks.assertPlanes;
import static org.ziggurat.format.dicom.DicomChecks.assertVoxels;
import static org.ziggurat.format.dicom.DicomChecks.folderOf;
import static org.ziggurat.format.dicom.DicomWriter.IMPLICIT;
import static org.ziggurat.format.dicom.DicomWriter.group;
import static org.ziggurat.format.dicom.DicomWriter.image;
import static org.ziggurat.format.dicom.DicomWriter.slice;
import static org.ziggurat.format.dicom.DicomWriter.toBytes;
import static org.ziggurat.testing.TestInputs.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.jpeg.CodedTile;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class DicomPixelsTest {
  @TempDir Path folder;

  private Source open(DicomWriter file) throws IOException {
    return TestInputs.image(folderOf(folder, file).resolve("IM99"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {IMPLICIT, DicomWriter.EXPLICIT, DicomWriter.BIG_ENDIAN, DicomWriter.DEFLATED})
  void everyPlainSyntaxGivesTheSameImageAndPassesOverAnIcon(String syntax) throws IOException {
    DicomWriter file =
        image(1, 2, 1, 16)
            .syntax(syntax)
            .frames(2)
            .group(0x00880200, image(1, 1, 1, 8).bytes(7))
            .group(0x52009229, group(0x00289110, 0x00280030, "DS", " 0.5", "2.5e-1"))
            .words(1, 0x200, 0xFFFF, 4);
    for (Source source : List.of(open(file), open(file.withLengths()))) {
      assertVoxels(source, Coords.zyx(2, 1, 2), 1, 0x200, 0xFFFF, 4);
      assertThat(source.info().calibration())
          .isEqualTo(Calibration.micrometres(Double.NaN, 500, 250));
    }
  }

  @Test
  void anOldFileWithoutAPreambleIsRead() throws IOException {
    DicomWriter file = slice(5, 0).syntax(IMPLICIT);
    assertPlanes(
        TestInputs.image(Files.write(folder.resolve("old"), file.elements(file))), 1, 1, 1, 5);
  }

  @Test
  void bitsBesideTheStoredOnesAreDroppedAndTheSignIsExtended() throws IOException {
    DicomWriter file = image(1, 3, 1, 16).set(0x00280101, "US", 12).words(0x8001, 0x0FFF, 0x1800);
    Coords shape = Coords.zyx(1, 1, 3);
    assertVoxels(open(file), shape, 1, 4095, 2048);
    assertVoxels(open(file.set(0x00280103, "US", 1)), shape, 1, -1, -2048);
    assertVoxels(open(file.set(0x00280102, "US", 15)), shape, -2048, 255, 384);
    assertThat(open(file).info().type()).isEqualTo(VoxelType.INT16);
  }

  @Test
  void framesOfSingleBitsNeedNotStartOnAByte() throws IOException {
    assertVoxels(
        open(image(1, 5, 1, 1).frames(2).bytes(0b011_00101, 0b10)),
        Coords.zyx(2, 1, 5),
        1,
        0,
        1,
        0,
        0,
        1,
        1,
        0,
        0,
        1);
  }

  @Test
  void bytesInBigEndianWordsAreSwappedEvenAcrossFrames() throws IOException {
    DicomWriter file =
        image(1, 3, 1, 8).syntax(DicomWriter.BIG_ENDIAN).frames(2).words(0x0201, 0x0403, 0x0605);
    assertVoxels(open(file), Coords.zyx(2, 1, 3), 1, 2, 3, 4, 5, 6);
  }

  @Test
  void floatsHaveATagOfTheirOwn() throws IOException {
    Source source = open(image(1, 1, 1, 32).set(0x7FE00008, "OF", -1.5));
    assertThat(Voxels.readAll(source).valueAt(Coords.ZEROS)).isEqualTo(-1.5);
  }

  @Test
  void colourBecomesRedGreenAndBlueHoweverItIsStored() throws IOException {
    Coords shape = new Coords(1, 3, 1, 1, 2);
    DicomWriter file = image(1, 2, 3, 8);
    assertVoxels(open(file.bytes(1, 2, 3, 4, 5, 6)), shape, 1, 4, 2, 5, 3, 6);
    assertThat(open(file).info().kind()).isEqualTo(ImageInfo.Kind.RGB);
    file.set(0x00280004, "CS", "YBR_FULL").bytes(76, 85, 255, 100, 128, 128);
    assertVoxels(open(file), shape, 254, 100, 0, 100, 0, 100);
    file.set(0x00280004, "CS", "YBR_FULL_422").bytes(76, 86, 85, 255);
    assertVoxels(open(file), shape, 254, 255, 0, 10, 0, 10);
    file.set(0x00280004, "CS", "RGB").set(0x00280006, "US", 1).bytes(1, 2, 3, 4, 5, 6);
    assertVoxels(open(file), shape, 1, 2, 3, 4, 5, 6);
  }

  @Test
  void monochrome1KeepsItsValuesAndIsShownInverted() throws IOException {
    Source source = open(slice(7, 0).set(0x00280004, "CS", "MONOCHROME1"));
    assertPlanes(source, 1, 1, 1, 7);
    assertThat(source.info().channels().getFirst().display().isInverted()).isTrue();
  }

  @Test
  void aPaletteKeepsItsIndicesAndMayBePlainLinearOrIndirect() throws IOException {
    Source source =
        open(
            image(1, 2, 1, 8)
                .set(0x00280004, "CS", "PALETTE COLOR")
                .set(0x00281101, "US", 4, 1, 16)
                .set(0x00281201, "OW", 0x100, 0x200, 0x300, 0x400)
                .set(0x00281222, "OW", 0, 1, 0, 1, 3, 0x3000)
                .set(0x00281223, "OW", 0, 2, 0x500, 0x600, 2, 1, 0, 0)
                .bytes(2, 9));
    assertVoxels(source, Coords.zyx(1, 1, 2), 2, 9);
    assertThat(source.info().palette())
        .hasSize(256)
        .startsWith(0x010005, 0x010005, 0x021006, 0x032005, 0x043006, 0x043006);
  }

  @Test
  void runLengthSegmentsHoldTheHighBytesFirst() throws IOException {
    byte[] frame = DicomWriter.rle(toBytes(-2, 1), toBytes(2, 7, 8, 9));
    assertVoxels(
        open(image(1, 3, 1, 16).fragments(IMPLICIT + ".5", false, 100, frame)),
        Coords.zyx(1, 1, 3),
        0x107,
        0x108,
        0x109);
  }

  @Test
  void framesMayBeDeflatedOneByOneAndFoundByTheExtendedTable() throws IOException {
    byte[] first = DicomWriter.deflate(toBytes(1, 2));
    DicomWriter file =
        image(1, 2, 1, 8)
            .fragments(IMPLICIT + ".8.1", false, 2, first, DicomWriter.deflate(toBytes(3, 4)))
            .set(0x7FE00001, "OV", 0, (first.length + 1) / 2 * 10);
    assertVoxels(open(file), Coords.zyx(2, 1, 2), 1, 2, 3, 4);
  }

  @ParameterizedTest
  @CsvSource({
    "lossless 16x1 predictor 1, true, 100",
    "lossless 8x3 predictor 1, false, 100",
    "ls 16x3 near 0, false, 4000",
    "extended 12x1 quality 95, false, 60",
    "extended 8x1 quality 90, true, 4000",
    "j2k 16x1, false, 100",
    "j2k 8x3, true, 4000",
    "htj2k 16x1, true, 100",
    "htj2k 8x3, false, 4000"
  })
  void compressedFramesAreFoundWithOrWithoutATableInOneFragmentOrMany(
      String name, boolean hasTable, int most) throws IOException {
    assumeTrue(!name.contains("j2k") || Jpeg2000Decoder.isAvailable());
    CodedTile tile = CodedTile.named(name);
    Source source = open(DicomWriter.of(tile, 3, hasTable, most));
    Block all = Voxels.readAll(source);
    SourceContract.check(source, all);
    for (int z = 0; z < 3; z++) {
      tile.assertDecodedAs(Voxels.crop(all, all.box().with(Axis.Z, z, z + 1)));
    }
  }

  @Test
  void aJpeg2000TileThatCountsItsPartsOneShortLosesNoDetail() throws IOException {
    assumeTrue(Jpeg2000Decoder.isAvailable());
    CodedTile tile = CodedTile.named("j2k 16x1");
    String hex = HexFormat.of().formatHex(tile.bytes());
    int start = hex.indexOf("ff90000a");
    String data = hex.substring(start + 28, hex.length() - 4);
    StringBuilder stream = new StringBuilder(hex.substring(0, start));
    List<String> parts = List.of(data.substring(0, 40), data.substring(40, 80), data.substring(80));
    for (int i = 0; i < parts.size(); i++) {
      stream.append(
          "ff90000a0000%08x%02x02ff93%s"
              .formatted(14 + parts.get(i).length() / 2, i, parts.get(i)));
    }
    byte[] frame = HexFormat.of().parseHex(stream + "ffd9");
    tile.assertDecodedAs(
        Voxels.readAll(
            open(image(13, 21, 1, 16).fragments(IMPLICIT + ".4.90", true, 4000, frame))));
  }

  @Test
  void aCutFileIsRefusedWhereverItEnds() throws IOException {
    for (DicomWriter file :
        List.of(
            slice(1, 0),
            slice(1, 0).syntax(DicomWriter.DEFLATED),
            image(1, 2, 1, 8)
                .fragments(
                    DicomWriter.UNCOMPRESSED_FRAMES, true, 2, toBytes(1, 2), toBytes(3, 4)))) {
      byte[] bytes = file.toFile();
      for (int length = 132; length < bytes.length - 8; length += 3) {
        assertRefused(
            Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, length)), "cut is damaged");
      }
    }
  }

  @Test
  void aVariantIsNamed() throws IOException {
    Map<String, DicomWriter> variants =
        Map.of(
            "MPEG", slice(1, 0).syntax(IMPLICIT + ".4.102"),
            "JPEG XL", slice(1, 0).syntax(IMPLICIT + ".4.110"),
            "CMYK", image(1, 1, 4, 8).set(0x00280004, "CS", "CMYK").bytes(1, 2, 3, 4),
            "packed in 12 bits", image(1, 2, 1, 12).bytes(1, 2, 3));
    for (Map.Entry<String, DicomWriter> variant : variants.entrySet()) {
      Probe file = Probe.of(variant.getValue().write(folder.resolve("a.dcm")));
      assertThatThrownBy(() -> new DicomFormat().open(file, Settings.DEFAULTS))
          .isInstanceOf(UnreadVariantException.class)
          .hasMessageContainingAll("a.dcm", variant.getKey());
    }
  }
}
