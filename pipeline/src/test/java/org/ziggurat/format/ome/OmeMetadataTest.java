package org.ziggurat.format.ome;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.format.tiff.OmeSamples;
import org.ziggurat.format.tiff.write.OmeTiffDriver;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

class OmeMetadataTest {
  @TempDir Path folder;

  private static ImageInfo info(Path file, String... options) {
    try (Dataset dataset = Ziggurat.open(file.toString(), Outputs.settings(options))) {
      return dataset.series().getFirst().image().info();
    }
  }

  private Path confocal() throws IOException {
    return OmeSamples.confocal(folder.resolve("biopsy.ome.tif"));
  }

  private static boolean namesThePatient(Path output) throws IOException {
    for (Path file : Outputs.files(output)) {
      if (Files.readString(file, ISO_8859_1).contains(OmeSamples.PATIENT)) {
        return true;
      }
    }
    return false;
  }

  @Test
  void opticsFollowTheirReferencesAndComeInFixedUnits() throws IOException {
    ImageInfo info = info(confocal());
    assertThat(info.metadata().optics())
        .isEqualTo(
            new Optics(
                Map.of(
                    Quantity.MAGNIFICATION, 63.0,
                    Quantity.NUMERICAL_APERTURE, 1.4,
                    Quantity.WORKING_DISTANCE, 190.0,
                    Quantity.REFRACTIVE_INDEX, 1.518,
                    Quantity.TEMPERATURE, 37.0),
                Map.of(
                    Term.IMMERSION, "Oil",
                    Term.MICROSCOPE_MODEL, "LSM 980",
                    Term.MICROSCOPE_TYPE, "Inverted")));
    assertThat(info.channels().get(1).optics())
        .isEqualTo(
            new Optics(
                Map.of(
                    Quantity.EXCITATION_WAVELENGTH, 640.0,
                    Quantity.EMISSION_WAVELENGTH, 670.0,
                    Quantity.EMISSION_CUT_IN, 650.0,
                    Quantity.EMISSION_CUT_OUT, 720.0,
                    Quantity.PINHOLE_SIZE, 55.0,
                    Quantity.LIGHT_WAVELENGTH, 633.0,
                    Quantity.LIGHT_ATTENUATION, 0.25,
                    Quantity.DETECTOR_GAIN, 750.0,
                    Quantity.DETECTOR_OFFSET, 2.0),
                Map.of(
                    Term.DETECTOR_MODEL, "GaAsP", Term.DETECTOR_TYPE, "PMT", Term.BINNING, "2x2")));
  }

  @Test
  void planesGiveTheirFactsTheOriginAndTheTimeStep() throws IOException {
    ImageInfo info = info(confocal());
    PlaneTable planes = info.metadata().planes();
    assertThat(planes.size()).isEqualTo(12);
    assertThat(planes.plane(11)).isEqualTo(new Coords(2, 1, 1, 0, 0));
    assertThat(Column.ALL)
        .map(column -> planes.get(11, column))
        .containsExactly(67.0, 0.125, 42.0, -800.0, 1250.0);
    assertThat(info.calibration().t()).isEqualTo(Spacing.of(30));
    assertThat(info.calibration().x()).isEqualTo(new Spacing(0.5, 1250, true));
  }

  @Test
  void unevenTimesAndStageUnitsInventNoCalibration() throws IOException {
    String planes =
        Stream.of(0, 1, 2)
            .map(
                t ->
                    "<Plane TheT='%d' TheC='0' TheZ='0' DeltaT='%d' PositionX='9'/>"
                        .formatted(t, t * t))
            .collect(Collectors.joining());
    ImageInfo info =
        info(
            new OmeSamples.Parts(new Coords(3, 1, 1, 1, 1), "", "", "", planes, "")
                .save(folder.resolve("a.ome.tif")));
    assertThat(info.calibration().t()).isEqualTo(Spacing.UNKNOWN);
    assertThat(info.calibration().x().origin()).isZero();
    assertThat(info.metadata().planes().hasStageUnits()).isTrue();
    assertThat(info.metadata().planes().first(Column.POSITION_X)).isEqualTo(9);
  }

  @Test
  void transmittedLightIsGrey() throws IOException {
    assertThat(info(confocal()).channels()).map(Channel::rgb).containsExactly(0xFFFFFF, 0xFF00FF);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.ome.tif", "out.ome.zarr"})
  void factsReachTheOutputAndThePatientDoesNot(String name) throws IOException {
    Path input = confocal();
    Outputs.convert(input, folder.resolve(name));
    assertThat(info(folder.resolve(name)).metadata()).isEqualTo(info(input).metadata());
    assertThat(info(folder.resolve(name)).channels())
        .map(Channel::optics)
        .isEqualTo(info(input).channels().stream().map(Channel::optics).toList());
    assertThat(namesThePatient(folder.resolve(name))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {".ome.tif", ".ome.zarr"})
  void privateMetadataIsKeptOnlyWhileItIsAskedFor(String ending) throws IOException {
    Path kept = folder.resolve("kept" + ending);
    Outputs.convert(confocal(), kept, "--keep-private");
    assertThat(namesThePatient(kept)).isTrue();
    Outputs.convert(kept, folder.resolve("again" + ending), "--keep-private");
    assertThat(info(folder.resolve("again" + ending), "--keep-private").metadata().vendor())
        .isEqualTo(info(kept, "--keep-private").metadata().vendor());
    Outputs.convert(kept, folder.resolve("shared" + ending));
    assertThat(namesThePatient(folder.resolve("shared" + ending))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.ome.tif", "out.ome.zarr"})
  void aFoldedAxisKeepsItsBins(String name) throws IOException {
    Outputs.convert(OmeSamples.lifetime(folder.resolve("flim.ome.tif")), folder.resolve(name));
    assertThat(info(folder.resolve(name)).metadata().modulos())
        .containsExactly(
            new Modulo(Axis.T, "lifetime", "", "ps", List.of("0", "250", "500", "750")));
  }

  @Test
  void aRotationThatOthersWillNotApplyIsNamedInThePlanAndTheReceipt() throws IOException {
    Transform turn = new Transform("", Affine.rotation(1, 2, 30));
    ImageInfo info =
        ImageInfo.of("turned", Coords.zyx(1, 4, 6), VoxelType.UINT8)
            .withMetadata(metadata -> metadata.transforms(List.of(turn)));
    Path output = folder.resolve("out.ome.tif");
    Plan plan =
        Outputs.write(
            Outputs.dataset(Outputs.source(info, Voxels.zeros(info.bounds(), info.type()))),
            output);
    assertThat(plan.notes()).singleElement().asString().contains("affine transform");
    assertThat(
            Receipt.fromJson(new OmeTiffDriver().readReceipts(StoragePath.of(output)).getFirst())
                .notKept())
        .isEqualTo(plan.notes());
  }

  @Test
  void verifyFindsAChangedPlane() throws IOException {
    Path output = folder.resolve("out.ome.tif");
    Outputs.convert(confocal(), output);
    Outputs.edit(output, "DeltaT=\"67.0\"", "DeltaT=\"68.0\"");
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("Plane");
  }

  @Test
  void aPlateKeepsItsWellsNamesAndItsRounds() {
    Plate.Acquisition round =
        new Plate.Acquisition(
            0,
            "cycle 2",
            OptionalLong.of(1_700_000_000_000L),
            OptionalLong.empty(),
            Map.of(),
            List.of(1));
    Plate plate =
        new Plate(
            "screen",
            List.of("B"),
            List.of("03"),
            List.of(new Plate.Well(0, 0, List.of(0, 1))),
            List.of(round));
    Source field = Outputs.random("field", Coords.zyx(1, 4, 6), VoxelType.UINT8, 1);
    Path output = folder.resolve("plate.ome.tif");
    Outputs.write(Outputs.dataset(field, field).withPlate(Optional.of(plate)), output);
    try (Dataset stored = Ziggurat.open(output.toString())) {
      Plate back = stored.plate().orElseThrow();
      Plate.Well well = back.wells().getFirst();
      assertThat(back.rows().get(well.row()) + back.columns().get(well.column())).isEqualTo("B3");
      assertThat(back.acquisitions()).containsExactly(round);
    }
  }
}
