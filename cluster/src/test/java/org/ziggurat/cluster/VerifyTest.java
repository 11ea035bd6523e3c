package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Specimen;
import org.ziggurat.testing.Voxels;

/** {@code --verify}, whose comparisons the executors make. */
class VerifyTest {
  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void writeInput() {
    input = write("in.zarr", List.of(Coords.zyx(5, 301, 517)));
  }

  private Path write(String name, List<Coords> shapes) {
    return Images.write(folder.resolve(name), VoxelType.UINT16, shapes, "--shards=none");
  }

  /** Deletes a file before the first batch that verifies. */
  private static ExecutorPool losing(Path file) {
    return new FakeExecutorPool(
        (job, batch) -> {
          try {
            if (job.verifies()) {
              Files.deleteIfExists(file);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return FakeExecutorPool.attempt(job, batch);
        });
  }

  private CommandResult convert(ExecutorPool pool) {
    return CommandResult.convert(
        pool, input, folder.resolve("out.zarr"), "--chunks=2,64,64", "--shards=none", "--verify");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--levels=1",
        "--format=ome-zarr-0.4",
        "--format=n5",
        "--format=spatialdata",
        "--format=tiff-slices"
      })
  void aGoodOutputPassesThoughBatchesRunTwice(String option) {
    CommandResult.convert(
            FakeExecutorPool.SPECULATING, input, folder.resolve("out"), option, "--verify")
        .assertDone();
  }

  @Test
  void executorsFuseAMosaicAtThePositionsThatTheDriverFound() throws IOException {
    Coords tile = Coords.zyx(1, 80, 96);
    Block whole = Specimen.grains(Coords.zyx(1, 90, 180), VoxelType.UINT8, 1);
    List<Coords> real = List.of(Specimen.at(0, 3, 0), Specimen.at(0, 0, 68));
    List<Coords> stage = List.of(Specimen.at(0, 0, 0), Specimen.at(0, 0, 72));
    input = Specimen.saveTiles(whole, real, stage, tile, folder.resolve("tiles"));
    Path output = folder.resolve("out.zarr");
    ExecutorPool pool =
        new FakeExecutorPool(
            (job, batch) -> {
              assertThat(job.fingerprint().tiles().of(0)).isEqualTo(real);
              return FakeExecutorPool.attempt(job, batch);
            });

    CommandResult.convert(pool, input, output, "--mosaic=stitch", "--verify").assertDone();

    Voxels.assertSame(Outputs.read(output), Specimen.seenBy(whole, real, tile));
  }

  @Test
  void eachSeriesIsVerified() {
    input = write("two.zarr", List.of(Coords.zyx(1, 70, 70), Coords.zyx(3, 130, 90)));
    convert(losing(folder.resolve("out.zarr/1/1/c/0/0/0/0/0")))
        .assertFailed(1, "level 2", "the level below");
  }

  @ParameterizedTest
  @CsvSource({
    "out.zarr/0, level 0",
    "out.zarr/2, level 3",
    "out.zarr/4, level 4",
    "in.zarr/0, level 0"
  })
  void aChunkThatIsLostAtAnyLevelOrFromTheSourceFailsIt(String array, String where) {
    Path chunk = folder.resolve(array + "/c/0/0/0/0/0");
    convert(losing(chunk)).assertFailed(1, "chunk ", where);
    assertThat(chunk.getParent()).exists();
  }
}
