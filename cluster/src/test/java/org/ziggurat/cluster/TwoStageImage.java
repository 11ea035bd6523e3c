package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.VoxelType;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;
import org.ziggurat.storage.Folders;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** The image of two stages, and what one machine makes of it. They are made once for all tests. */
final class TwoStageImage {
  private static final Path FOLDER = Path.of("target", "large").toAbsolutePath();

  static final Path INPUT = FOLDER.resolve("in.zarr");
  static final Path EXPECTED = FOLDER.resolve("out.zarr");
  static final Progress LOCAL = convert();

  private TwoStageImage() {}

  private static Progress convert() {
    try {
      Folders.delete(FOLDER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Images.write(INPUT, VoxelType.UINT16, List.of(Images.LARGE));
    Progress local = Ziggurat.convert(Job.of(INPUT, EXPECTED));
    assertThat(local.scratchBytesWritten()).as("intermediate levels").isPositive();
    return local;
  }

  /** Checks that a report counts the source, and each chunk, once. */
  static void assertCountedOnce(Path report) throws IOException {
    JsonValue json = Json.read(Files.readAllBytes(report), report);
    assertThat((double) json.get("sourceBytesRead").asLong() / (double) Images.bytes(INPUT))
        .isCloseTo(1, within(0.02));
    assertThat(
            json.get("levels").items().stream().map(level -> level.get("chunksWritten").asLong()))
        .isEqualTo(LOCAL.levels().stream().map(LevelProgress::chunksWritten).toList());
  }
}
