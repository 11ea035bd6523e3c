package org.ziggurat.testing;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;

/** Converts images in memory, for the tests of the output formats. */
public final class Outputs {
  private Outputs() {}

  public static Settings settings(String... arguments) {
    return Settings.parse(List.of("--no-sync", "--threads=2"))
        .withAll(Settings.parse(List.of(arguments)));
  }

  public static Source random(String name, Coords shape, VoxelType type, long seed) {
    return source(ImageInfo.of(name, shape, type), Voxels.random(shape, type, seed));
  }

  public static Source source(ImageInfo info, Block voxels) {
    return new MemorySource(info, voxels, Coords.zyx(1, 1, info.shape().x()));
  }

  public static Dataset dataset(Source... images) {
    return Dataset.of("Memory", Stream.of(images).map(Series::of).toList(), List.of());
  }

  public static Plan write(Dataset dataset, Path output, String... arguments) {
    try (Conversion conversion =
        Conversion.prepare(new Job("memory", output.toString(), settings(arguments)), dataset)) {
      conversion.run();
      return conversion.plan();
    }
  }

  /** Saves an image as an input file. */
  public static Path save(Source image, Path zarr) {
    write(
        dataset(image),
        zarr,
        "--levels=1",
        "--compression=none",
        "--chunks=1,1024,1024",
        "--shards=none");
    return zarr;
  }

  public static Progress convert(Path input, Path output, String... arguments) {
    return Ziggurat.convert(new Job(input.toString(), output.toString(), settings(arguments)));
  }

  /** Verifies an output against its receipt, and returns the notes. */
  public static List<String> verify(Path output) {
    try (Verification check = Verification.againstReceipt(output.toString(), settings())) {
      check.run();
      return check.notes();
    }
  }

  /** Verifies an output against its source, and returns the notes. */
  public static List<String> verify(Path input, Path output, String... arguments) {
    try (Verification check =
        Verification.againstSource(input.toString(), output.toString(), settings(arguments))) {
      check.run();
      return check.notes();
    }
  }

  /** Converts on one thread, and runs an action after each chunk, with its number from 0. */
  public static void convertWhile(
      Path input, Path output, ObjIntConsumer<Conversion> action, String... arguments) {
    Settings settings = settings(arguments).with(Options.THREADS, 1);
    try (Conversion conversion =
        Conversion.prepare(new Job(input.toString(), output.toString(), settings))) {
      AtomicInteger chunks = new AtomicInteger();
      conversion.onChunk((_, _, _) -> action.accept(conversion, chunks.getAndIncrement()));
      conversion.run();
    }
  }

  /** Cancels a conversion after the chunk with this number. */
  public static void cancelAt(int chunk, Path input, Path output, String... arguments) {
    assertThatThrownBy(() -> convertWhile(input, output, at(chunk, Conversion::cancel), arguments))
        .isInstanceOf(CancelledException.class);
  }

  /** A step that may throw an {@link IOException}. */
  public interface Step {
    void run(Conversion conversion) throws IOException;
  }

  /** For {@link #convertWhile}: a step that follows the chunk with this number. */
  public static ObjIntConsumer<Conversion> at(int chunk, Step step) {
    return (conversion, number) -> {
      try {
        if (number == chunk) {
          step.run(conversion);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  /** Writes a text file, and any folders above it. */
  public static Path plant(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "The user's own.");
  }

  /** Replaces the first match of a regular expression in a file, which must have one. */
  public static void edit(Path file, String regex, String replacement) throws IOException {
    String text = Files.readString(file, StandardCharsets.ISO_8859_1);
    String edited = text.replaceFirst(regex, replacement);
    assertThat(edited.equals(text)).as("%s lacks %s", file, regex).isFalse();
    Files.writeString(file, edited, StandardCharsets.ISO_8859_1);
  }

  /** Copies a file or a folder, leaving out whatever is deleted meanwhile. */
  public static void copy(Path from, Path to) throws IOException {
    try {
      Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
      if (Files.isDirectory(to, NOFOLLOW_LINKS)) {
        for (Path entry : Folders.list(from)) {
          copy(entry, to.resolve(entry.getFileName()));
        }
      }
    } catch (NoSuchFileException _) {
      // A conversion that is under way has renamed it.
    }
  }

  /** The voxels of an output's first image. */
  public static Block read(Path output) {
    try (Dataset dataset = Ziggurat.open(output.toString())) {
      return Voxels.readAll(dataset.series().getFirst().image());
    }
  }

  /** The CRC-32C of every file below a folder, by its path there. */
  public static Map<String, Long> snapshot(Path folder) throws IOException {
    Map<String, Long> files = new TreeMap<>();
    for (Path file : files(folder)) {
      CRC32C crc = new CRC32C();
      crc.update(Files.readAllBytes(file));
      files.put(folder.relativize(file).toString().replace('\\', '/'), crc.getValue());
    }
    return files;
  }

  public static List<Path> files(Path path) throws IOException {
    try (Stream<Path> entries = Files.walk(path)) {
      return entries.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
