package org.ziggurat.convert.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.ClusterAccess;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.convert.JobRunner;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.Experiment;
import org.ziggurat.testing.FileServer;
import org.ziggurat.testing.Outputs;

/** An output comes from one state of one source, and holds all of it. */
class SourceChangeTest {
  private static final FileTime DATE = FileTime.fromMillis(1_700_000_000_000L);

  @TempDir Path folder;
  private Path output;

  @BeforeEach
  void nameOutput() {
    output = folder.resolve("out.zarr");
  }

  private void assertNoticed(Path input, Outputs.Step change) {
    assertThatThrownBy(() -> Outputs.convertWhile(input, output, Outputs.at(0, change)))
        .hasMessageContaining("changed while it was being read");
    assertThat(output).doesNotExist();
  }

  private Path save(String name, long seed) {
    Path store = folder.resolve(name);
    Outputs.write(
        Outputs.dataset(Experiment.image("cells", seed)),
        store,
        name.endsWith(".n5") ? "--format=n5" : "--format=ome-zarr-0.4",
        "--compression=none");
    return store;
  }

  @ParameterizedTest
  @CsvSource({"a.zarr, 0/0/1/0/0/0", "a.n5, c1/s0/0/0/0"})
  void aChunkThatIsRewrittenDuringTheRunIsNoticedWhateverItsDate(String name, String key)
      throws IOException {
    Path input = save(name, 1);
    Path other = save("other" + name, 2);
    Files.setLastModifiedTime(input.resolve(key), DATE);
    assertNoticed(
        input,
        _ -> {
          Files.write(input.resolve(key), Files.readAllBytes(other.resolve(key)));
          Files.setLastModifiedTime(input.resolve(key), DATE);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.zarr", "a.zarr/0/0/1"})
  void chunksThatAreAwayForAWhileAreNotBackground(String away) throws IOException {
    Path input = save("a.zarr", 1);
    try (Conversion conversion =
        Conversion.prepare(Job.of(input, output).with(Options.THREADS, 1))) {
      JobRunner runner = ClusterAccess.runnerOf(conversion);
      runner.job().source().stamp(new JobControl());
      Files.move(folder.resolve(away), folder.resolve("aside"));
      Files.createDirectories(input.resolve("0"));
      assertThatThrownBy(conversion::run).hasMessageContaining("has gone since");
    }
  }

  @Test
  void resumingNoticesACorrectedByteOrderAndADamagedOutput() throws IOException {
    Path input = save("a.zarr", 1);
    Outputs.convert(input, output);
    Folders.delete(output.resolve("0/c/0/1"));
    assertThatThrownBy(() -> Outputs.convert(input, output, "--resume"))
        .hasMessageContaining("damaged");
    Outputs.convert(input, output, "--resume", "--overwrite");
    Outputs.verify(input, output);
    Outputs.edit(input.resolve("0/.zarray"), "<u2", ">u2");
    assertThatThrownBy(() -> Outputs.convert(input, output, "--resume"))
        .hasMessageContaining("has changed since");
  }

  @Test
  void aChunkThatArrivesDuringTheRunIsNoticed() throws IOException {
    Path chunk = save("a.zarr", 1).resolve("0/0/0/0/0/0");
    Path aside = Files.move(chunk, folder.resolve("aside"));
    assertNoticed(folder.resolve("a.zarr"), _ -> Files.move(aside, chunk));
  }

  @ParameterizedTest
  @CsvSource({"4, 2", "5, 1"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "An open file cannot be replaced")
  void slicesThatAreRewrittenDuringTheRunAreNoticed(int count, long seed) throws IOException {
    Path input = Experiment.slices(folder.resolve("a"), 4, 1);
    assertNoticed(input, _ -> Experiment.slices(input, count, seed));
  }

  @Test
  void aSliceThatArrivesAfterOpeningIsNoticed() throws IOException {
    Path input = Experiment.slices(folder.resolve("a"), 4, 1);
    try (Conversion conversion = Conversion.prepare(Job.of(input, output))) {
      Files.copy(input.resolve("z3.tif"), input.resolve("z4.tif"));
      assertThatThrownBy(conversion::run).hasMessageContaining("changed while");
    }
  }

  @Test
  void aChunkOnAWebServerThatIsRewrittenAfterItWasReadIsNoticed() throws IOException {
    Path chunk = save("a.zarr", 1).resolve("0/0/0/0/0/0");
    try (FileServer server = new FileServer(folder);
        Conversion conversion =
            Conversion.prepare(
                new Job(server.url("a.zarr"), output.toString(), Outputs.settings()))) {
      AtomicBoolean isChanged = new AtomicBoolean();
      Outputs.Step change = _ -> Outputs.edit(chunk, "(?s)....", "mine");
      conversion.onChunk(
          (_, _, box) -> {
            if (box.min().c() == 0 && !isChanged.getAndSet(true)) {
              Outputs.at(0, change).accept(conversion, 0);
            }
          });
      assertThatThrownBy(conversion::run).hasMessageContaining("changed while");
    }
  }

  @Test
  void whatIsNotReadMayChange() throws IOException {
    Path input = save("a.zarr", 1);
    Outputs.convert(input, output, "--channels=0");
    Outputs.plant(input.resolve("0/copy.log"));
    Files.delete(input.resolve("0/0/1/0/0/0"));
    assertThat(Outputs.convert(input, output, "--channels=0", "--resume").bytesWritten()).isZero();
  }

  @Test
  void aLogBesideTheSlicesDoesNotForfeitTheWork() throws IOException {
    Path input = Experiment.slices(folder.resolve("a"), 4, 1);
    Outputs.convertWhile(
        input, output, Outputs.at(0, _ -> Outputs.plant(input.resolve("run.log"))));
    Outputs.plant(input.resolve("slurm-1234.out"));
    assertThat(Outputs.convert(input, output, "--resume").bytesWritten()).isZero();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void resumingNoticesAChangeBehindLinkedFolders() throws IOException {
    Path input = Files.createDirectory(folder.resolve("a"));
    for (int channel = 0; channel < 2; channel++) {
      Path real = Experiment.slices(folder.resolve("disk/ch" + channel), 3, channel);
      Files.createSymbolicLink(input.resolve("ch" + channel), real);
    }
    Outputs.convert(input, output);
    Experiment.slices(folder.resolve("disk/ch1"), 3, 9);
    assertThatThrownBy(() -> Outputs.convert(input, output, "--resume"))
        .hasMessageContaining("has changed since");
  }

  @Test
  void resumingTellsFilesOfOneNameSizeAndDateApart() throws IOException {
    Path first = Experiment.four(folder.resolve("A1/well.tif"), 1);
    Path second =
        Files.copy(first, Files.createDirectory(folder.resolve("B1")).resolve("well.tif"));
    Outputs.edit(second, "(?s)(?<=^.{3000})....", "mine");
    Files.setLastModifiedTime(first, DATE);
    Files.setLastModifiedTime(second, DATE);
    Outputs.cancelAt(5, first, output);
    assertThatThrownBy(() -> Outputs.convert(second, output, "--resume"))
        .hasMessageContaining("a different one");

    Files.move(first.getParent(), folder.resolve("remounted"));
    Outputs.convert(folder.resolve("remounted/well.tif"), output, "--resume");
    Outputs.convert(second, output, "--resume", "--overwrite");
    Outputs.verify(second, output);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"OME_TIFF", "HDF5", "OZX"})
  void resumingWritesLostAndCutFilesAgain(OutputFormat format) throws IOException {
    Path input = Experiment.four(folder.resolve("a.tif"), 1);
    output = folder.resolve("results/out" + format.ending());
    Outputs.cancelAt(
        format == OutputFormat.TIFF_SLICES ? 13 : 6, input, output, "--format=" + format);
    List<Path> chunks =
        Outputs.files(output.getParent()).stream()
            .filter(file -> !file.toString().contains(Folders.WORK))
            .toList();
    Files.delete(chunks.getFirst());
    Files.write(chunks.get(chunks.size() / 2), new byte[0]);

    Progress resumed = Outputs.convert(input, output, "--format=" + format, "--resume");

    assertThat(resumed.sourceBytesRead())
        .isLessThan(Outputs.convert(input, folder.resolve("whole.zarr")).sourceBytesRead());
    assertThat(Outputs.verify(input, output)).isEmpty();
  }

  @Test
  void chunksThatAreLostDuringTheRunFailIt() {
    Path input = Experiment.four(folder.resolve("a.tif"), 1);
    assertThatThrownBy(
            () ->
                Outputs.convertWhile(
                    input, output, Outputs.at(6, _ -> Folders.delete(output.resolve("0")))))
        .hasMessageContaining("were deleted or changed");
    Outputs.convert(input, output, "--resume");
    Outputs.verify(input, output);
  }
}
