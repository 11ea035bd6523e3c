package org.ziggurat.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Voxels;

/** The promises that every output format keeps. */
class OutputContractTest {
  private static final Coords SMALL = new Coords(1, 2, 3, 40, 50);

  /** Four tasks of 16 MiB. */
  private static final Coords LARGE = new Coords(1, 4, 8, 1024, 1024);

  @TempDir static Path inputs;
  @TempDir Path folder;

  private static Path first;
  private static Path second;
  private static Path large;

  @BeforeAll
  static void saveInputs() {
    first =
        Outputs.save(
            Outputs.random("image", SMALL, VoxelType.UINT16, 1), inputs.resolve("first.zarr"));
    second =
        Outputs.save(
            Outputs.random("image", SMALL, VoxelType.UINT16, 2), inputs.resolve("second.zarr"));
    large =
        Outputs.save(
            Outputs.random("image", LARGE, VoxelType.UINT16, 3), inputs.resolve("large.zarr"));
  }

  private Path output(OutputFormat format) {
    return folder.resolve("out" + format.ending());
  }

  private static String[] arguments(OutputFormat format, String... more) {
    return Stream.concat(Stream.of("--format=" + format, "--compression=none"), Stream.of(more))
        .toArray(String[]::new);
  }

  /** Stops a conversion of the large image in its third task. */
  private static void interrupt(Path output, String... arguments) {
    Settings settings = Outputs.settings(arguments).with(Options.THREADS, 1);
    try (Conversion conversion =
        Conversion.prepare(new Job(large.toString(), output.toString(), settings))) {
      conversion.onChunk(
          (_, _, box) -> {
            if (box.min().c() == 2) {
              conversion.cancel();
            }
          });
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void unfinishedOutputDoesNotOpenAndResumesWithinItsBudget(OutputFormat format)
      throws IOException {
    Path output = output(format);
    interrupt(output, arguments(format, "--memory=48m"));

    assertThatThrownBy(() -> Outputs.read(output)).isInstanceOf(ZigguratException.class);
    assertThat(SidecarXml.of(output)).doesNotExist();
    assertThatThrownBy(() -> Outputs.convert(large, output, arguments(format)))
        .hasMessageContaining("--resume");

    Progress resumed =
        Outputs.convert(large, output, arguments(format, "--memory=48m", "--resume"));

    assertThat(resumed.sourceBytesRead()).isLessThan(LARGE.volume() * 2);
    assertThat(resumed.peakMemoryBytes()).isLessThanOrEqualTo(48 << 20);
    Outputs.verify(large, output);
    assertThat(Folders.list(folder)).isSubsetOf(output, SidecarXml.of(output));
    assertThat(Outputs.convert(large, output, arguments(format, "--resume")).bytesWritten())
        .isZero();
  }

  @ParameterizedTest
  @EnumSource
  void earlierOutputStaysWholeUntilItsReplacementIs(OutputFormat format) throws IOException {
    Path output = output(format);
    Outputs.convert(first, output, arguments(format));
    assertThatThrownBy(() -> Outputs.convert(second, output, arguments(format)))
        .hasMessageContaining("--overwrite");

    interrupt(output, arguments(format, "--overwrite"));
    Outputs.verify(first, output);

    Outputs.convert(second, output, arguments(format, "--overwrite"));
    Outputs.verify(second, output);
    assertThat(Folders.list(folder)).isSubsetOf(output, SidecarXml.of(output));
  }

  @ParameterizedTest
  @EnumSource
  void neverReplacesItsOwnInput(OutputFormat format) throws IOException {
    Path output = output(format);
    Outputs.convert(first, output, arguments(format, "--levels=1"));
    Map<String, Long> before = Outputs.snapshot(folder);

    assertThatThrownBy(() -> Outputs.convert(output, output, arguments(format, "--overwrite")))
        .hasMessageContaining("never replaced");

    assertThat(Outputs.snapshot(folder)).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource
  void neverReplacesSomeoneElsesTiff(OutputFormat format) throws IOException {
    Path slices = folder.resolve("slices");
    Outputs.convert(first, slices, "--format=tiff-slices");
    Files.copy(slices.resolve("slice_c0_z0000.tif"), output(format));
    Map<String, Long> before = Outputs.snapshot(folder);

    assertThatThrownBy(
            () -> Outputs.convert(second, output(format), arguments(format, "--overwrite")))
        .hasMessageContaining("never replaces");

    assertThat(Outputs.snapshot(folder)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"N5,c0/mine", "BDV_N5,setup0/mine", "TIFF_SLICES,mine.tif"})
  void neverReplacesAnOutputThatWasAddedTo(OutputFormat format, String added) throws IOException {
    Outputs.convert(first, output(format), arguments(format));
    Files.writeString(output(format).resolve(added), "mine");

    assertThatThrownBy(
            () -> Outputs.convert(second, output(format), arguments(format, "--overwrite")))
        .hasMessageContaining("never replaces");
  }

  @ParameterizedTest
  @EnumSource(names = {"BDV_N5", "HDF5"})
  void neverReplacesXmlThatAnotherProgramSaved(OutputFormat format) throws IOException {
    Outputs.convert(first, output(format), arguments(format));
    Path xml = folder.resolve("out.xml");
    Files.writeString(xml, Files.readString(xml).replaceAll("<!--.*-->", ""));

    assertThatThrownBy(
            () -> Outputs.convert(second, output(format), arguments(format, "--overwrite")))
        .hasMessageContaining("out.xml");

    Outputs.verify(first, output(format));
  }

  @Test
  void fileThatAppearsDuringTheConversionIsKept() throws IOException {
    Path output = folder.resolve("out.tif");
    try (Conversion conversion = Conversion.prepare(Job.of(first, output))) {
      conversion.onChunk(
          (_, _, _) -> {
            try {
              Files.writeString(output, "mine");
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      assertThatThrownBy(conversion::run).hasMessageContaining("never replaces");
    }
    assertThat(output).hasContent("mine");

    Files.delete(output);
    Outputs.convert(first, output, "--resume");
    Outputs.verify(first, output);
  }

  @ParameterizedTest
  @EnumSource(names = {"OME_TIFF", "HDF5", "OZX"})
  void unfinishedFileThatLostChunksIsNotResumed(OutputFormat format) throws IOException {
    Path output = output(format);
    interrupt(output, arguments(format));
    Files.write(
        folder.resolve(output.getFileName() + ".partial").resolve(OutputDriver.FILE_KEY),
        new byte[100]);

    assertThatThrownBy(() -> Outputs.convert(large, output, arguments(format, "--resume")))
        .hasMessageContaining("lost some of its chunks");

    assertThat(output).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource
  void verificationFindsAFlippedBitAndAnotherSource(OutputFormat format) throws IOException {
    Path output = output(format);
    Outputs.convert(first, output, arguments(format));
    Outputs.verify(output);
    assertThatThrownBy(() -> Outputs.verify(second, output)).isInstanceOf(ZigguratException.class);

    Path file =
        Collections.max(
            Outputs.files(output).stream()
                .filter(each -> !each.toString().endsWith(".json"))
                .toList(),
            Comparator.comparingLong(each -> each.toFile().length()));
    byte[] bytes = Files.readAllBytes(file);
    // An archive starts with its metadata.
    bytes[format == OutputFormat.OZX ? bytes.length - 12_000 : 2100] ^= 1;
    Files.write(file, bytes);

    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("chunk 0/");
    assertThatThrownBy(() -> Outputs.verify(first, output)).hasMessageContaining("chunk 0/");
  }

  @ParameterizedTest
  @EnumSource
  void severalImagesAndTheirMasksAreAllKeptWhateverTheirNames(OutputFormat format)
      throws IOException {
    List<Series> series = new ArrayList<>();
    for (int i = 0; i < 11; i++) {
      Source mask = Outputs.random("../m", Coords.zyx(1, 20, 30), VoxelType.UINT8, 100 + i);
      Source labels =
          Outputs.source(mask.info().withKind(ImageInfo.Kind.LABELS), Voxels.readAll(mask));
      series.add(
          new Series(
              Outputs.random("../x<&>", Coords.zyx(1, 20, 30), VoxelType.UINT8, i),
              i == 3 ? List.of(labels) : List.of()));
    }
    Path output = output(format);

    Outputs.write(Dataset.of("Memory", series, List.of()), output, arguments(format));

    Outputs.verify(output);
    assertThat(Folders.list(folder)).isSubsetOf(output, SidecarXml.of(output));
  }
}
