package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.testing.Experiment;
import org.ziggurat.testing.Outputs;

/** A batch and its report never take the place of an input or an output. */
class BatchSafetyTest {
  @TempDir Path folder;
  private String printed = "";

  /** Paths are given relative to the folder. */
  private int convert(String... arguments) {
    Stream<String> words =
        Stream.of(arguments).map(word -> word.startsWith("--") ? word : folder + "/" + word);
    CliResult result =
        CliResult.of(Stream.concat(Stream.of("convert", "--no-sync"), words).toArray());
    printed = result.err();
    return result.status();
  }

  private void assertRefused(String named, String... arguments) throws IOException {
    Map<String, Long> before = Outputs.snapshot(folder);
    assertThat(convert(arguments)).isNotEqualTo(ExitStatus.DONE);
    assertThat(printed).contains(named);
    assertThat(Outputs.snapshot(folder)).isEqualTo(before);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void noJobReplacesTheInputOfAnotherThroughLinksEither() throws IOException {
    Experiment.one(folder.resolve("data/x.ome.zarr"), 1);
    Experiment.one(folder.resolve("data/x.tif"), 2);
    assertRefused(
        "would replace the input", "data/x.tif", "data/x.ome.zarr", "data", "--overwrite");
    Files.createSymbolicLink(folder.resolve("y.zarr"), folder.resolve("data/x.ome.zarr"));
    Files.createSymbolicLink(folder.resolve("results"), folder.resolve("data"));
    assertRefused("y.zarr of the same batch", "data/x.tif", "y.zarr", "results", "--overwrite");
  }

  @Test
  void noJobReplacesAFileThatAnotherInputLeadsTo() throws IOException {
    Experiment.one(folder.resolve("x.tif"), 1);
    assertThat(convert("x.tif", "data/x.h5")).isEqualTo(ExitStatus.DONE);
    assertRefused(
        "would replace the input", "x.tif", "data/x.xml", "data", "--format=hdf5", "--overwrite");
  }

  @Test
  void noOutputGoesInsideAnotherJobsInput() throws IOException {
    Experiment.one(folder.resolve("x.tif"), 1);
    Experiment.slices(folder.resolve("stack"), 3, 1);
    assertRefused("lies inside the input", "x.tif", "stack", "stack/results");
  }

  @ParameterizedTest
  @ValueSource(strings = {"c.zarr", "c.n5", "c.slices", "stack"})
  void theLastOfSeveralImagesIsNotTakenForTheFolder(String last) throws IOException {
    for (String name : List.of("a.tif", "b.tif", "c.zarr", "c.n5", "c.slices")) {
      Experiment.one(folder.resolve(name), 1);
    }
    Experiment.slices(folder.resolve("stack"), 3, 1);
    assertRefused("is an image", "a.tif", "b.tif", last);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ome-tiff", "tiff-slices"})
  void aFolderOfEarlierOutputsTakesMore(String format) {
    for (int number = 1; number <= 4; number++) {
      Experiment.one(folder.resolve("a" + number + ".tif"), number);
    }
    assertThat(convert("a1.tif", "a2.tif", "results", "--format=" + format)).isZero();
    assertThat(convert("a3.tif", "a4.tif", "results", "--format=" + format)).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "out.ome.tif, out.ome.tif",
    "out.h5, out.xml",
    "out.tif, link",
    "a.zarr, a.zarr.partial"
  })
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void theReportNeverTakesThePlaceOfTheOutput(String output, String report) throws IOException {
    Experiment.one(folder.resolve("a.tif"), 1);
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve(output));
    assertRefused("--report", "a.tif", output, "--report=" + folder.resolve(report));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aGlobDoesNotSkipANameThatIsNotUtf8() throws IOException, InterruptedException {
    Experiment.one(folder.resolve("in/a.tif"), 1);
    Process copy =
        new ProcessBuilder("sh", "-c", "cp a.tif \"$(printf '5\\265m.tif')\"")
            .directory(folder.resolve("in").toFile())
            .start();
    assertThat(copy.waitFor()).isZero();
    assertRefused("character set", "in/*.tif", "out");
  }
}
