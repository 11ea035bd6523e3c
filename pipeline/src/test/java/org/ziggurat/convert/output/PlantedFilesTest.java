package org.ziggurat.convert.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.Folders;
import org.ziggurat.testing.Experiment;
import org.ziggurat.testing.Outputs;

/**
 * Plants files in, beside and around an output, between and during random runs. Whatever the runs
 * do, each planted file stays as it is, and a run that succeeds has left a whole output.
 */
class PlantedFilesTest {
  private static final int STEPS = 14;
  private static final int SEEDS = Integer.getInteger("planted.seeds", 3);

  /** Most look like Ziggurat's own, and none is among the files that these inputs give. */
  private static final List<String> NAMES =
      List.of(
          "notes.txt", "77", "s9/0/0/0", "labels/mine/zarr.json", "slice_z0099.tif", "9.partial");

  @TempDir static Path inputs;
  @TempDir Path folder;
  private final Map<Path, String> planted = new HashMap<>();
  private final List<String> history = new ArrayList<>();
  private Random random;
  private Path output;

  @BeforeAll
  static void saveInputs() {
    Experiment.four(inputs.resolve("0.tif"), 0);
    Experiment.four(inputs.resolve("1.tif"), 1);
  }

  static Stream<Arguments> cases() {
    return Stream.of(OutputFormat.values())
        .flatMap(format -> IntStream.range(0, SEEDS).mapToObj(seed -> Arguments.of(format, seed)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyPlantedFileStaysUnchanged(OutputFormat format, int seed) throws IOException {
    random = new Random(seed * 31L + format.ordinal());
    output = Files.createDirectory(folder.resolve("results")).resolve("out" + format.ending());
    for (int step = 0; step < STEPS; step++) {
      switch (random.nextInt(5)) {
        case 0 -> plant();
        case 1, 2 -> takePlantedAway();
        default -> history.add("wait");
      }
      run(format);
      for (Map.Entry<Path, String> file : planted.entrySet()) {
        assertThat(file.getKey()).as("after %s", history).hasContent(file.getValue());
      }
    }
  }

  private void run(OutputFormat format) throws IOException {
    Path input = inputs.resolve(random.nextInt(4) / 3 + ".tif");
    List<String> arguments = new ArrayList<>(List.of("--format=" + format));
    arguments.addAll(
        Stream.of("--overwrite", "--resume").filter(_ -> random.nextInt(3) > 0).toList());
    String event =
        List.of("finish", "plant", "cancel", "plant and cancel", "kill").get(random.nextInt(5));
    history.add(input.getFileName() + " " + arguments + ": " + event);
    Path killed = folder.resolve("killed");
    Outputs.Step step =
        conversion -> {
          if (event.contains("plant")) {
            plant();
          }
          if (event.equals("kill")) {
            Outputs.copy(output.getParent(), killed);
          }
          if (event.matches(".*cancel|kill")) {
            conversion.cancel();
          }
        };
    try {
      Outputs.convertWhile(
          input, output, Outputs.at(random.nextInt(7), step), arguments.toArray(String[]::new));
    } catch (ZigguratException e) {
      history.add(e.getMessage());
      // A kill is the folder as it was at one moment, with no tidying up afterwards.
      if (Files.exists(killed)) {
        Folders.delete(output.getParent());
        Files.move(killed, output.getParent());
      }
      return;
    }
    Folders.delete(killed);

    assertThatCode(() -> Outputs.verify(input, output))
        .as("after %s", history)
        .doesNotThrowAnyException();
  }

  private void plant() throws IOException {
    List<Path> folders = new ArrayList<>(List.of(output.getParent()));
    for (String ending : List.of("", ".partial", ".replaced")) {
      addFolders(output.resolveSibling(output.getFileName() + ending), folders);
    }
    Path file =
        switch (random.nextInt(8)) {
          case 0 -> SidecarXml.of(output);
          case 1 -> output.resolveSibling(output.getFileName() + ".replaced/notes.txt");
          case 2 -> output.resolveSibling(output.getFileName() + ".partial/notes.txt");
          case 3 -> output.resolve("notes.txt");
          default ->
              folders
                  .get(random.nextInt(folders.size()))
                  .resolve(NAMES.get(random.nextInt(NAMES.size())));
        };
    try {
      Files.createDirectories(file.getParent());
      String text = "planted " + history.size();
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
      planted.put(file, text);
      history.add("plant " + file);
    } catch (FileSystemException _) {
      // That name is taken, or lies below a file.
    }
  }

  private static void addFolders(Path top, List<Path> folders) throws IOException {
    if (Files.isDirectory(top)) {
      folders.add(top);
      for (Path entry : new TreeSet<>(Folders.list(top))) {
        addFolders(entry, folders);
      }
    }
  }

  /** As a user does upon a refusal, so that the later runs get further. */
  private void takePlantedAway() throws IOException {
    history.add("take away");
    for (Path file : planted.keySet()) {
      Files.delete(file);
      for (Path at = file.getParent(); !at.equals(output.getParent()); at = at.getParent()) {
        Folders.deleteIfEmpty(at);
      }
    }
    planted.clear();
  }
}
