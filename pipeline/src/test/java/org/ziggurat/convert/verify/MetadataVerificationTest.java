package org.ziggurat.convert.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.TempFolder;
import org.ziggurat.testing.Experiment;
import org.ziggurat.testing.Outputs;

/** An output is whole only if all that was written is, its metadata included. */
class MetadataVerificationTest {
  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void saveInput() {
    input = Experiment.one(folder.resolve("a.tif"), 1);
  }

  private Path convert(OutputFormat format, String... more) {
    Path output = folder.resolve("out" + format.ending());
    Outputs.convert(
        input,
        output,
        Stream.concat(Stream.of("--format=" + format), Stream.of(more)).toArray(String[]::new));
    return output;
  }

  private void assertDamaged(Path output, String named) {
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContainingAll("is damaged", named);
    assertThatThrownBy(() -> Outputs.verify(input, output))
        .hasMessageContainingAll("is damaged", named);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "OME_ZARR_05 | zarr.json | 0\\.25 | 2.5 | scale",
        "OME_ZARR_05 | zarr.json | (?s)DAPI(.*?)EGFP | EGFP$1DAPI | channels.label",
        "OME_ZARR_05 | zarr.json | micrometer | millimeter | unit",
        "OME_ZARR_05 | 0/zarr.json | uint16 | int16 | data_type",
        "OME_ZARR_04 | .zattrs | (\"translation\": \\[ )0 | $15 | translation",
        "OME_ZARR_04 | 0/.zarray | <u2 | <i2 | dtype",
        "N5 | c1/s0/attributes.json | 0\\.25 | 2.5 | c1",
        "BDV_N5 | setup1/timepoint0/attributes.json | 0\\.25 | 2.5 | resolution",
        "BDV_N5 | ../out.xml | <size>0\\.25 | <size>2.5 | voxelSize",
        "HDF5 | ../out.xml | <affine>0\\.25 | <affine>2.5 | affine",
        "HDF5 | ../out.xml | out\\.h5 | other.h5 | other.h5",
        "HDF5 | . | (?s)\\x00\\x00\\xF0\\x3F(.{6}\\xF0\\x3F.{6})\\xF0\\x3F | \"\"@@$1@@ |"
            + " resolutions",
        "OME_TIFF | . | PhysicalSizeX=\"0\\.25 | PhysicalSizeX=\"2.50 | PhysicalSizeX",
        "OME_TIFF | . | DAPI | EGFP | Channel.Name",
        "TIFF_SLICES | ziggurat.json | 0\\.25 | 2.5 | step",
        "TIFF_SLICES | slice_c1_z0001.tif | unit=um | unit=mm | slice_c1_z0001.tif",
        "TIFF_SLICES | slice_c1_z0001.tif | spacing=2 | spacing=9 | slice_c1_z0001.tif",
        "OME_TIFF | . | (?s)(\\x28\\x01\\x03\\x00\\x01.{7})\\x03 | $1x | first directory",
        "SPATIALDATA | zarr.json | \"data_type\": \"uint16 | \"data_type\": \"int16 | data_type",
        "SPATIALDATA | images/cells/zarr.json | 0\\.25 | 2.5 | scale"
      })
  void changedMetadataIsDamage(
      OutputFormat format, String file, String regex, String replacement, String named)
      throws IOException {
    Path output = convert(format);
    assertThat(Outputs.verify(input, output)).isEmpty();
    Outputs.edit(output.resolve(file).normalize(), regex, replacement);
    assertDamaged(output, named);
  }

  @ParameterizedTest
  @CsvSource({
    "HDF5, ../out.xml",
    "BDV_N5, ../out.xml",
    "OME_ZARR_05, OME/METADATA.ome.xml",
    "OME_ZARR_04, 2/.zgroup",
    "N5, 3_field3/c1/attributes.json",
    "SPATIALDATA, images/zarr.json"
  })
  void missingMetadataIsDamage(OutputFormat format, String file) throws IOException {
    input = Experiment.four(folder.resolve("four.tif"), 1);
    Path output = convert(format);
    Path lost = output.resolve(file).normalize();
    Files.delete(lost);
    assertDamaged(output, lost + " is missing");
  }

  @Test
  void elementsFromSourcesOfOneNameAreToldApart() throws IOException {
    Path store = convert(OutputFormat.SPATIALDATA, "--element=one");
    Path namesake = Experiment.one(folder.resolve("other/a.tif"), 2);
    Outputs.convert(namesake, store, "--element=two", "--verify");
    Outputs.copy(store.resolve("images/one"), store.resolve("images/copy"));
    assertThat(Outputs.verify(input, store)).singleElement().asString().contains("another a.tif");
    Folders.delete(store.resolve("images/two"));
    assertThatThrownBy(() -> Outputs.verify(store)).hasMessageContaining("listed, but missing");
  }

  @Test
  void aChangeInOneOfManyImagesNamesIt() throws IOException {
    input = Experiment.four(folder.resolve("four.tif"), 1);
    Path output = convert(OutputFormat.OME_ZARR_05);
    Outputs.edit(output.resolve("2/zarr.json"), "0\\.25", "2.5");
    assertDamaged(output, output.resolve("2/zarr.json") + " has changed");
  }

  @Test
  void aSourceWhoseCalibrationWasCorrectedNoLongerMatches() throws IOException {
    Path output = convert(OutputFormat.OME_ZARR_05);
    Outputs.edit(input, "PhysicalSizeX=\"0\\.25", "PhysicalSizeX=\"2.50");
    assertThatThrownBy(() -> Outputs.verify(input, output)).hasMessageContaining("voxel size");
  }

  @Test
  void anotherSpellingIsNoChangeAndADisplayRangeIsOnlyMentioned() throws IOException {
    Path root = convert(OutputFormat.OME_ZARR_05).resolve("zarr.json");
    Files.writeString(root, Files.readString(root).replaceAll("\\.0(?=[, ])|\\n *", ""));
    assertThat(Outputs.verify(input, root.getParent())).isEmpty();
    Outputs.edit(root, "\"end\": [\\d.]+", "\"end\": 7");
    assertThat(Outputs.verify(input, root.getParent()))
        .singleElement()
        .asString()
        .contains("Display");
  }

  @Test
  void aRegistrationThatWasSavedIsOnlyMentioned() throws IOException {
    Path output = convert(OutputFormat.HDF5);
    Outputs.edit(
        SidecarXml.of(output),
        "<ViewTransform ",
        "<ViewTransform type=\"affine\"><Name>Stitching</Name>"
            + "<affine>1 0 0 5 0 1 0 0 0 0 1 0</affine></ViewTransform>$0");
    assertThat(Outputs.verify(input, output)).singleElement().asString().contains("ViewTransform");
  }

  @Test
  void addedLabelsAreOnlyMentioned() throws IOException {
    String labels = "--labels=cells=" + Experiment.mask(folder.resolve("mask.tif"), 1);
    Path output = convert(OutputFormat.OME_ZARR_05, labels);
    Path other = folder.resolve("other.zarr");
    Outputs.convert(input, other, "--labels=a=" + Experiment.mask(folder.resolve("a-mask.tif"), 2));
    Files.move(other.resolve("labels/a"), output.resolve("labels/a"));
    Outputs.edit(output.resolve("labels/zarr.json"), "\"cells\"", "\"a\", $0");

    for (List<String> notes :
        List.of(Outputs.verify(output), Outputs.verify(input, output, labels))) {
      assertThat(notes).singleElement().asString().contains(output.resolve("labels/a").toString());
    }
  }

  @Test
  void anOutputHoldsNoPathAndVerifiesWhereverItsMaskIs() throws IOException {
    Path mask = Experiment.mask(folder.resolve("patient-17/mask.tif"), 1);
    Path output = convert(OutputFormat.OME_ZARR_05, "--labels=cells=" + mask);
    for (Path file : Outputs.files(output)) {
      assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("patient-17");
    }
    Path moved = Files.move(mask, folder.resolve("mask.tif"));

    assertThat(Outputs.verify(input, output))
        .singleElement()
        .asString()
        .contains("--labels cells=");
    assertThat(Outputs.verify(input, output, "--labels=cells=" + moved)).isEmpty();
    Path other = Experiment.mask(folder.resolve("other.tif"), 2);
    assertThatThrownBy(() -> Outputs.verify(input, output, "--labels=cells=" + other))
        .hasMessageContaining("differs from its source");
    assertThatThrownBy(() -> Outputs.verify(input, output, "--labels=nuclei=" + moved))
        .hasMessageContaining("nuclei");
  }

  @Test
  void aBudgetTooSmallForVerifyingIsRefusedBeforeTheConversion() {
    input =
        Outputs.save(
            Outputs.random("a", Coords.zyx(32, 512, 512), VoxelType.UINT16, 1),
            folder.resolve("a.zarr"));
    Path output = folder.resolve("out.zarr");
    Outputs.convert(input, folder.resolve("fits.zarr"), "--chunks=32,256,256", "--memory=28m");
    Throwable refusal =
        catchThrowable(
            () ->
                Outputs.convert(input, output, "--chunks=32,256,256", "--memory=28m", "--verify"));
    assertThat(refusal).hasMessageContaining("--verify needs more memory");
    assertThat(output).doesNotExist();
    String enough = refusal.getMessage().replaceFirst(".*--memory (\\d+m).*", "$1");
    assertThat(
            Outputs.convert(input, output, "--chunks=32,256,256", "--memory=" + enough, "--verify")
                .outputBytesRead())
        .isPositive();
  }

  @Test
  void theNextVerificationDeletesAKilledOnesFolderAndNoOther() throws IOException {
    Path output = convert(OutputFormat.OME_ZARR_05);
    Path theirs = Outputs.plant(folder.resolve("ziggurat-verify-mine/spill"));
    TempFolder killed = TempFolder.forScratch(folder, "ziggurat-verify-");
    Outputs.plant(killed.path().resolve("spill"));
    killed.close();
    try (TempFolder running = TempFolder.forScratch(folder, "ziggurat-verify-")) {
      Outputs.verify(output);
      assertThat(running.path()).exists();
    }
    assertThat(killed.path()).doesNotExist();
    assertThat(theirs).exists();
  }

  @Test
  void aSpatialDataStoreOfManyElementsHasASmallRoot() throws IOException {
    Source[] images =
        IntStream.range(0, 1001)
            .mapToObj(i -> Outputs.random("image" + i, Coords.zyx(1, 2, 2), VoxelType.UINT8, i))
            .toArray(Source[]::new);
    Path output = folder.resolve("out.sdata.zarr");
    Outputs.write(Outputs.dataset(images), output, "--compression=none");
    assertThat(Files.size(output.resolve("zarr.json"))).isLessThan(1000);
    try (Dataset stored = Ziggurat.open(output.toString())) {
      assertThat(stored.series()).hasSize(images.length);
    }
  }
}
