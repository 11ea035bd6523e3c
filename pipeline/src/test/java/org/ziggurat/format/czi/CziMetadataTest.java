package org.ziggurat.format.czi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ziggurat.format.czi.CziWriter.RAW;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.image.Block;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class CziMetadataTest {
  private static final Block PLANE = Voxels.random(Coords.zyx(1, 5, 9), VoxelType.UINT16, 1);

  @TempDir Path folder;

  private ImageInfo info(CziWriter writer, String... options) throws IOException {
    return TestInputs.image(writer.write(folder.resolve("a.czi")), options).info();
  }

  private static CziWriter described() {
    return new CziWriter().xml(CziSeeds.DESCRIBED);
  }

  @Test
  void channelsAndOpticsCarryOver() throws IOException {
    ImageInfo info = info(described().add(PLANE, RAW, "C=0").add(PLANE, RAW, "C=1"));
    assertThat(info.calibration()).isEqualTo(Calibration.micrometres(2, 0.25, 0.5));
    assertThat(info.channels()).extracting(Channel::name).containsExactly("DAPI", "GFP");
    assertThat(info.channels()).extracting(Channel::rgb).containsExactly(0x0000FF, 0x00FF33);
    assertThat(info.channels())
        .extracting(Channel::display)
        .containsExactly(
            ChannelDisplay.USUAL.withRange(0, 4096), ChannelDisplay.USUAL.withHidden(true));
    assertThat(info.channels().getFirst().optics().quantities())
        .containsEntry(Quantity.EMISSION_WAVELENGTH, 465.0)
        .containsEntry(Quantity.EMISSION_CUT_OUT, 490.0)
        .containsEntry(Quantity.EXPOSURE, 0.15);
    assertThat(info.channels().getFirst().optics().terms())
        .containsEntry(Term.BINNING, "2x2")
        .containsEntry(Term.DETECTOR_MODEL, "Axiocam");
    assertThat(info.metadata().optics().get(Quantity.NUMERICAL_APERTURE)).isEqualTo(1.4);
  }

  @Test
  void eachPlaneHasItsTimeAndThePositionOfItsFirstVoxel() throws IOException {
    CziWriter writer = described();
    for (int t = 0; t < 3; t++) {
      writer.tags(
          """
          <AcquisitionTime>2024-09-03T15:49:0%d.25Z</AcquisitionTime><FocusPosition>-000012.5</FocusPosition>
          <StageXPosition>+00010%d.0</StageXPosition><StageYPosition>50</StageYPosition>
          <RoiCenterOffsetX>-10</RoiCenterOffsetX>\
          """
              .formatted(2 * t, t));
      writer.add(PLANE, RAW, "X=700 T=" + t);
    }
    ImageInfo info = info(writer);
    assertThat(info.metadata().planes().stated(Column.TIME)).containsExactly(0.0, 2.0, 4.0);
    assertThat(info.metadata().planes().stated(Column.POSITION_X))
        .containsExactly(88.0, 89.0, 90.0);
    assertThat(info.calibration())
        .isEqualTo(
            new Calibration(
                Spacing.of(2),
                new Spacing(2, -12.5, true),
                new Spacing(0.25, 49.5, true),
                new Spacing(0.5, 88, true)));
  }

  @Test
  void withoutTagsTheSceneGivesThePositionAndTheStampsTheTimes() throws IOException {
    ImageInfo info =
        info(
            described().add(PLANE, RAW, "S=1 T=0").add(PLANE, RAW, "S=1 T=1").timeStamps(100, 130));
    assertThat(info.metadata().planes().stated(Column.TIME)).containsExactly(0.0, 30.0);
    assertThat(info.calibration().t()).isEqualTo(Spacing.of(30));
    assertThat(info.calibration().x().origin()).isEqualTo(898);
  }

  @Test
  void theVendorsXmlIsKeptOnlyOnRequest() throws IOException {
    assertThat(info(described().add(PLANE, RAW, "")).toString()).doesNotContain("Lovelace");
    assertThat(
            info(described().add(PLANE, RAW, ""), "--keep-private")
                .metadata()
                .vendor()
                .get("ImageDocument"))
        .contains("Lovelace");
  }

  @Test
  void malformedXmlCostsOnlyTheMetadata() throws IOException {
    Dataset dataset =
        TestInputs.open(
            new CziWriter().xml("<Scaling>").add(PLANE, RAW, "").write(folder.resolve("a.czi")));
    SourceContract.check(dataset.sources().getFirst(), PLANE);
    assertThat(dataset.sources().getFirst().info().calibration()).isEqualTo(Calibration.NONE);
    assertThat(dataset.notes()).singleElement().asString().contains("XML cannot be read");
  }
}
