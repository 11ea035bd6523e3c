package org.ziggurat.format.czi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.czi.CziWriter.JPEG_XR;
import static org.ziggurat.format.czi.CziWriter.RAW;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.jpegxr.JpegXrTile;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

/** Shows that the files which these tests write mean to Bio-Formats what they mean to us. */
@EnabledIf(
    value = "org.ziggurat.format.bioformats.BioFormatsTest#shouldRun",
    disabledReason = "Bio-Formats is not in ZIGGURAT_PLUGINS")
class CziAgreementTest {
  @TempDir Path folder;

  private void assertAgreed(CziWriter writer, String theirOption) throws IOException {
    Path file = writer.write(folder.resolve("a.czi"));
    try (Dataset ours = TestInputs.open(file);
        Dataset theirs = TestInputs.open(file, theirOption)) {
      assertThat(theirs.format()).isNotEqualTo(ours.format());
      assertThat(theirs.series()).hasSameSizeAs(ours.series());
      for (int i = 0; i < ours.series().size(); i++) {
        Voxels.assertSame(
            Voxels.readAll(ours.sources().get(i)), Voxels.readAll(theirs.sources().get(i)));
        assertThat(ours.sources().get(i).info().calibration().x().step())
            .isEqualTo(theirs.sources().get(i).info().calibration().x().step());
      }
    }
  }

  @Test
  void scenesOfTimeChannelsAndDepth() throws IOException {
    CziWriter writer = new CziWriter().xml(CziSeeds.DESCRIBED);
    for (int scene = 0; scene < 2; scene++) {
      writer.planes(
          Voxels.random(new Coords(2, 2, 3, 7, 9), VoxelType.UINT16, scene), RAW, "S=" + scene);
    }
    assertAgreed(writer, "--bio-formats");
  }

  @Test
  void colourWhichAReaderOptionSendsToBioFormats() throws IOException {
    Block colour = Voxels.random(new Coords(1, 3, 1, 7, 9), VoxelType.UINT16, 1);
    assertAgreed(new CziWriter().add(colour, RAW, ""), "--reader-option=zeissczi.autostitch=false");
  }

  @Test
  void aMosaicWithAPyramid() throws IOException {
    CziWriter writer = new CziWriter();
    for (int m = 0; m < 4; m++) {
      Block tile = Voxels.random(Coords.zyx(1, 20, 20), VoxelType.UINT8, m);
      writer.add(tile, RAW, "S=0 M=%d X=%d Y=%d".formatted(m, m % 2 * 16, m / 2 * 16));
    }
    writer.add(
        Voxels.random(Coords.zyx(1, 18, 18), VoxelType.UINT8, 9), RAW, "S=0 X=0:36 Y=0:36 pyramid");
    assertAgreed(writer, "--bio-formats");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gray16 0.6", "rgb24 0.6"})
  @EnabledOnOs(
      architectures = {"amd64", "x86_64"},
      disabledReason = "Bio-Formats needs its JPEG XR codec")
  void jpegXr(String name) throws IOException, DecodeException {
    JpegXrTile tile = JpegXrTile.named(name);
    assertAgreed(new CziWriter().add(tile.decode(), JPEG_XR, tile.bytes(), ""), "--bio-formats");
  }
}
