package org.ziggurat.convert.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Tables;
import org.ziggurat.convert.JobRequest;
import org.ziggurat.convert.JobRunner;
import org.ziggurat.convert.PreparedJob;
import org.ziggurat.convert.input.SourceWatch;
import org.ziggurat.error.CancelledException;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.image.Plate;
import org.ziggurat.image.VoxelType;
import org.ziggurat.planner.BudgetFitter;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Planner;
import org.ziggurat.planner.Resources;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.table.AnnData;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Specimens;
import org.ziggurat.testing.Voxels;
import org.ziggurat.util.json.JsonValue;

class MeasuringConversionTest {
  private static final Coords SHAPE = new Coords(1, 2, 3, 17, 21);
  private static final Block IMAGE = Voxels.random(SHAPE, VoxelType.UINT16, 1);
  private static final Block MASK = Specimens.mask(SHAPE, VoxelType.UINT32, 1_000_003, 2);

  @TempDir static Path inputs;
  private static Path input;

  @TempDir Path folder;

  @BeforeAll
  static void writeInput() {
    input = inputs.resolve("in.ome.zarr");
    Outputs.write(Specimens.dataset(Specimens.series(IMAGE, MASK)), input, "--levels=1");
  }

  private static void assertTableAt(Path path) {
    try (AnnData table = Tables.open(path.toString())) {
      Specimens.assertTable(table, IMAGE, MASK);
    }
  }

  private static JsonValue attributesOf(Path group) throws IOException {
    ZarrVersion zarr = Files.exists(group.resolve("zarr.json")) ? ZarrVersion.V3 : ZarrVersion.V2;
    return zarr.attributesIn(StoragePath.of(group));
  }

  @ParameterizedTest
  @CsvSource({
    "ome-zarr-0.5, tables/cells, X/c/0/0",
    "ome-zarr-0.4, tables/cells, X/0.0",
    "spatialdata, tables/cells_table, X/c/0/0"
  })
  void theTableIsPartOfTheOutputForVerifyingAndReplacing(String format, String key, String chunk)
      throws IOException {
    Path output = folder.resolve("out.zarr");
    String[] options = {"--measure", "--format=" + format, "--chunks=2,8,8", "--overwrite"};
    Progress plain = Outputs.convert(input, folder.resolve("plain.zarr"), options[1], options[2]);
    assertThat(Outputs.convert(input, output, options).sourceBytesRead())
        .isEqualTo(plain.sourceBytesRead());
    assertTableAt(output.resolve(key));
    assertThat(Outputs.verify(input, output)).isEmpty();

    Outputs.convert(input, output, options);
    assertThat(Outputs.verify(output)).isEmpty();
    assertThat(
            Outputs.convert(input, output, options[0], options[1], options[2], "--resume")
                .bytesWritten())
        .isZero();

    Path added = Outputs.plant(output.resolve(key).resolve("obs/cluster/zarr.json"));
    assertThatThrownBy(() -> Outputs.convert(input, output, options))
        .hasMessageContaining("cluster");
    Folders.delete(added.getParent());

    Files.writeString(output.resolve(key).resolve(chunk), "edited");
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("has changed");
    assertThatThrownBy(() -> Outputs.convert(input, output, options))
        .hasMessageContaining("never replaces");
  }

  @Test
  void aMeasuredTableJoinsThoseOfTheSourceAsNgioListsThem() throws IOException {
    Path first = folder.resolve("first.ome.zarr");
    Path second = folder.resolve("second.ome.zarr");
    Outputs.convert(input, first, "--measure");
    Outputs.convert(first, second, "--measure", "--verify");

    assertThat(attributesOf(second.resolve("tables")).get("tables").values())
        .isEqualTo(List.of("cells", "cells_2"));
    JsonValue attributes = attributesOf(second.resolve("tables/cells_2"));
    assertThat(attributes.get("type").asText()).isEqualTo("feature_table");
    assertThat(attributes.get("region").get("path").asText()).isEqualTo("../labels/cells");
    assertTableAt(second.resolve("tables/cells"));
    assertTableAt(second.resolve("tables/cells_2"));
  }

  @Test
  void aSpatialDataStoreIsMeasuredWithItsOwnLabels() {
    Path store = folder.resolve("first.sdata.zarr");
    Path again = folder.resolve("second.sdata.zarr");
    Outputs.convert(input, store, "--measure");
    Outputs.convert(store, again, "--measure", "--verify");

    assertTableAt(again.resolve("tables/cells_table_2"));
    assertThat(Outputs.verify(again)).isEmpty();
  }

  @Test
  void eachFieldOfAPlateGetsATableOfItsOwn() {
    Block empty = Voxels.zeros(MASK.box(), MASK.type());
    Plate plate =
        new Plate(
            "plate", List.of("B"), List.of("03"), List.of(new Plate.Well(0, 0, List.of(0, 1))));
    Dataset fields =
        Specimens.dataset(Specimens.series(IMAGE, empty), Specimens.series(IMAGE, MASK));
    Path output = folder.resolve("plate.ome.zarr");
    Outputs.write(fields.withPlate(Optional.of(plate)), output, "--measure");

    assertTableAt(output.resolve("B/03/1/tables/cells"));
    try (AnnData table = Tables.open(output.resolve("B/03/0/tables/cells").toString())) {
      assertThat(table.rowCount()).isZero();
    }
    assertThat(Outputs.verify(output)).isEmpty();
  }

  @Test
  void aFormatWithoutTablesIsRefused() {
    assertThatThrownBy(() -> Outputs.convert(input, folder.resolve("out.n5"), "--measure"))
        .hasMessageContaining("ziggurat measure");
  }

  /** The mask's two chunks come first, and then the image's four. Each time point is a task. */
  @ParameterizedTest
  @CsvSource({"2, none", "4, none", "4, lost", "4, damaged"})
  void resumingUsesWhatWasMeasuredUnlessItIsLostOrDamaged(int chunk, String fate)
      throws IOException {
    Path output = folder.resolve("out.zarr");
    Path unbroken = folder.resolve("unbroken.zarr");
    Coords shape = new Coords(2, 2, 1, 9, 11);
    Block image = Voxels.random(shape, VoxelType.UINT8, 3);
    Block mask = Specimens.mask(shape, VoxelType.UINT8, 1, 4);
    Dataset dataset = Specimens.dataset(Specimens.series(image, mask));
    run(dataset, unbroken, -1);
    assertThatThrownBy(() -> run(dataset, output, chunk)).isInstanceOf(CancelledException.class);
    Path measured = output.resolve(".ziggurat/measurements/1/0/0");
    if (fate.equals("lost")) {
      Files.delete(measured);
    } else if (fate.equals("damaged")) {
      Files.write(measured, new byte[(int) Files.size(measured)]);
      assertThatThrownBy(() -> run(dataset, output, -1)).hasMessageContaining("is damaged");
      return;
    }

    Progress resumed = run(dataset, output, -1);

    assertThat(resumed.sourceBytesRead()).isLessThan(resumed.sourceBytes());
    assertThat(Outputs.snapshot(output)).isEqualTo(Outputs.snapshot(unbroken));
    try (AnnData table = Tables.open(output.resolve("tables/cells").toString())) {
      Specimens.assertTable(table, image, mask);
    }
  }

  /** Converts in the smallest tasks, and cancels after a chunk unless its number is negative. */
  private static Progress run(Dataset dataset, Path output, int lastChunk) {
    Settings settings = Outputs.settings("--measure", "--resume", "--threads=1");
    ExecutionPlan usual = Planner.plan(dataset, settings, NgffDriver.V05);
    Resources small = new Resources(64 << 20, 1, 0, 1, 1, Long.MAX_VALUE, 0);
    List<ExecutionPlan.Part> parts =
        usual.parts().stream()
            .map(
                part ->
                    BudgetFitter.fit(part.pyramid(), part.source(), small, settings).orElseThrow())
            .toList();
    JobRequest request = new JobRequest(new Location("memory"), Location.of(output), settings);
    ExecutionPlan plan = new ExecutionPlan(usual.publicPlan(), parts);
    JobControl control = new JobControl();
    JobRunner runner =
        new JobRunner(
            new PreparedJob(request, SourceWatch.of(dataset), NgffDriver.V05, plan, false),
            control);
    AtomicInteger chunks = new AtomicInteger();
    runner.onChunk(
        (_, _, _) -> {
          if (chunks.getAndIncrement() == lastChunk) {
            control.cancel();
          }
        });
    return runner.run();
  }
}
