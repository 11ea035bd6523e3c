package org.ziggurat.format.slices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class SliceFolderTest {
  @TempDir Path folder;

  /** Writes a file whose first voxel is a number, in the format that its ending names. */
  private void write(String name, int value, int width) throws IOException {
    BufferedImage image = new BufferedImage(width, 2, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setSample(0, 0, 0, value);
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.write(file, Pictures.encode(image, name.endsWith("png") ? "png" : "tiff", _ -> {}));
  }

  /** Writes files in the order t, c, z, and returns the image that they should make. */
  private Block write(Coords grid, Function<Coords, String> name) throws IOException {
    Block expected = Voxels.zeros(Box.of(grid.times(Coords.zyx(1, 2, 3))), VoxelType.UINT16);
    for (Coords at : Box.of(grid).positions()) {
      int value = 1 + (int) grid.indexOf(at);
      write(name.apply(at), value, 3);
      expected.type().setBits(expected.voxels(), 6 * grid.indexOf(at), value);
    }
    return expected;
  }

  private Block writeStack() throws IOException {
    return write(Coords.zyx(12, 1, 1), at -> "s_%03d.tif".formatted(at.z()));
  }

  /** The names are formats of t, c, z, a dye and a time stamp. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          brain_Z%3$d.tif                        | 1 | 1 | brain_Z{z}
          %3$d.png                               | 1 | 1 | {z}
          scan.%3$03d                            | 1 | 1 | scan.{z}
          2024-03-01_20x_z%3$03d_ch%2$02d.tif    | 1 | 3 | 2024-03-01_20x_z{z}_ch{c}
          a_T%1$d_C%2$d_Z%3$d.TIF                | 2 | 3 | a_T{t}_C{c}_Z{z}
          a_%4$s_z%3$d.tif                       | 1 | 3 | a_{c}_z{z}
          a_z%3$d_%4$s.png                       | 1 | 3 | a_z{z}_{c}
          %4$s/img%3$d.tif                       | 1 | 3 | {c}/img{z}
          %4$s/img%3$d_%4$s.tif                  | 1 | 3 | */img{z}_{c}
          img_%1$09d_%4$s_%3$03d.tif             | 2 | 3 | img_{t}_{c}_{z}
          a_%2$d_%3$d.tif                        | 1 | 2 | a_{c}_{z}
          a_%3$d_%5$dms.tif                      | 1 | 1 | a_{z}_*ms
          C%2$02d Z%3$04d Filter%2$04d.tif       | 1 | 2 | C{c} Z{z} Filter*
          a (1) [x]+ z%3$d.5um.tif               | 1 | 1 | a (1) [x]+ z{z}um
          """)
  void namesGiveTheAxesAndAPatternThatReproducesThem(String names, int t, int c, String pattern)
      throws IOException {
    List<String> dyes = List.of("Cy5", "DAPI", "GFP");
    Block expected =
        write(
            new Coords(t, c, 11, 1, 1),
            at ->
                String.format(
                    Locale.ROOT,
                    names,
                    at.t(),
                    at.c(),
                    at.z(),
                    dyes.get((int) at.c()),
                    5000 - at.z() * at.z()));
    SourceContract.check(TestInputs.image(folder), expected);
    assertThat(TestInputs.open(folder).notes())
        .singleElement()
        .asString()
        .contains("--pattern '" + pattern + "'");
    Voxels.assertSame(Voxels.readAll(TestInputs.image(folder, "--pattern=" + pattern)), expected);
  }

  @Test
  void dyesNameAndColourTheirChannels() throws IOException {
    write(new Coords(1, 2, 1, 1, 1), at -> at.c() == 0 ? "DAPI.tif" : "GFP.tif");
    assertThat(TestInputs.image(folder).info().channels())
        .containsExactly(new Channel("DAPI", 0x0000FF), new Channel("GFP", 0x00FF00));
  }

  @Test
  void systemFilesAndAPreviewAreLeftOut() throws IOException {
    Block expected = writeStack();
    for (String systemFile : List.of("Thumbs.db", ".DS_Store", "._s_001.tif", "notes.txt")) {
      Files.writeString(folder.resolve(systemFile), "litter");
    }
    write("preview.tif", 0, 9);
    SourceContract.check(TestInputs.image(folder), expected);
    assertThat(TestInputs.open(folder).notes().getLast()).contains("preview.tif");
  }

  @Test
  void aGapIsNamedUnlessItIsFilledOnPurpose() throws IOException {
    Block expected = writeStack();
    Files.delete(folder.resolve("s_010.tif"));
    TestInputs.assertRefused(folder, "s_010.tif", "--fill-gaps");
    expected.clear(expected.box().with(Axis.Z, 10, 11));
    SourceContract.check(TestInputs.image(folder, "--fill-gaps"), expected);
  }

  @Test
  void aChannelThatLacksSlicesIsAGap() throws IOException {
    write(new Coords(1, 2, 8, 1, 1), at -> (at.c() == 0 ? "DAPI_z" : "GFP_z") + at.z() + ".tif");
    write("BF_z0.tif", 0, 3);
    TestInputs.assertRefused(folder, "BF_z1.tif and 6 more");
  }

  @Test
  void unevenNumbersOnlyGiveAnOrder() throws IOException {
    Block expected =
        write(Coords.zyx(5, 1, 1), at -> "at" + (100 * at.z() + at.z() * at.z()) + ".tif");
    SourceContract.check(TestInputs.image(folder), expected);
    assertThat(TestInputs.open(folder).notes().getLast()).contains("unevenly");
  }

  @ParameterizedTest
  @ValueSource(strings = {"s_3.tif", "s_003.tiff", "s_003 copy.tif", "s_003 (1).tif"})
  void aDuplicateIsNamed(String name) throws IOException {
    writeStack();
    write(name, 0, 3);
    TestInputs.assertRefused(folder, name, "s_003.tif");
  }

  @ParameterizedTest
  @ValueSource(strings = {"s_000.tif", "s_007.tif"})
  void aSliceOfAnotherSizeOrWithNoImageIsNamed(String name) throws IOException {
    writeStack();
    write(name, 0, 4);
    TestInputs.assertRefused(folder, name, "4 x 2", "3 x 2");
    Files.write(folder.resolve(name), new byte[0]);
    TestInputs.assertRefused(folder, name);
  }

  @Test
  void aPatternOverridesTheGuessAndChoosesFiles() throws IOException {
    Block expected = write(new Coords(5, 1, 1, 1, 1), at -> "frame" + (at.t() - 2) + ".tif");
    write("other1.tif", 0, 9);
    SourceContract.check(TestInputs.image(folder, "--pattern=frame{t}.tif"), expected);
    assertThatThrownBy(() -> TestInputs.open(folder, "--pattern=none{z}"))
        .hasMessageContaining("No file");
    assertThatThrownBy(() -> TestInputs.open(folder, "--pattern={q}"))
        .isInstanceOf(SettingsException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a_{z}", "a_{z}.ome", "a_{z}.ome.tif"})
  void aPatternMayHaveAnyPartOfADoubleEnding(String pattern) throws IOException {
    Block expected = write(Coords.zyx(3, 1, 1), at -> "a_" + at.z() + ".ome.tif");

    Voxels.assertSame(Voxels.readAll(TestInputs.image(folder, "--pattern=" + pattern)), expected);
  }

  @Test
  void stagePositionsAreSeries() throws IOException {
    write(new Coords(3, 2, 1, 1, 1), at -> "a_s" + at.c() + "_t" + at.t() + ".tif");
    assertThat(TestInputs.open(folder).series())
        .extracting(series -> series.image().info().shape())
        .containsExactly(new Coords(3, 1, 1, 2, 3), new Coords(3, 1, 1, 2, 3));
  }
}
