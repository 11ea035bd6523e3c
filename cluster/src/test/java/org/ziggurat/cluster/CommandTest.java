package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.cli.Terminal;
import org.ziggurat.settings.Options;

class CommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "out.ome.tif, --no-sync, single file",
    "out.h5, --no-sync, single file",
    "out.n5, --engine=n5-zarr, run twice"
  })
  void whatAClusterCannotDoIsRefusedWithTheReason(String name, String option, String reason) {
    CommandResult.convert(FakeExecutorPool.UNUSED, Ziggurat.SAMPLE, folder.resolve(name), option)
        .assertFailed(2, reason);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aDryRunShowsOneBatchesThreadsAndMemoryAndNeedsNoExecutor() {
    CommandResult result =
        CommandResult.convert(
            FakeExecutorPool.UNUSED, Ziggurat.SAMPLE, folder.resolve("out.zarr"), "--dry-run");
    assertThat(result.assertDone().out()).contains("budget of 2.0 GiB", "on 2 threads");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void helpListsEveryOption() {
    assertThat(CommandResult.convert(FakeExecutorPool.UNUSED, "--help").assertDone().out())
        .contains(Options.all().stream().map(Object::toString).toList());
  }

  @Test
  void thereIsNoOtherCommand() {
    StringWriter text = new StringWriter();
    Terminal terminal = new Terminal(new PrintWriter(text), new PrintWriter(text), false);
    assertThat(SparkMain.run(terminal, FakeExecutorPool.UNUSED, "bench")).isEqualTo(2);
    assertThat(text.toString()).contains("convert --help");
  }

  @Test
  void executorsAreToldAbsolutePathsAndFixedResources() {
    Path relative = Path.of("").toAbsolutePath().relativize(folder.resolve("out.zarr"));
    List<ExecutorJob> jobs = new ArrayList<>();
    ExecutorPool pool =
        new FakeExecutorPool(
            (job, batch) -> {
              jobs.add(job);
              return FakeExecutorPool.attempt(job, batch);
            });
    CommandResult.convert(pool, Ziggurat.SAMPLE, relative, "--crop=z=0:2", "--threads=3")
        .assertDone();
    assertThat(Path.of(jobs.getFirst().output())).isAbsolute();
    assertThat(jobs.getFirst().arguments()).contains("--threads=3", "--memory=2g");
  }
}
