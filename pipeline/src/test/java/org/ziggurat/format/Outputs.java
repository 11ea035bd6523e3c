package org.ziggurat.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Verification;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.MemorySource;
import org.ziggurat.testing.Voxels;

/** Converts images in memory, for the tests of the output formats. */
final class Outputs {
  private Outputs() {}

  static Settings settings(String... arguments) {
    return Settings.parse(List.of("--no-sync", "--threads=2"))
        .withAll(Settings.parse(List.of(arguments)));
  }

  static Source random(String name, Coords shape, VoxelType type, long seed) {
    return source(ImageInfo.of(name, shape, type), Voxels.random(shape, type, seed));
  }

  static Source source(ImageInfo info, Block voxels) {
    return new MemorySource(info, voxels, Coords.zyx(1, 1, info.shape().x()));
  }

  static Dataset dataset(Source... images) {
    return Dataset.of("Memory", Stream.of(images).map(Series::of).toList(), List.of());
  }

  static Plan write(Dataset dataset, Path output, String... arguments) {
    try (Conversion conversion =
        Conversion.prepare(new Job("memory", output.toString(), settings(arguments)), dataset)) {
      conversion.run();
      return conversion.plan();
    }
  }

  /** Saves an image as an input file. */
  static Path save(Source image, Path zarr) {
    write(
        dataset(image),
        zarr,
        "--levels=1",
        "--compression=none",
        "--chunks=1,1024,1024",
        "--shards=none");
    return zarr;
  }

  static Progress convert(Path input, Path output, String... arguments) {
    return Ziggurat.convert(new Job(input.toString(), output.toString(), settings(arguments)));
  }

  static void verify(Path output) {
    try (Verification check = Verification.againstReceipt(output.toString(), settings())) {
      check.run();
    }
  }

  static void verify(Path input, Path output) {
    try (Verification check =
        Verification.againstSource(input.toString(), output.toString(), settings())) {
      check.run();
    }
  }

  /** The voxels of an output's first image. */
  static Block read(Path output) {
    try (Dataset dataset = Ziggurat.open(output.toString())) {
      return Voxels.readAll(dataset.series().getFirst().image());
    }
  }

  /** The CRC-32C of every file below a folder, by its path there. */
  static Map<String, Long> snapshot(Path folder) throws IOException {
    Map<String, Long> files = new TreeMap<>();
    for (Path file : files(folder)) {
      CRC32C crc = new CRC32C();
      crc.update(Files.readAllBytes(file));
      files.put(folder.relativize(file).toString().replace('\\', '/'), crc.getValue());
    }
    return files;
  }

  static List<Path> files(Path path) throws IOException {
    try (Stream<Path> entries = Files.walk(path)) {
      return entries.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
