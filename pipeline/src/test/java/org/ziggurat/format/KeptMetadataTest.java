package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.format.hdf5.write.Hdf5Driver;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.n5.write.N5Driver;
import org.ziggurat.format.slices.write.SlicesDriver;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.image.UserData;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.json.Json;

/** N5, HDF5 and slices give back all metadata, though their formats have a place for little. */
class KeptMetadataTest {
  private static final Coords SHAPE = new Coords(2, 2, 2, 4, 6);
  private static final Affine TURN =
      Affine.rotation(1, 2, 30).then(Affine.scaling(-1, 1, 1)).then(Affine.translation(1, 2, 3));

  @TempDir Path folder;

  private static ImageInfo rich(String name, Coords shape) {
    Calibration calibration =
        new Calibration(
            new Spacing(1.5, 7, true),
            Spacing.UNKNOWN,
            new Spacing(0.25, -3, true),
            Spacing.of(0.5));
    return ImageInfo.of(name, shape, VoxelType.UINT8)
        .withCalibration(calibration)
        .withChannels(
            (c, usual) ->
                usual
                    .withName(c == 0 ? "7" : " <µ>\u0001\uFFFE")
                    .withRgb(0x123456 + c)
                    .withDisplay(ChannelDisplay.USUAL.withRange(c, 99).withInverted(true))
                    .withOptics(Optics.NONE.with(Optics.Quantity.EMISSION_WAVELENGTH, 500 + c)))
        .withMetadata(
            metadata ->
                metadata
                    .optics(Optics.NONE.with(Optics.Quantity.MAGNIFICATION, 63))
                    .planes(planes(2))
                    .modulos(List.of(new Modulo(Axis.Z, "phase", "", "", List.of("0", "90"))))
                    .transforms(
                        List.of(new Transform("atlas", TURN), new Transform("b", TURN.inverse())))
                    .orientation(Map.of(Axis.X, "right-to-left"))
                    .colourProfile(ColourProfile.of(new byte[] {1, 2, 3}))
                    .rescale(new Rescale(2, -1024, "HU"))
                    .user(new UserData(Json.object("protocol", "clearing"))));
  }

  private static PlaneTable planes(int count) {
    PlaneTable.Builder planes = new PlaneTable.Builder();
    for (int z = 0; z < count; z++) {
      planes.add(0, 0, z);
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        planes.set(column, z + 0.5);
      }
    }
    return planes.build();
  }

  private Path write(String format, ImageInfo... images) {
    Path output = folder.resolve("out");
    Source[] sources =
        Stream.of(images)
            .map(info -> Outputs.source(info, Voxels.random(info.shape(), info.type(), 1)))
            .toArray(Source[]::new);
    Outputs.write(Outputs.dataset(sources), output, "--format=" + format);
    return output;
  }

  @ParameterizedTest
  @ValueSource(strings = {"n5", "bdv-n5", "hdf5", "tiff-slices"})
  void eachImageGetsItsOwnBack(String format) {
    ImageInfo[] images = {
      ImageInfo.of("plain", SHAPE, VoxelType.UINT8),
      rich("rich", SHAPE),
      ImageInfo.of("indexed", SHAPE.with(Axis.C, 1), VoxelType.UINT8).withPalette(List.of(1, 2, 3))
    };
    Path output = write(format, images);

    Dataset stored = TestInputs.open(output);

    assertThat(stored.sources())
        .zipSatisfy(
            List.of(images),
            (image, info) -> assertThat(image.info().withName(info.name())).isEqualTo(info));
    assertThat(stored.notes()).isEmpty();
    assertThat(Outputs.verify(output)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "n5,out/attributes.json",
    "bdv-n5,out.xml",
    "hdf5,out.xml",
    "tiff-slices,out/ziggurat_metadata.json"
  })
  void verifyingNoticesAChangeAndReadingSurvivesDamage(String format, String file)
      throws IOException {
    ImageInfo info = rich("out", SHAPE.with(Axis.T, 1));
    Path output = write(format, info);
    assertThat(TestInputs.image(output).info()).isEqualTo(info);

    Outputs.edit(folder.resolve(file), "-1024", "-1000");
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining(MetadataJson.KEY);

    Outputs.edit(folder.resolve(file), "-1000[.]0", "[]");
    assertThat(TestInputs.open(output).notes()).singleElement().asString().contains("left out");
  }

  @Test
  void theRegistrationsAloneGiveThePlace() throws IOException {
    ImageInfo info = rich("out", SHAPE).withCalibration(Calibration.micrometres(2, 0.25, 0.5));
    Path output = write("hdf5", info);

    // BigStitcher leaves the element out when it saves.
    Outputs.edit(folder.resolve("out.xml"), "<ziggurat_metadata.*", "");

    assertThat(TestInputs.image(output).info().toSpace().toList())
        .zipSatisfy(info.toSpace().toList(), (a, b) -> assertThat(a).isCloseTo(b, within(1e-12)));
  }

  @Test
  void aChangedRegistrationCountsAndIsNoticed() throws IOException {
    ImageInfo info =
        rich("out", Coords.zyx(2, 4, 6)).withCalibration(Calibration.micrometres(2, 0.25, 0.5));
    Path output = write("bdv-n5", info);

    Outputs.edit(folder.resolve("out.xml"), "<affine>[^<]*", "<affine>1 0 0 8 0 1 0 0 0 0 1 0");

    ImageInfo stored = TestInputs.image(output).info();
    assertThat(stored.toSpace())
        .isEqualTo(Affine.scaling(2, 0.25, 0.5).then(Affine.translation(0, 0, 8)));
    assertThat(stored.metadata().optics()).isEqualTo(info.metadata().optics());
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("ViewTransform.affine");
  }

  @Test
  void aSliceByItselfHasItsColoursRangeAndProfile() throws IOException {
    ImageInfo indexed =
        ImageInfo.of("a", Coords.zyx(1, 4, 6), VoxelType.UINT8).withPalette(List.of(0, 0x123456));
    Path output = write("tiff-slices", indexed, rich("b", SHAPE));

    BufferedImage picture = ImageIO.read(output.resolve("0_a/slice_z0000.tif").toFile());
    assertThat(picture.getColorModel().getRGB(1)).isEqualTo(0xFF123456);
    assertThat(
            Files.readString(
                output.resolve("1_b/slice_t0_c1_z0000.tif"), StandardCharsets.ISO_8859_1))
        .contains("min=1.0\nmax=99.0\n", "\u0073\u0087\7\0\3\0\0\0\1\2\3");
  }

  @Test
  void onlyWhatPassesTheLimitIsDropped() {
    ImageInfo many = rich("many", SHAPE).withMetadata(all -> all.planes(planes(100_000)));
    ImageInfo tooMany = many.withMetadata(all -> all.planes(planes(130_000)));

    for (OutputRules rules :
        List.of(
            new N5Driver(OutputFormat.N5, "a"),
            new N5Driver(OutputFormat.BDV_N5, "a"),
            new Hdf5Driver("a"),
            new SlicesDriver())) {
      assertThat(rules.drops(many)).isEmpty();
      assertThat(rules.drops(tooMany)).containsExactly(MetadataPart.PLANES);
    }
  }
}
