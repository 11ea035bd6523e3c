package org.ziggurat.app.window.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.watch.WatchSettings;
import org.ziggurat.settings.Settings;

class WatchModelTest extends MainModelFixture {
  private void answer(String label) {
    FxThread.run(
        () -> {
          Prompt prompt = model.messages().promptProperty().get();
          model
              .messages()
              .answer(
                  prompt.answers().stream()
                      .filter(each -> each.label().equals(label))
                      .findFirst()
                      .orElseThrow());
        });
  }

  @Test
  void aWatchUsesTheWindowsQueueAndOutlivesARestartUntilItIsStopped() throws IOException {
    stack("in/a.tif");
    WatchSettings settings =
        new WatchSettings(
            folder.resolve("in"), folder.resolve("out"), Settings.DEFAULTS, Duration.ofMillis(200));
    FxThread.run(() -> model.watch().start(settings));
    awaitStates(QueueEntry.State.DONE);
    Stacks.assertConverted(folder.resolve("out/a.ome.zarr"));

    stop();
    stack("in/b.tif");
    start();
    awaitStates(QueueEntry.State.DONE);
    assertThat(titles()).containsExactly("b.tif");

    FxThread.run(() -> WatchPrompt.ask(model));
    answer("Stop watching");
    restart();
    assertThat(FxThread.get(() -> model.watch().watchedProperty().isNull().get())).isTrue();
  }

  @Test
  void theMenuAsksAgainForABadTimeAndReportsFoldersThatCannotBeUsed() {
    desktop.chosen = List.of(folder);
    FxThread.run(
        () -> {
          WatchPrompt.ask(model);
          model.messages().promptProperty().get().entry().orElseThrow().set("soon");
        });
    answer("Watch");
    assertThat(FxThread.get(() -> model.messages().promptProperty().get().text()))
        .contains("'soon'");

    FxThread.run(() -> model.messages().promptProperty().get().entry().orElseThrow().set("5"));
    answer("Watch");
    FxThread.await("the refusal", () -> model.watch().watchedProperty().get() == null);
    assertThat(FxThread.get(() -> model.messages().noticeProperty().get().note().text()))
        .contains("cannot lie among the inputs");
  }
}
