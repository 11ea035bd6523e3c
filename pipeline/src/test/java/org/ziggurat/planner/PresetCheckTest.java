package org.ziggurat.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Preset;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;
import org.ziggurat.testing.ZarrOracle;
import org.ziggurat.util.json.JsonValue;

/** What a preset writes opens in its program. */
class PresetCheckTest {
  private static final Coords SHAPE = new Coords(1, 2, 4, 8, 8);

  @TempDir Path folder;

  private final Source image = Outputs.random("cells", SHAPE, VoxelType.UINT16, 1);

  private static Plan plan(Dataset dataset, String arguments) {
    return Ziggurat.plan(dataset, Outputs.settings(arguments.split(" ", -1)));
  }

  private List<String> addresses(Dataset dataset, String name, String preset) {
    Path output = folder.resolve(name);
    Job job = new Job("memory", output.toString(), Outputs.settings("--preset=" + preset));
    try (Conversion conversion = Conversion.prepare(job, dataset)) {
      conversion.run();
      List<Path> paths =
          conversion.addressesToOpen().stream().map(each -> Path.of(each.text())).toList();
      paths.forEach(path -> assertThat(TestInputs.image(path).info().shape().x()).isEqualTo(8));
      return paths.stream()
          .map(path -> output.relativize(path).toString().replace('\\', '/'))
          .toList();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPresetAcceptsItsOwnChoices(Preset preset) {
    Plan plan = plan(Outputs.dataset(image), "--preset=" + preset);

    assertThat(preset.settings().get(Options.FORMAT)).contains(plan.format());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UINT16  | --preset=qupath --compression=zstd                   | zstd in ome-zarr-0.4
          UINT16  | --preset=qupath --compression=gzip                   | blosc-lz4
          UINT16  | --preset=qupath --compression=bzip2                  | choose --compression
          UINT16  | --preset=qupath --format=ome-zarr-0.5                | ome-zarr-0.4, ome-tiff
          INT64   | --preset=qupath                                      | int64 voxels of cells
          UINT64  | --preset=vizarr                                      | uint64
          UINT16  | --preset=vizarr --downsample-axes=xyz --levels=2     | --downsample-axes xy
          FLOAT64 | --preset=neuroglancer                                | float64
          UINT16  | --preset=neuroglancer --format=n5 --compression=bzip2 | bzip2 in n5
          UINT16  | --preset=imagej --compression=zstd                   | none, lzw, gzip
          FLOAT64 | --preset=imagej                                      | leave out --preset
          """)
  void whatTheProgramCannotOpenIsRefused(VoxelType type, String arguments, String words) {
    Dataset dataset = Outputs.dataset(Outputs.random("cells", SHAPE, type, 1));

    assertThatThrownBy(() -> plan(dataset, arguments))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining(words);
  }

  @Test
  void aMaskThatCannotBeShownIsOnlyNoted() {
    ImageInfo mask =
        ImageInfo.of("nuclei", SHAPE.with(Axis.C, 1), VoxelType.INT64)
            .withKind(ImageInfo.Kind.LABELS);
    Source labels = Outputs.source(mask, Voxels.zeros(mask.bounds(), mask.type()));
    Dataset dataset =
        Outputs.dataset(image).withSeries(List.of(new Series(image, List.of(labels))));

    assertThat(plan(dataset, "--preset=neuroglancer").notes())
        .contains("Neuroglancer cannot show masks of int64.");
  }

  @Test
  void quPathNeedsItsEnding() {
    assertThatThrownBy(() -> addresses(Outputs.dataset(image), "slide", "qupath"))
        .hasMessageContaining("end its name with .zarr");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void fijiIsToldItsVersion() {
    assertThat(Preset.FIJI.description()).contains("2.18");
    assertThat(plan(Outputs.dataset(image), "--preset=fiji").notes())
        .anyMatch(note -> note.contains("2.18"));
    assertThat(plan(Outputs.dataset(image), "--preset=fiji --format=ome-zarr-0.4").notes())
        .isEmpty();
  }

  @Test
  void aProgramThatOpensOneImageIsGivenEachAddress() {
    Dataset two = Outputs.dataset(image, image);
    Plate.Well well = new Plate.Well(0, 0, List.of(0, 1));
    Dataset plate =
        two.withPlate(Optional.of(new Plate("p", List.of("A"), List.of("1"), List.of(well))));

    assertThat(addresses(Outputs.dataset(image), "a.zarr", "vizarr")).isEmpty();
    assertThat(addresses(two, "b.zarr", "vizarr")).containsExactly("0", "1");
    assertThat(addresses(two, "c.zarr", "napari")).isEmpty();
    assertThat(addresses(plate, "d.zarr", "vizarr")).isEmpty();
    assertThat(addresses(plate, "e.zarr", "neuroglancer")).containsExactly("A/1/0", "A/1/1");
    assertThat(addresses(Outputs.dataset(image), "f.n5", "neuroglancer"))
        .containsExactly("c0", "c1");
    assertThat(plan(two, "--preset=neuroglancer").notes())
        .anyMatch(note -> note.endsWith("OUTPUT/0, OUTPUT/1."));
  }

  @Test
  void anN5ChannelHasItsScalesAndOnlyUnitsThatNeuroglancerKnows() {
    Path output = folder.resolve("a.n5");
    ImageInfo flat = image.info().withCalibration(Calibration.micrometres(Double.NaN, 0.5, 0.25));
    Source calibrated = Outputs.source(flat, Voxels.readAll(image));
    Outputs.write(Outputs.dataset(image, calibrated), output, "--levels=2", "--downsample-axes=xy");

    ZarrOracle files = ZarrOracle.of(output);
    JsonValue level = files.json("0_cells/c0/s0/attributes.json");
    assertThat(level.get("pixelResolution").get("unit").asText()).isEmpty();
    JsonValue channel = files.json("1_cells/c0/attributes.json");
    assertThat(channel.get("units").raw()).isEqualTo(List.of("um", "um", ""));
    assertThat(channel.get("resolution").raw()).isEqualTo(List.of(0.25, 0.5, 1.0));
    assertThat(channel.get("scales").raw()).isEqualTo(List.of(List.of(1, 1, 1), List.of(2, 2, 1)));
  }
}
