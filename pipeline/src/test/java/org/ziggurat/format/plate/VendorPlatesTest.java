package org.ziggurat.format.plate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.format.plate.Screen.Plane;
import org.ziggurat.format.plate.Screen.Vendor;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class VendorPlatesTest {
  private static final Screen SCREEN = new Screen(List.of("B3", "C10"), 3, 2, 2, 3);
  private static final Screen SMALL = new Screen(List.of("B3", "C10"), 1, 1, 2, 2);
  private static final Plane LAST = SMALL.planes().getLast();

  @TempDir Path folder;

  private static String notes(Dataset dataset) {
    return String.join("\n", dataset.notes());
  }

  @ParameterizedTest
  @EnumSource
  void theFolderAndTheIndexOpenAsOnePlate(Vendor vendor) throws IOException {
    Path index = SCREEN.write(vendor, folder);
    for (Path input : List.of(folder, index)) {
      Dataset dataset = TestInputs.open(input);
      Plate plate = dataset.plate().orElseThrow();
      assertThat(plate.name()).isEqualTo("screen");
      assertThat(List.of(plate.rows().size(), plate.columns().size())).containsExactly(8, 12);
      assertThat(plate.wells())
          .containsExactly(
              new Plate.Well(1, 2, List.of(0, 1, 2)), new Plate.Well(2, 9, List.of(3, 4, 5)));
      assertThat(dataset.notes()).isEmpty();
      Voxels.assertSame(
          Voxels.readAll(dataset.sources().get(1)), SCREEN.voxels("B3", 1, _ -> true));
    }
    SourceContract.check(
        TestInputs.open(folder).sources().get(5), SCREEN.voxels("C10", 2, _ -> true));
  }

  @ParameterizedTest
  @EnumSource
  void fieldsKeepTheirFactsWithYDownwards(Vendor vendor) throws IOException {
    SCREEN.write(vendor, folder);
    ImageInfo info = TestInputs.open(folder).sources().get(2).info();
    assertThat(info.name()).isEqualTo("screen B3 field 3");
    assertThat(info.calibration())
        .isEqualTo(
            new Calibration(
                Spacing.of(60),
                Spacing.of(2),
                new Spacing(0.5, -18, true),
                new Spacing(0.5, -10, true)));
    assertThat(info.channels()).extracting(Channel::name).containsExactly("DAPI", "GFP");
    assertThat(info.channels()).extracting(Channel::rgb).containsExactly(0x0000FF, 0x00FF00);
    assertThat(info.channels().get(1).optics().get(Optics.Quantity.EMISSION_WAVELENGTH))
        .isEqualTo(525);
    assertThat(info.metadata().optics().get(Optics.Quantity.MAGNIFICATION)).isEqualTo(20);
    PlaneTable planes = info.metadata().planes();
    assertThat(PlaneTable.Column.ALL.stream().map(column -> planes.get(11, column)))
        .containsExactly(70.0, 0.02, 4.0, -18.0, -10.0);
  }

  @ParameterizedTest
  @EnumSource
  void theOperatorIsKeptOnlyWhenAskedFor(Vendor vendor) throws IOException {
    SMALL.write(vendor, folder);
    assertThat(TestInputs.open(folder).sources().getFirst().info().toString())
        .doesNotContain("Ada");
    assertThat(TestInputs.open(folder, "--keep-private").sources().getFirst().info().toString())
        .contains("Ada");
  }

  @ParameterizedTest
  @EnumSource
  void whatWasNotAcquiredStaysAbsent(Vendor vendor) throws IOException {
    new Screen(List.of("B3", "C10"), 2, 1, 3, 3)
        .write(
            vendor,
            folder,
            p -> p.c() != 1 && p.z() < 2 && (p.well().row() == 2 || p.field() == 1));
    Dataset dataset = TestInputs.open(folder);
    assertThat(dataset.plate().orElseThrow().wells())
        .containsExactly(new Plate.Well(1, 2, List.of(0, 1)), new Plate.Well(2, 9, List.of(2)));
    ImageInfo info = dataset.sources().getLast().info();
    assertThat(info.shape()).isEqualTo(new Coords(1, 2, 2, 4, 6));
    assertThat(info.channels()).extracting(Channel::name).containsExactly("DAPI", "Cy5");
    assertThat(notes(dataset))
        .contains("no field has them: the channels that the microscope numbers 2");
  }

  @ParameterizedTest
  @EnumSource
  void aChannelMayHaveFewerPlanesAndTimePoints(Vendor vendor) throws IOException {
    Predicate<Plane> isTaken = p -> p.c() == 1 || (p.z() == 0 && p.t() == 0);
    SCREEN.write(vendor, folder, isTaken);
    Dataset dataset = TestInputs.open(folder);
    Block expected = SCREEN.voxels("B3", 0, isTaken);
    SourceContract.check(dataset.sources().getFirst(), expected);
    assertThat(dataset.sources().getFirst().info().calibration().z()).isEqualTo(Spacing.of(2));
    assertThat(notes(dataset)).contains("fewer planes or time points", "DAPI");

    Block mean =
        Voxels.readAll(
            TestInputs.open(folder, "--project=mean", "--crop=x=:3").sources().getFirst());
    assertThat(mean.valueAt(Coords.ZEROS)).isEqualTo(expected.valueAt(Coords.ZEROS));
    assertThat(mean.valueAt(new Coords(1, 0, 0, 0, 0))).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aFileThatOneFieldLacksIsNamed(Vendor vendor) throws IOException {
    SMALL.write(vendor, folder);
    Path lost = folder.resolve(Screen.path(vendor, LAST));
    Files.delete(lost);
    TestInputs.assertRefused(folder, lost.getFileName().toString(), "--fill-gaps");
    assertThat(TestInputs.open(folder, "--wells=B").series()).hasSize(1);
    Dataset filled = TestInputs.open(folder, "--fill-gaps");
    Voxels.assertSame(
        Voxels.readAll(filled.sources().getLast()), SMALL.voxels("C10", 0, p -> !p.equals(LAST)));
    assertThat(notes(filled)).contains(lost.getFileName().toString());
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedFileIsNamed(Vendor vendor) throws IOException {
    SMALL.write(vendor, folder);
    Path file = folder.resolve(Screen.path(vendor, LAST));
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
    TestInputs.assertRefused(folder, file.getFileName().toString(), "damaged");
  }

  @Test
  void aPlaneOfAnotherSizeIsNamed() throws IOException {
    SMALL.write(Vendor.HARMONY_5, folder);
    Path file = folder.resolve(Screen.path(Vendor.HARMONY_5, LAST));
    Files.write(
        file,
        Pictures.encode(new BufferedImage(9, 9, BufferedImage.TYPE_USHORT_GRAY), "tiff", _ -> {}));
    TestInputs.assertRefused(folder, file.getFileName() + " is 9 x 9 uint16", "6 x 4");
  }

  @Test
  void anOutputMayLieBesideTheIndexAndVerifies() throws IOException {
    Path index = SMALL.write(Vendor.CELL_VOYAGER, folder);
    Path output = folder.resolve("out.zarr");
    Outputs.convert(index, output, "--wells=C10", "--project=sum");
    assertThat(output.resolve("C/10/0/zarr.json")).exists();
    assertThat(output.resolve("B")).doesNotExist();
    assertThat(Outputs.verify(index, output)).isEmpty();
    assertThatThrownBy(() -> Outputs.convert(folder, folder.resolve("in.zarr")))
        .hasMessageContaining("inside the input");
  }

  @ParameterizedTest
  @EnumSource
  void aWellsFieldsAreJoinedAndProjected(Vendor vendor) throws IOException {
    Predicate<Plane> isTaken = p -> p.c() == 1 || p.z() == 0;
    SCREEN.write(vendor, folder, isTaken);
    Dataset joined = TestInputs.open(folder, "--mosaic=place", "--wells=C10");
    assertThat(joined.plate().orElseThrow().wells())
        .containsExactly(new Plate.Well(2, 9, List.of(0)));
    Block well = Voxels.readAll(joined.sources().getFirst());
    assertThat(well.box().shape()).isEqualTo(new Coords(2, 2, 3, 8, 12));
    List<Coords> corners =
        List.of(Coords.ZEROS, new Coords(0, 0, 0, 0, 6), new Coords(0, 0, 0, 4, 0));
    for (int field = 0; field < corners.size(); field++) {
      Block own = SCREEN.voxels("C10", field, isTaken);
      for (Coords at : own.box().positions()) {
        assertThat(well.valueAt(at.plus(corners.get(field)))).isEqualTo(own.valueAt(at));
      }
    }
    // The mean of a channel with one plane is that plane, and not a third of it.
    Block mean =
        Voxels.readAll(TestInputs.image(folder, "--mosaic=place", "--wells=C10", "--project=mean"));
    assertThat(mean.valueAt(corners.getLast())).isEqualTo(well.valueAt(corners.getLast()));
  }

  @Test
  void anIndexWithoutItsImagesSaysSo() throws IOException {
    Path index = SMALL.write(Vendor.HARMONY_5, folder.resolve("whole"));
    TestInputs.assertRefused(
        Files.copy(index, folder.resolve("Index.idx.xml")), "none lies beside it", "r02c03f01p01");
  }

  @Test
  void anIndexNeverLeadsOutOfItsFolder() throws IOException {
    Path index = SMALL.write(Vendor.HARMONY_5, folder);
    Files.writeString(
        index,
        Files.readString(index)
            .replace("<URL>r02", "<URL>..\\..\\r02")
            .replace("<URL>r03", "<URL>D:\\export\\r03"));
    Voxels.assertSame(
        Voxels.readAll(TestInputs.open(index).sources().getLast()),
        SMALL.voxels("C10", 0, _ -> true));
  }

  @Test
  void unevenPlanesGiveNoStep() throws IOException {
    new Screen(List.of("B3"), 2, 1, 1, 4).write(Vendor.CELL_VOYAGER, folder, p -> p.z() != 2);
    Dataset dataset = TestInputs.open(folder);
    assertThat(dataset.sources().getFirst().info().shape().z()).isEqualTo(3);
    assertThat(dataset.sources().getFirst().info().calibration().z()).isEqualTo(Spacing.UNKNOWN);
    assertThat(notes(dataset)).contains("the planes that the microscope numbers 3");
  }

  @Test
  void cellVoyagersProjectionsAndErrorsAreLeftOutAndARepeatedChannelIsKept() throws IOException {
    Screen one = new Screen(List.of("B3"), 1, 1, 1, 2);
    Path index = one.write(Vendor.CELL_VOYAGER, folder);
    Plane first = one.planes().getFirst();
    Screen.save(folder.resolve("Projection/max.tif"), LAST, false);
    Screen.save(folder.resolve("again.tif"), LAST, false);
    String more =
        Screen.record(first, "bts:ZImageProcessing='Maximum'", "Projection/max.tif")
            + Screen.record(first, "bts:ActionIndex='2'", "again.tif")
            + "<bts:MeasurementRecord bts:Type='ERR' bts:Row='5'>AF Error</bts:MeasurementRecord>";
    Files.writeString(
        index,
        Files.readString(index).replace("</bts:MeasurementData>", more + "</bts:MeasurementData>"));
    Dataset dataset = TestInputs.open(folder.resolve("MeasurementDetail.mrf"));
    Source image = dataset.sources().getFirst();
    assertThat(image.info().channels())
        .extracting(Channel::name)
        .containsExactly("DAPI", "DAPI #2");
    Block expected = one.voxels("B3", 0, _ -> true);
    Voxels.assertSame(Voxels.crop(Voxels.readAll(image), expected.box()), expected);
    assertThat(notes(dataset)).contains("projections are left out", "failed focus");
  }

  @Test
  void imageXpressAsAcquiredNeedsNoHtd() throws IOException {
    Screen screen = new Screen(List.of("B3"), 11, 1, 1, 2);
    Path plate = folder.resolve("2024-01-02/17");
    for (Plane plane : screen.planes()) {
      String guid =
          "1"
              + UUID.nameUUIDFromBytes(plane.toString().getBytes(StandardCharsets.UTF_8))
                  .toString()
                  .substring(1);
      String name = "my_screen_B03_s" + (plane.field() + 1);
      Screen.save(
          plate.resolve("ZStep_%d/%s%s.tif".formatted(plane.z() + 1, name, guid)), plane, true);
      Screen.save(plate.resolve("ZStep_1/%s_thumb%s.tif".formatted(name, guid)), LAST, true);
      Screen.save(plate.resolve(name + guid + ".tif"), LAST, true);
    }
    Dataset dataset = TestInputs.open(folder);
    Voxels.assertSame(
        Voxels.readAll(dataset.sources().get(10)), screen.voxels("B3", 10, _ -> true));
    assertThat(dataset.sources().getFirst().info().channels().getFirst().name()).isEqualTo("DAPI");
    assertThat(dataset.notes()).containsExactly("Left out as thumbnails or projections: 44.");

    Files.createDirectory(plate.resolveSibling("18"));
    TestInputs.assertRefused(folder, "several folders", "17");
  }

  @Test
  void anHtdFileMayHaveAByteOrderMarkAndStraySpaces() throws IOException {
    Path htd = SMALL.write(Vendor.IMAGE_XPRESS, folder);
    Files.writeString(
        htd,
        "\uFEFF" + Files.readString(htd).replace("GFP", "Texas, Red").replace("\r\n", " \n\n "));
    assertThat(TestInputs.open(htd).sources().getFirst().info().channels())
        .extracting(Channel::name)
        .containsExactly("DAPI", "Texas, Red");
  }

  @Test
  void aPatternOverridesTheIndex() throws IOException {
    SMALL.write(Vendor.IMAGE_XPRESS, folder);
    Dataset dataset =
        TestInputs.open(folder.resolve("TimePoint_1"), "--pattern=ZStep_{z}/*_{well}_s{field}_w1");
    assertThat(dataset.sources().getFirst().info().shape()).isEqualTo(new Coords(1, 1, 2, 4, 6));
  }
}
