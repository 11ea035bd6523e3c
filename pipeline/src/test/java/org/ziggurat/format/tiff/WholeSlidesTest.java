package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.tiff.TiffBuilder.tags;
import static org.ziggurat.format.tiff.VendorFiles.PATIENT;
import static org.ziggurat.format.tiff.VendorFiles.tiled;
import static org.ziggurat.format.tiff.VendorFiles.tiles;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Source;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class WholeSlidesTest {
  private static final String APERIO =
      "Aperio Image Library\r\n64x32|AppMag = 20|MPP = 0.5|Patient = " + PATIENT;

  @TempDir Path folder;

  private Path save(TiffBuilder tiff) throws IOException {
    return tiff.save(folder.resolve("slide.tif"));
  }

  @ParameterizedTest
  @CsvSource({
    "Aperio,3,255",
    "Aperio,1,0",
    "QPTIFF,3,255",
    "QPTIFF,1,0",
    "plain,3,255",
    "plain,1,0"
  })
  void whatWasNotScannedIsWhiteOnlyInBrightFieldAtEveryLevel(String kind, int samples, int expected)
      throws IOException {
    UnaryOperator<String> description =
        type ->
            kind.equals("QPTIFF")
                ? "<PerkinElmer-QPI-ImageDescription><ImageType>"
                    + type
                    + "Resolution</ImageType></PerkinElmer-QPI-ImageDescription>"
                : kind;
    Source image =
        TestInputs.image(
            save(
                new TiffBuilder()
                    .page(
                        tiled(64, 32, samples, Tag.DESCRIPTION, description.apply("Full")),
                        tiles(8, samples))
                    .page(
                        tiled(32, 16, samples, Tag.DESCRIPTION, description.apply("Reduced")),
                        tiles(2, samples))));
    for (Source level : List.of(image, image.reductions().getFirst())) {
      Block voxels = Voxels.readAll(level);
      assertThat(voxels.valueAt(new Coords(0, samples - 1, 0, 15, 15))).isEqualTo(expected);
      assertThat(voxels.valueAt(new Coords(0, 0, 0, 15, 16))).isEqualTo(7);
      SourceContract.check(level, voxels);
    }
  }

  @Test
  void aPhilipsSlideTakesItsSizeAndLevelsFromItsXml() throws IOException {
    byte[] label =
        Pictures.encode(
            Pictures.waves(new BufferedImage(9, 8, BufferedImage.TYPE_3BYTE_BGR)), "jpeg", _ -> {});
    Path file = save(VendorFiles.philips(label));
    Source image = TestInputs.image(file);
    assertThat(image.info().calibration().y().step()).isCloseTo(0.251, within(1e-9));
    assertThat(image.info().calibration().x().step()).isCloseTo(0.243, within(1e-9));
    assertThat(image.reductions())
        .extracting(level -> level.info().shape())
        .containsExactly(new Coords(1, 3, 1, 8, 24), new Coords(1, 3, 1, 4, 12));
    Block half = Voxels.readAll(image.reductions().getFirst());
    assertThat(List.of(half.valueAt(Coords.ZEROS), half.valueAt(new Coords(0, 2, 0, 7, 23))))
        .containsExactly(255.0, 7.0);
    assertThat(image.info().toString()).doesNotContain(PATIENT);
    SourceContract.check(
        TestInputs.open(file, "--keep-private").sources().get(1), Pictures.decode(label));
  }

  @Test
  void aPhilipsSlideThatStartsAtACoarserLevelHasThatLevelsSize() throws IOException {
    Path file = save(VendorFiles.philips(new byte[0], "0.0005", "0.001", "0.002"));
    assertThat(TestInputs.image(file).info().calibration().x().step()).isCloseTo(0.5, within(1e-9));
  }

  @Test
  void aSlideKeepsItsProfileAndMagnificationButItsTextAndLabelOnlyOnRequest() throws IOException {
    byte[] profile = {1, 2, 3, 4, 5, 0, 0};
    Path file =
        save(
            new TiffBuilder()
                .page(
                    tiled(64, 32, 3, Tag.DESCRIPTION, APERIO, Tag.ICC_PROFILE, profile),
                    tiles(8, 3))
                .page(tags(2, 1, 8, Tag.DESCRIPTION, APERIO), new byte[2])
                .page(
                    tags(3, 3, 8, Tag.DESCRIPTION, "Aperio Image Library\nlabel 3x3"),
                    new byte[9]));
    ImageInfo info = TestInputs.image(file).info();
    assertThat(info.metadata().colourProfile()).contains(ColourProfile.of(profile));
    assertThat(info.metadata().optics().get(Optics.Quantity.MAGNIFICATION)).isEqualTo(20);
    assertThat(info.toString()).doesNotContain(PATIENT);
    List<Source> all = TestInputs.open(file, "--keep-private").sources();
    assertThat(all)
        .extracting(image -> image.info().name())
        .containsExactly("slide", "thumbnail", "label");
    assertThat(all.getFirst().info().metadata().vendor()).containsEntry("ImageDescription", APERIO);
  }

  @Test
  void aProfilePastTheEndIsNotedAndLeftOut() throws IOException {
    Path file =
        save(
            new TiffBuilder()
                .page(tags(1, 1, 8, Tag.ICC_PROFILE, new TagValues(7, 500, 9999)), new byte[1]));
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("ICC profile");
  }
}
