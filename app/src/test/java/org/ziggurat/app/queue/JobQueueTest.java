package org.ziggurat.app.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Settings;

/** The queue without JavaFX. The test's own thread is the queue's. */
@Timeout(120)
class JobQueueTest {
  @TempDir Path data;
  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();

  @Test
  void entriesRunInOrderAndAFailureStopsNoOther() throws InterruptedException {
    RememberedSettings intoData = new RememberedSettings(Settings.DEFAULTS, data.toString());
    QueueEntry missing = new QueueEntry(Location.of(data.resolve("gone.tif")), intoData);
    QueueEntry sample = new QueueEntry(new Location(Location.SAMPLE), intoData);
    sample.setSettings(Settings.parse(List.of("--crop=z=0:1,y=0:64", "--no-sync")));
    List<State> states = new ArrayList<>();
    sample.listen(() -> states.add(sample.state()));
    List<QueueEntry> ended = new ArrayList<>();
    JobQueue queue = new JobQueue(data, tasks::add);
    queue.listen(
        new JobQueue.Listener() {
          @Override
          public void ended(QueueEntry entry) {
            ended.add(entry);
          }
        });

    queue.insert(0, List.of(missing, sample));
    queue.enqueue(queue.entries(), Set.of());
    while (ended.size() < 2) {
      tasks.take().run();
    }
    queue.close().join();

    assertThat(ended).containsExactly(missing, sample);
    assertThat(missing.problem().orElseThrow().sentence()).contains("gone.tif");
    assertThat(states).containsSubsequence(State.WAITING, State.RUNNING, State.DONE);
    assertThat(data.resolve("cells.ome.zarr/zarr.json")).exists();
  }

  /** The file is as Ziggurat wrote it on quitting during its fourth job. */
  @Test
  void aQueueOfTheFirstVersionOpensWhole() throws IOException {
    Path file = data.resolve("queue.properties");
    try (InputStream saved = getClass().getResourceAsStream("queue-1.properties")) {
      Files.copy(saved, file);
    }
    Properties expected = load(file);
    expected.setProperty("3.state", "WAITING");

    JobQueue queue = new JobQueue(data, tasks::add);
    queue.close().join();

    List<QueueEntry> entries = queue.entries();
    assertThat(entries)
        .map(QueueEntry::state)
        .containsExactly(
            State.DONE,
            State.FAILED,
            State.CANCELLED,
            State.WAITING,
            State.WAITING,
            State.READY,
            State.READY);
    assertThat(entries.get(3).jobToRun().settings())
        .hasToString("--compression=zstd:5 --crop=x=8:99 --resume");
    assertThat(entries.get(4).jobToRun().settings()).hasToString("--overwrite --resume");
    assertThat(entries.get(4).output()).isEqualTo(entries.getFirst().output());
    assertThat(entries.get(5).output().name()).isEqualTo("célula 1.ome.zarr");
    assertThat(entries.get(6).output().text()).isEqualTo("s3://lab/out/cells.ome.zarr");
    assertThat(load(file)).as("saved again").isEqualTo(expected);
  }

  @Test
  void aTakenNameGetsANumberOnADiskAndInABucket() {
    for (String folder : List.of(data.toString(), "s3://lab", "s3://lab/day 1")) {
      Location parent = new Location(folder);
      Set<Location> taken = Set.of(parent.child("a.ome.zarr"), parent.child("a-2.ome.zarr"));

      assertThat(OutputNames.free(parent.child("a.ome.zarr"), taken::contains))
          .isEqualTo(parent.child("a-3.ome.zarr"));
    }
  }

  private static Properties load(Path file) throws IOException {
    Properties properties = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      properties.load(in);
    }
    return properties;
  }
}
