package org.ziggurat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.error.CancelledException;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;

class ConversionTest {
  @TempDir Path folder;

  private Job job() {
    return new Job(
        Ziggurat.SAMPLE,
        folder.resolve("out.zarr").toString(),
        Settings.parse(List.of("--crop=z=20:24", "--chunks=2,64,64", "--threads=2")));
  }

  @Test
  void cancellingStopsAtTheChunksInHandAndLeavesNothingFinished() {
    try (Conversion conversion = Conversion.prepare(job())) {
      conversion.onChunk((_, _, _) -> conversion.cancel());
      assertThatThrownBy(conversion::run).isInstanceOf(CancelledException.class);
      assertThat(conversion.progress().levels().getFirst().chunksDone()).isBetween(1L, 2L);
      assertThat(conversion.progress().memoryBytes()).isZero();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aPausedConversionCarriesOnWhenItIsUnpaused() throws Exception {
    try (Conversion conversion = Conversion.prepare(job());
        ExecutorService thread = Executors.newSingleThreadExecutor()) {
      CountDownLatch paused = new CountDownLatch(1);
      AtomicBoolean first = new AtomicBoolean(true);
      conversion.onChunk(
          (_, _, _) -> {
            if (first.getAndSet(false)) {
              conversion.pause();
              paused.countDown();
            }
          });
      Future<Progress> result = thread.submit(conversion::run);
      paused.await();
      assertThat(result).isNotDone();
      conversion.unpause();
      assertThat(result.get().levels()).allMatch(level -> level.chunksDone() == level.chunks());
    }
  }
}
