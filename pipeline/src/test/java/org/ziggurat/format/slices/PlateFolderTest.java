package org.ziggurat.format.slices;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class PlateFolderTest {
  /** Wells, fields, channels and slices, in the places of t, c, z and y. */
  private static final Coords GRID = new Coords(3, 2, 2, 2, 1);

  @TempDir Path folder;

  private void write(String name, long value) throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setSample(0, 0, 0, (int) value);
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(folder.resolve(name + ".png"), Pictures.encode(image, "png", _ -> {}));
  }

  /**
   * The names are formats of row letter, row, column, field, channel, slice, dye and identifier.
   */
  private void writePlate(String names) throws IOException {
    for (Coords at : Box.of(GRID).positions()) {
      long row = 1 + at.t() / 2;
      long index = GRID.indexOf(at);
      write(
          String.format(
              Locale.ROOT,
              names,
              (char) ('A' + row - 1),
              row,
              2 + 8 * (at.t() % 2),
              at.c() + 1,
              at.z() + 1,
              at.y() + 1,
              at.z() == 0 ? "DAPI" : "FITC",
              UUID.nameUUIDFromBytes(new byte[] {(byte) index})),
          index);
    }
  }

  private static void assertPlate(Dataset dataset) {
    Plate plate = dataset.plate().orElseThrow();
    assertThat(plate.rows()).containsExactly("A", "B");
    assertThat(plate.wells())
        .containsExactly(
            new Plate.Well(0, 1, List.of(0, 1)),
            new Plate.Well(0, 9, List.of(2, 3)),
            new Plate.Well(1, 1, List.of(4, 5)));
    for (int i = 0; i < 6; i++) {
      Block field = Voxels.readAll(dataset.sources().get(i));
      assertThat(field.box().shape()).isEqualTo(new Coords(1, 2, 2, 1, 1));
      assertThat(field.voxels().toArray(ValueLayout.JAVA_BYTE))
          .containsExactly(4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Plate_%1$c%3$02d_s%4$d_w%5$d_z%6$d",
        "ZStep_%6$d/Plate_%1$c%3$02d_s%4$d_w%5$d%8$s",
        "r%2$02dc%3$02df%4$02dp%6$02d-ch%5$dsk1fk1fl1",
        "%1$c - %3$02d(fld %4$d wv %7$s - %7$s z %6$d)",
        "CV8000-2C_%1$c%3$02d_T0001F%4$03dL01A%5$02dZ%6$02dC%5$02d",
        "Well %1$c%3$02d/Field%4$d_%7$s_z%6$d",
        "Well%1$c%3$02d_Point%4$04d_Channel%5$d_Z%6$d",
        "scan_%1$c%3$d_%4$d_%7$s_z%6$d"
      })
  void aScreensNamesMakeAPlate(String names) throws IOException {
    writePlate(names);
    Dataset dataset = TestInputs.open(folder);
    assertPlate(dataset);
    assertPlate(
        TestInputs.open(
            folder,
            "--pattern=" + MetadataText.between(dataset.notes().getFirst(), "--pattern '", "'.")));
  }

  @Test
  void cellVoyagersCorrectionImagesAreLeftOut() throws IOException {
    writePlate("a_%1$c%3$02d_T0001F%4$03dL01A01Z%6$02dC%5$02d");
    for (int c = 1; c <= 4; c++) {
      write("SC_BP525-50_20x_M01_CH0" + c, 0);
    }
    assertPlate(TestInputs.open(folder));
  }

  @Test
  void aFieldThatLacksEvenItsLastFileIsRefusedUnlessItsWellIsLeftOut() throws IOException {
    writePlate("a_%1$c%3$02d_s%4$d_w%5$d_z%6$d");
    Files.delete(folder.resolve("a_B02_s2_w2_z1.png"));
    Files.delete(folder.resolve("a_B02_s2_w2_z2.png"));
    TestInputs.assertRefused(folder, "a_B02_s2_w2_z1.png and 1 more");
    Dataset chosen = TestInputs.open(folder, "--wells=A");
    assertThat(chosen.series()).hasSize(4);
    assertThat(chosen.plate().orElseThrow().rows()).containsExactly("A", "B");
  }

  @Test
  void aGridArrangesTheFieldsOfEachWell() throws IOException {
    writePlate("Well%1$c%3$02d_Field%4$d_%7$s_z%6$d");
    Dataset dataset = TestInputs.open(folder, "--grid=2x1");
    assertThat(dataset.plate().orElseThrow().wells())
        .extracting(Plate.Well::fields)
        .containsExactly(List.of(0), List.of(1), List.of(2));
    assertThat(Voxels.readAll(dataset.sources().get(1)).voxels().toArray(ValueLayout.JAVA_BYTE))
        .containsExactly(8, 12, 9, 13, 10, 14, 11, 15);
  }

  @Test
  void tilesThatAreNamedLikeWellsStayOneMosaic() throws IOException {
    List<String> names = List.of("tile_A1", "tile_A2", "tile_B1", "tile_B2");
    for (String name : names) {
      write(name, names.indexOf(name));
    }
    assertThat(
            Voxels.readAll(TestInputs.image(folder, "--grid=2x2"))
                .voxels()
                .toArray(ValueLayout.JAVA_BYTE))
        .containsExactly(0, 1, 2, 3);
  }

  @Test
  void whatNoFieldHasIsNoGap() throws IOException {
    for (String well : List.of("A01", "B01")) {
      for (String plane : List.of("w1_z1", "w1_z2", "w1_z4", "w2_z1")) {
        write("a_" + well + "_s1_" + plane, 7);
      }
    }
    Dataset dataset = TestInputs.open(folder);
    assertThat(Voxels.readAll(dataset.sources().getLast()).voxels().toArray(ValueLayout.JAVA_BYTE))
        .containsExactly(7, 7, 7, 7, 0, 0);
    assertThat(String.join(" ", dataset.notes())).contains("1 of the planes", "fewer planes");
  }

  @Test
  void fieldsMayHaveTimeStampsOfTheirOwn() throws IOException {
    for (String name :
        List.of("A01_s1_w1_t10", "A01_s1_w1_t20", "B01_s1_w1_t13", "B01_s1_w1_t23")) {
      write("a_" + name, 7);
    }
    assertThat(TestInputs.open(folder).sources())
        .hasSize(2)
        .allMatch(field -> field.info().shape().t() == 2);
  }

  @Test
  void thumbnailsAreLeftOutAndPlatesKeptApart() throws IOException {
    writePlate("Plate1_%1$c%3$02d_s%4$d_w%5$d_z%6$d");
    write("Plate1_A02_s1_w1_z1_Thumb", 0);
    assertPlate(TestInputs.open(folder));
    writePlate("Plate2_%1$c%3$02d_s%4$d_w%5$d_z%6$d");
    assertThat(TestInputs.open(folder).plate()).isEmpty();
    assertThat(TestInputs.open(folder).series()).hasSize(12);
    assertPlate(TestInputs.open(folder, "--pattern=Plate2_{well}_s{field}_w{c}_z{z}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a_C%02d_Z%02d", "a_T%02d_w%d", "B01_c%d_z%d"})
  void aLetterThatNeverChangesIsNoRow(String names) throws IOException {
    for (int i = 0; i < 4; i++) {
      write(String.format(Locale.ROOT, names, 1 + i / 2, 1 + i % 2), i);
    }
    assertThat(TestInputs.open(folder).plate()).isEmpty();
    assertThat(TestInputs.image(folder).info().shape().volume()).isEqualTo(4);
  }
}
