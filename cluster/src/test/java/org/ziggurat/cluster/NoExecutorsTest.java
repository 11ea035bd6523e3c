package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.Ziggurat;

@Timeout(120)
@Tag("slow")
class NoExecutorsTest {
  @TempDir Path folder;

  private void assertFails(SparkConf conf, String words) {
    try (SparkExecutorPool pool = new SparkExecutorPool(conf.set("spark.log.level", "OFF"))) {
      CommandResult.convert(pool, Ziggurat.SAMPLE, folder.resolve("out.zarr"))
          .assertFailed(1, words);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void workersThatAreTooSmallAreNotAwaitedForEver() throws IOException {
    assertFails(
        LocalSpark.conf()
            .set("spark.executor.cores", "2")
            .set(SparkExecutorPool.IDLE_TIMEOUT, "1s"),
        "No executor has run a task for 1 s");
  }

  @Test
  void aMissingMasterIsOneSentence() throws IOException {
    assertFails(LocalSpark.conf().remove("spark.master"), "Cannot start the job on Spark");
  }
}
