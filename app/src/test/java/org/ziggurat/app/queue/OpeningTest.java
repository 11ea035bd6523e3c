package org.ziggurat.app.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ziggurat.Job;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Settings;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OpeningTest {
  /** Only its looks count: nothing is opened. */
  private static final Job REMOTE = new Job("http://127.0.0.1/a.tif", "a.zarr", Settings.DEFAULTS);

  private final Opening<String> opening = new Opening<>();

  @Test
  void cancellingEndsTheWaitAndWhatOpensLaterIsClosed() {
    CompletableFuture<String> answer = new CompletableFuture<>();
    CompletableFuture<String> closed = new CompletableFuture<>();
    Supplier<String> open =
        () -> {
          opening.cancel();
          return answer.join();
        };
    assertThatThrownBy(() -> opening.await(REMOTE, open, closed::complete))
        .isInstanceOf(CancelledException.class);
    answer.complete("late");
    assertThat(closed.join()).isEqualTo("late");
  }

  @Test
  void aFailureArrivesAsItWasThrown() {
    ZigguratException failure = new ZigguratException("No such bucket.");
    Supplier<String> open =
        () -> {
          throw failure;
        };
    assertThatThrownBy(() -> opening.await(REMOTE, open, _ -> {})).isSameAs(failure);
  }
}
