package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Spacing;
import org.ziggurat.testing.TestInputs;

/** The sizes, times and positions in private tags and descriptions. */
class TiffSizesTest {
  @TempDir Path folder;

  private ImageInfo open(TiffBuilder tiff) throws IOException {
    return TestInputs.image(tiff.save(folder.resolve("a.tif"))).info();
  }

  private static void assertPixel(ImageInfo info, double y, double x) {
    assertThat(info.calibration().y().step()).isCloseTo(y, withinPercentage(1e-6));
    assertThat(info.calibration().x().step()).isCloseTo(x, withinPercentage(1e-6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          34682 | [User];Name=Doe;[Scan];PixelWidth=3.3724e-009;PixelHeight=4e-009                        | 0.004 | 0.0033724
          34680 | [EScan];PixelWidth = 2e-6;PixelHeight = 2e-6                                            | 2     | 2
          34683 | <PixelSize><X unit="m">1e-10</X><Y unit="m">2e-10</Y></PixelSize>                       | 2e-4  | 1e-4
          34118 | 0;AP_PIXEL_SIZE;Pixel Size = 9 nm;AP_IMAGE_PIXEL_SIZE;Image Pixel Size = 1.5 µm         | 1.5   | 1.5
          34118 | 0;AP_PIXEL_SIZE;Pixel Size = 500 pm                                                     | 0.001 | 0.001
          """)
  void anElectronMicroscopesTagGivesThePixelSize(int tag, String lines, double y, double x)
      throws IOException {
    byte[] text = lines.replace(";", "\r\n").getBytes(StandardCharsets.ISO_8859_1);
    ImageInfo info = open(new TiffBuilder().page(tags(512, 1, 8, tag, text), new byte[512]));
    assertPixel(info, y, x);
    assertThat(info.toString()).doesNotContain("Doe");
  }

  @Test
  void olympusSisGivesThePixelSizeAndItsDamageIsOnlyNoted() throws IOException {
    assertPixel(open(VendorFiles.olympusSis()), 0.00048, 0.00024);
    Path damaged =
        new TiffBuilder()
            .page(tags(1, 1, 8, Tag.OLYMPUS_SIS, 9999), new byte[1])
            .save(folder.resolve("b.tif"));
    assertThat(TestInputs.open(damaged).notes())
        .singleElement()
        .asString()
        .contains("SIS", "damaged");
  }

  @ParameterizedTest
  @CsvSource({"8,1,0.000125", "8,2,0.000125", "1,1,"})
  void tifffilesUnitAppliesToItsResolutionAndSpacing(double resolution, int tagUnit, Double size)
      throws IOException {
    double[] value = {resolution};
    ImageInfo info =
        open(
            new TiffBuilder()
                .page(
                    tags(
                        2,
                        2,
                        8,
                        Tag.X_RESOLUTION,
                        value,
                        Tag.Y_RESOLUTION,
                        value,
                        Tag.RESOLUTION_UNIT,
                        tagUnit,
                        Tag.DESCRIPTION,
                        "{\"shape\": [1, 2, 2], \"axes\": \"ZYX\", \"unit\": \"nm\", \"spacing\":"
                            + " 300}"),
                    new byte[4]));
    double side = size == null ? Double.NaN : size;
    assertThat(info.calibration()).isEqualTo(Calibration.micrometres(0.3, side, side));
  }

  @Test
  void slicesOfDifferentPixelSizesGiveNone() throws IOException {
    for (int z = 1; z <= 2; z++) {
      new TiffBuilder()
          .page(tags(1, 1, 8, Tag.FEI_HELIOS, "[Scan]\nPixelWidth=" + z + "e-9"), new byte[1])
          .save(folder.resolve("sem" + z + ".tif"));
    }
    assertThat(TestInputs.image(folder).info().calibration()).isEqualTo(Calibration.NONE);
    assertThat(TestInputs.open(folder).notes().getLast()).contains("different pixel sizes");
  }

  @Test
  void harmonysCameraPixelIsNotTakenForThePixelSize() throws IOException {
    double[] perCentimetre = {1550};
    for (int field = 1; field <= 2; field++) {
      new TiffBuilder()
          .page(
              tags(
                  1,
                  1,
                  8,
                  65200,
                  "<Array Factor=\"1\" />",
                  65500,
                  "<TiffImageDescription/>",
                  Tag.RESOLUTION_UNIT,
                  3,
                  Tag.X_RESOLUTION,
                  perCentimetre,
                  Tag.Y_RESOLUTION,
                  perCentimetre),
              new byte[1])
          .save(folder.resolve("r03c03f0" + field + "p01-ch1sk1fk1fl1.tiff"));
    }
    Dataset plate = TestInputs.open(folder);
    assertThat(plate.plate().orElseThrow().wells())
        .containsExactly(new Plate.Well(2, 2, List.of(0, 1)));
    assertThat(plate.sources().getFirst().info().calibration()).isEqualTo(Calibration.NONE);
  }

  @Test
  void anStkHasItsPlanesTimesExposuresAndPositions() throws IOException {
    PlaneTable planes = open(VendorFiles.stk()).metadata().planes();
    assertThat(planes.stated(Column.TIME)).containsExactly(0.0, 1.5);
    assertThat(planes.stated(Column.EXPOSURE)).containsExactly(0.3, 2.0);
    assertThat(planes.stated(Column.POSITION_X)).containsExactly(-5.0, -6.0);
  }

  @Test
  void aFolderKeepsEachFilesChannelAndPlane() throws IOException {
    for (Coords at : Box.of(new Coords(2, 2, 2, 1, 1)).positions()) {
      VendorFiles.metaSeries(
              "_IllumSetting_",
              at.c() == 0 ? "DAPI" : "Cy5",
              "wavelength",
              450 + 200 * at.c(),
              "_MagSetting_",
              "40X Plan Apo",
              "_MagNA_",
              0.95,
              "Exposure Time",
              (at.c() + 1) + "00 ms",
              "z-position",
              3 * at.z(),
              "acquisition-time-local",
              "20240708 14:4" + at.t() + ":0" + at.c() + ".5")
          .save(folder.resolve("a_w%d_t%d_z%d.tif".formatted(at.c(), at.t(), at.z())));
    }
    ImageInfo info = TestInputs.image(folder).info();
    assertThat(info.channels()).extracting(Channel::name).containsExactly("DAPI", "Cy5");
    assertThat(info.channels().get(1).optics().get(Optics.Quantity.EMISSION_WAVELENGTH))
        .isEqualTo(650);
    assertThat(info.metadata().optics().get(Optics.Quantity.MAGNIFICATION)).isEqualTo(40);
    assertThat(info.metadata().planes().stated(Column.TIME))
        .containsExactly(0.0, 0.0, 1.0, 1.0, 60.0, 60.0, 61.0, 61.0);
    assertThat(info.metadata().planes().stated(Column.EXPOSURE).limit(3))
        .containsExactly(0.1, 0.1, 0.2);
    assertThat(info.calibration())
        .isEqualTo(Calibration.NONE.with(Axis.T, Spacing.of(60)).with(Axis.Z, Spacing.of(3)));
  }
}
