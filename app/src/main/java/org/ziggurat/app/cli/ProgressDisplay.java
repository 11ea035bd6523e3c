package org.ziggurat.app.cli;

import static org.ziggurat.settings.ByteSize.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.ziggurat.progress.LevelProgress;
import org.ziggurat.progress.Progress;

/**
 * While it is open, shows progress: bars that are redrawn on a terminal, and plain lines in a log.
 */
final class ProgressDisplay implements AutoCloseable {
  private static final long REDRAW_MILLIS = 200;
  private static final long FIRST_LINE_MILLIS = 1000;
  private static final long LONGEST_PAUSE_MILLIS = 60_000;
  private static final int BAR_WIDTH = 30;
  private static final int MOST_BARS = 12;

  private final Terminal terminal;
  private final Supplier<Progress> progress;
  private final CountDownLatch closed = new CountDownLatch(1);
  private int linesDrawn;

  ProgressDisplay(Terminal terminal, Supplier<Progress> progress) {
    this.terminal = terminal;
    this.progress = progress;
    Thread.ofPlatform().name("ziggurat-progress").daemon().start(this::keepShowing);
  }

  /** In a log the pause doubles up to a minute, so that a long conversion adds few lines. */
  private void keepShowing() {
    long pause = terminal.interactive() ? REDRAW_MILLIS : FIRST_LINE_MILLIS;
    try {
      while (!closed.await(pause, TimeUnit.MILLISECONDS)) {
        show();
        pause = terminal.interactive() ? pause : Math.min(pause * 2, LONGEST_PAUSE_MILLIS);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void show() {
    if (closed.getCount() == 0) {
      return;
    }
    Progress now = progress.get();
    if (terminal.interactive()) {
      draw(bars(now));
    } else {
      terminal.err().println(status(now));
    }
  }

  private void draw(List<String> lines) {
    StringBuilder text = new StringBuilder(linesDrawn == 0 ? "" : "\033[" + linesDrawn + "A");
    // With wrapping off, each line takes one row however narrow the terminal is.
    text.append("\r\033[J\033[?7l");
    lines.forEach(line -> text.append(line).append('\n'));
    terminal.err().print(text.append("\033[?7h"));
    terminal.err().flush();
    linesDrawn = lines.size();
  }

  static List<String> bars(Progress progress) {
    List<String> lines = new ArrayList<>();
    for (LevelProgress level :
        progress.levels().subList(0, Math.min(MOST_BARS, progress.levels().size()))) {
      int filled = (int) (level.fraction() * BAR_WIDTH);
      String bar = "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled);
      lines.add(
          String.format(
              Locale.ROOT,
              "level %-2d [%s] %3d%%  %d/%d chunks",
              level.level(),
              bar,
              (int) (level.fraction() * 100),
              level.chunksDone(),
              level.chunks()));
    }
    lines.add(status(progress));
    return lines;
  }

  static String status(Progress progress) {
    StringBuilder line = new StringBuilder().append((int) (progress.fraction() * 100)).append('%');
    switch (progress.phase()) {
      case VERIFYING -> line.append(" verified");
      case FINISHING -> line.append(", finishing");
      default ->
          line.append(progress.isResumed() ? ", " + ConsoleText.resumed(progress) : "")
              .append(", read ")
              .append(describe(progress.sourceBytesRead()))
              .append(progress.isResumed() ? " since" : " of " + describe(progress.sourceBytes()))
              .append(", wrote ")
              .append(describe(progress.bytesWritten()))
              .append(", memory ")
              .append(describe(progress.memoryBytes()));
    }
    if (progress.secondsLeft().isPresent()) {
      line.append(", ")
          .append(ConsoleText.duration(Math.ceil(progress.secondsLeft().getAsDouble())))
          .append(" left");
    }
    return line.toString();
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    if (linesDrawn > 0) {
      draw(List.of());
    }
  }
}
