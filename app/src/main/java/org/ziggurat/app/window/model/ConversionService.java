package org.ziggurat.app.window.model;

import java.util.function.Consumer;
import javafx.concurrent.Service;
import javafx.concurrent.Task;
import org.ziggurat.app.queue.RunningJob;
import org.ziggurat.error.CancelledException;
import org.ziggurat.progress.Progress;

/** Does one run in the background, and reports its counters a few times a second. */
public final class ConversionService extends Service<Progress> {
  private final RunningJob run;

  public ConversionService(RunningJob run, Consumer<Progress> onProgress) {
    this.run = run;
    setExecutor(work -> Thread.ofPlatform().name("conversion").daemon().start(work));
    ProgressPoller.whileTrue(runningProperty(), () -> run.progress().ifPresent(onProgress));
  }

  @Override
  protected Task<Progress> createTask() {
    return new Task<>() {
      @Override
      protected Progress call() {
        return run.perform();
      }
    };
  }

  /**
   * Asks the run to stop; the service then fails with a {@link CancelledException}. The inherited
   * method would interrupt the thread, which closes any file that it is reading.
   */
  @Override
  public boolean cancel() {
    run.cancel();
    return isRunning();
  }
}
