package org.ziggurat.convert.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.Experiment;
import org.ziggurat.testing.Outputs;

/** Ziggurat deletes and replaces only what it can show that it wrote. */
class OverwriteTest {
  @TempDir Path folder;
  private Path input;
  private Path output;

  @BeforeEach
  void saveInput() {
    input = Experiment.one(folder.resolve("a.tif"), 1);
    output = folder.resolve("out.zarr");
  }

  private void assertRefused(String named, String... arguments) throws IOException {
    Map<String, Long> before = Outputs.snapshot(folder);
    assertThatThrownBy(() -> Outputs.convert(input, output, arguments))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContaining(named);
    assertThat(Outputs.snapshot(folder)).isEqualTo(before);
  }

  @Test
  void anotherProgramsOmeZarrStays() throws IOException {
    Outputs.convert(input, output);
    Outputs.edit(output.resolve("zarr.json"), "\"ziggurat\"", "\"other\"");
    assertRefused("other than an earlier output", "--overwrite");
  }

  @ParameterizedTest
  @CsvSource({
    "out.zarr, labels/painted/zarr.json, labels",
    "out.zarr, tables/areas/zarr.json, tables",
    "out.zarr, 0/c/0/0/0/0/notes.txt, notes.txt",
    "out.zarr, 0/c/0/7/0/0/0, 7",
    "out.zarr, zarr.json.partial, zarr.json.partial",
    "out.n5, c2/s0/attributes.json, c2",
    "out.slices, slice_c0_z0002.tif, z0002",
    "out.sdata.zarr, images/cells/notes.txt, notes.txt"
  })
  void addedFilesAreNamedAndStay(String name, String added, String named) throws IOException {
    output = folder.resolve(name);
    Outputs.convert(input, output);
    Outputs.plant(output.resolve(added));
    assertRefused(named, "--overwrite");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void aLinkInAChunksPlaceIsNotOurs() throws IOException {
    Outputs.convert(input, output);
    Files.move(output.resolve("0"), folder.resolve("elsewhere"));
    Files.createSymbolicLink(output.resolve("0"), folder.resolve("elsewhere"));
    assertRefused("did not write", "--overwrite");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "out.zarr | zarr.json | \"ome\": | \"donor\": 7, $0 | attributes.donor",
        "out.n5 | c0/attributes.json | \"name\": | \"donor\": 7, $0 | donor",
        "out.h5 | ../out.xml | </SpimData> | <BoundingBoxes><Box>1</Box></BoundingBoxes>$0 |"
            + " Bounding",
        "out.tif | . | \\z | more pages | DataAfterTheXml"
      })
  void addedMetadataIsNamedAndStays(
      String name, String file, String regex, String replacement, String named) throws IOException {
    output = folder.resolve(name);
    Outputs.convert(input, output);
    Outputs.edit(output.resolve(file).normalize(), regex, replacement);
    assertRefused(named, "--overwrite");
    assertThat(Outputs.verify(output)).singleElement().asString().contains(named);
  }

  @Test
  void aMaskThatWasPaintedInStays() throws IOException {
    String labels = "--labels=cells=" + Experiment.mask(folder.resolve("mask.tif"), 1);
    Outputs.convert(input, output, labels, "--compression=none", "--shards=none");
    Outputs.convert(input, output, labels, "--compression=none", "--shards=none", "--overwrite");
    Outputs.edit(output.resolve("labels/cells/0/c/0/0/0/0/0"), "(?s)....", "mine");
    assertRefused("the mask cells", "--overwrite");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"DAPI | nuclei | channels.label", "\"omero\": | \"filters\": \"GFP\", $0 | filters"})
  void aCorrectionOrAnAttributeNamedLikeACodecStays(String regex, String replacement, String named)
      throws IOException {
    Outputs.convert(input, output, "--format=ome-zarr-0.4");
    Outputs.edit(output.resolve(".zattrs"), regex, replacement);
    assertRefused(named, "--overwrite");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.tif", "out.slices"})
  void anOutputThatArrivesMeanwhileIsReplacedOnlyOnRequest(String name) throws IOException {
    output = folder.resolve(name);
    Path other = Experiment.one(folder.resolve("other-" + name), 2);
    assertThatThrownBy(
            () ->
                Outputs.convertWhile(input, output, Outputs.at(0, _ -> Files.move(other, output))))
        .hasMessageContaining("was not there when");
    assertRefused("was not there when", "--resume");
    Outputs.convert(input, output, "--resume", "--overwrite");
    Outputs.verify(input, output);
  }

  @Test
  void xmlWithoutItsOutputIsReplacedOnlyIfUntouched() throws IOException {
    output = folder.resolve("out.h5");
    for (int run = 0; run < 2; run++) {
      Outputs.convert(input, output);
      Files.delete(output);
    }
    Outputs.edit(SidecarXml.of(output), "</SpimData>", "<Mine/>$0");
    assertRefused("out.xml");
  }

  @Test
  void theRemainsOfAWorkFolderAreClearedAway() throws IOException {
    Outputs.convert(input, output);
    Files.createDirectories(output.resolve(".ziggurat"));
    Files.createDirectories(folder.resolve("out.zarr.partial"));
    assertThat(Outputs.convert(input, output, "--resume").bytesWritten()).isZero();
    assertThat(Outputs.verify(input, output)).isEmpty();
    assertThat(Folders.list(folder)).containsOnly(input, output);
  }

  @Test
  void aDamagedOutputWithDesktopLitterIsReplaced() throws IOException {
    Outputs.convert(input, output);
    Files.delete(output.resolve("0/zarr.json"));
    Outputs.plant(output.resolve("0/.DS_Store"));
    Outputs.convert(input, output, "--overwrite");
    assertThat(Outputs.verify(input, output)).isEmpty();
    assertThat(Folders.list(folder)).containsOnly(input, output);
  }

  @Test
  void cancellingLeavesWhatWasPutThereMeanwhile() throws IOException {
    Outputs.Step meddle =
        conversion -> {
          Outputs.plant(output.resolve("notes.txt"));
          Outputs.convert(input, output.resolve("0"));
          conversion.cancel();
        };
    assertThatThrownBy(
            () -> Outputs.convertWhile(input, output, Outputs.at(0, meddle), "--format=n5"))
        .isInstanceOf(CancelledException.class);
    assertThat(Folders.list(output)).containsOnly(output.resolve("notes.txt"), output.resolve("0"));
    Outputs.verify(input, output.resolve("0"));
  }

  @Test
  void aRestartIsRefusedAndAResumeIsNot() throws IOException {
    input = Experiment.four(folder.resolve("four.tif"), 1);
    Outputs.cancelAt(5, input, output);
    Outputs.plant(output.resolve("notes.txt"));
    assertRefused("notes.txt", "--overwrite");
    Outputs.convert(input, output, "--resume");
    assertThat(Outputs.verify(input, output)).singleElement().asString().contains("notes.txt");
  }

  @Test
  void aFolderWithSomeoneElsesWorkFolderStays() throws IOException {
    Outputs.plant(output.resolve(".ziggurat/settings"));
    Outputs.plant(output.resolve("0/c/0/0/0/0/0"));
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContaining("settings");
    assertThat(output.resolve("0/c/0/0/0/0/0")).hasContent("The user's own.");
  }

  @ParameterizedTest
  @EnumSource
  @DisabledOnOs(OS.WINDOWS)
  void aReplacementKeepsThePermissionsAndRespectsProtection(OutputFormat format)
      throws IOException {
    output = folder.resolve("out" + format.ending());
    Outputs.convert(input, output, "--format=" + format);
    setPermissions("r-x------", "r--------");
    assertRefused("write-protected", "--format=" + format, "--overwrite");

    setPermissions("rwxrwx---", "rw-rw----");
    Outputs.convert(input, output, "--format=" + format, "--overwrite");
    Path replaced = output;
    try (Stream<Path> entries = Files.walk(replaced)) {
      for (Path entry : entries.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry)))
            .as(entry.toString())
            .isEqualTo(Files.isDirectory(entry) ? "rwxrwx---" : "rw-rw----");
      }
    }
  }

  private void setPermissions(String folders, String files) throws IOException {
    try (Stream<Path> entries = Files.walk(output)) {
      for (Path entry : entries.toList()) {
        Files.setPosixFilePermissions(
            entry, PosixFilePermissions.fromString(Files.isDirectory(entry) ? folders : files));
      }
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void anOutputInsideItsSourceIsRefusedThroughLinksToo() throws IOException {
    input = folder.resolve("a");
    for (int channel = 0; channel < 2; channel++) {
      Path real = Experiment.slices(folder.resolve("disk/ch" + channel), 3, channel);
      Files.createSymbolicLink(Files.createDirectories(input).resolve("ch" + channel), real);
    }
    for (String inside : List.of("a/out.slices", "disk/ch1/out.zarr")) {
      output = folder.resolve(inside);
      assertRefused("lies inside the input");
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void anOutputThatASliceLinksIntoStays() throws IOException {
    output = folder.resolve("out.slices");
    Outputs.convert(input, output);
    input = Files.createDirectory(folder.resolve("links"));
    for (int z = 0; z < 2; z++) {
      Files.createSymbolicLink(
          input.resolve("z" + z + ".tif"), output.resolve("slice_c0_z000" + z + ".tif"));
    }
    assertRefused("holds the input", "--overwrite");
  }

  /** Each case keeps a copy of the folder as a kill would leave it, before or after the rename. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theNextRunEndsAKilledSwap(boolean wasRenamed) throws IOException {
    Path second = Experiment.one(folder.resolve("b.tif"), 2);
    Path live = folder.resolve("live/out.n5");
    Outputs.convert(input, live, "--format=bdv-n5");
    Outputs.convert(second, folder.resolve("new/out.n5"), "--format=bdv-n5");
    OutputSwap.replace(
        live,
        FinishedOutput.at(StoragePath.of(live)).orElseThrow().inventory(),
        () -> {
          if (wasRenamed) {
            Files.move(folder.resolve("new/out.n5"), live);
            Files.move(folder.resolve("new/out.xml"), SidecarXml.of(live));
          }
          Outputs.copy(live.getParent(), folder.resolve("killed"));
        });
    output = folder.resolve("killed/out.n5");
    assertThat(folder.resolve("killed/out.n5.replaced")).exists();

    Path kept = wasRenamed ? second : input;
    assertThat(Outputs.convert(kept, output, "--format=bdv-n5", "--resume").bytesWritten())
        .isZero();
    assertThat(Folders.list(output.getParent())).containsOnly(output, SidecarXml.of(output));
    Outputs.verify(kept, output);
  }

  @Test
  void aLeaseOfAnotherMachineKeepsAConversionOutUntilItStandsStill() throws IOException {
    input = Experiment.four(folder.resolve("four.tif"), 1);
    Outputs.cancelAt(5, input, output);
    Path lease = output.resolve(".ziggurat/lease");
    System.setProperty("ziggurat.remote.timeoutMillis", "600");
    try {
      Files.writeString(lease, "ziggurat-lease-1 other elsewhere 1 0");
      try (ScheduledExecutorService holder = Executors.newSingleThreadScheduledExecutor()) {
        Outputs.Step beat = _ -> Files.writeString(lease, "1", StandardOpenOption.APPEND);
        holder.scheduleAtFixedRate(
            () -> Outputs.at(0, beat).accept(null, 0), 0, 10, TimeUnit.MILLISECONDS);
        assertThatThrownBy(() -> Outputs.convert(input, output, "--resume"))
            .hasMessageContaining("Another conversion");
      }
      Files.writeString(lease, "ziggurat-lease-1 other elsewhere 1 9");
      Outputs.convert(input, output, "--resume");
    } finally {
      System.clearProperty("ziggurat.remote.timeoutMillis");
    }
    assertThat(Outputs.verify(input, output)).isEmpty();
  }
}
