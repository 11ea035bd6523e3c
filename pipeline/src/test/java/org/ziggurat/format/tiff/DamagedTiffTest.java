package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Series;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class DamagedTiffTest {
  private static final Block STACK = Voxels.random(Coords.zyx(2, 4, 5), VoxelType.UINT16, 1);

  @TempDir Path folder;

  private static TiffBuilder stack(String description) {
    return new TiffBuilder()
        .page(STACK, 0, 0, 0, Tag.DESCRIPTION, description)
        .page(STACK, 0, 0, 1);
  }

  @Test
  void aFileCutAnywhereIsRefusedAtOpening() throws IOException {
    byte[] whole = stack("A stack").bytes();
    for (int length = 4; length < whole.length; length++) {
      Path cut = Files.write(file(), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> TestInputs.open(cut))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContainingAll("bad.tif", "damaged");
    }
  }

  @Test
  void aLoopOfPagesIsRefused() throws IOException {
    TestInputs.assertRefused(stack("").next(8).save(file()), "loop");
  }

  @Test
  void sizesThatExceedTheFileAreRefused() throws IOException {
    assertRefused(tags(1 << 30, 1 << 30, 8), "past the end");
    assertRefused(tags(30_000, 30_000, 8, Tag.COMPRESSION, 8), "too short");
    assertRefused(tags(1 << 30, 1 << 30, 8, Tag.TILE_WIDTH, 16, Tag.TILE_HEIGHT, 16), "tiles");
    assertRefused(tags(0, 4, 8), "width is 0");
  }

  @Test
  void aStripThatDecodesShortOrLongIsNeverPadded() throws IOException {
    assertRefused(tags(9, 1, 8, Tag.COMPRESSION, 32773), "decodes to 8 bytes");
    assertRefused(tags(7, 1, 8, Tag.COMPRESSION, 32773), "more than 7 bytes");
  }

  @Test
  void anUnsupportedFeatureIsNamed() throws IOException {
    assertRefused(tags(4, 4, 8, Tag.COMPRESSION, 50001), "WebP");
    assertRefused(tags(1, 1, 64, Tag.SAMPLE_FORMAT, 6), "complex");
    assertRefused(tags(1, 1, 24), "24-bit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ImageJ=1.54f\nimages=2\nslices=2\nunit=um\nspacing=2\n",
        "{\"shape\": [2, 4, 5], \"axes\": \"ZYX\"}",
        "<OME><Image><Pixels SizeZ='2' SizeC='1'><TiffData IFD='0'"
            + " PlaneCount='2'/></Pixels></Image></OME>"
      })
  void aChangedByteCausesAtWorstAnErrorThatNamesTheFile(String description) throws IOException {
    byte[] whole = stack(description).bytes();
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 600; round++) {
      byte[] bytes = whole.clone();
      bytes[random.nextInt(4, bytes.length)] = (byte) random.nextInt();
      Probe probe = Probe.of(Files.write(file(), bytes));
      try {
        for (Series series :
            new TiffFormat().open(probe, Settings.DEFAULTS).orElseThrow().series()) {
          Voxels.readAll(series.image());
        }
      } catch (ZigguratException e) {
        assertThat(e).hasMessageContaining("bad.tif");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  /** The page's one block is PackBits for eight sevens. */
  private void assertRefused(Map<Integer, Object> tags, String words) throws IOException {
    TestInputs.assertRefused(
        new TiffBuilder().page(tags, new byte[] {-7, 7}).save(file()), "bad.tif", words);
  }

  private Path file() {
    return folder.resolve("bad.tif");
  }
}
