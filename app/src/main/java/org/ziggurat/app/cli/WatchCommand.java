package org.ziggurat.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.watch.FolderWatch;
import org.ziggurat.app.watch.WatchListener;
import org.ziggurat.app.watch.WatchSettings;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Location;

/** {@code ziggurat watch}: converts and verifies what arrives in a folder, until it is stopped. */
final class WatchCommand implements Command {
  private static final OptionSyntax SETTLE =
      OptionSyntax.valued(
          "--settle",
          "SECONDS",
          "How long an input must stay unchanged to count as complete. Make it longer than any"
              + " pause within an acquisition. The default is 60.");

  @Override
  public CommandSyntax syntax() {
    return CommandSyntax.of(
        "Convert and verify each acquisition that arrives in a folder.",
        "FOLDER OUTPUT_FOLDER",
        "The folder to watch, and the one for the outputs, both on a disk or a share. It prints a"
            + " line of JSON for each job, and runs until it is stopped.",
        OptionSyntax.ofSettings(_ -> true),
        List.of(SETTLE));
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> paths = arguments.paths(2, 2);
    WatchSettings settings =
        new WatchSettings(
            folderAt(paths.getFirst()),
            folderAt(paths.getLast()),
            arguments.settings(),
            arguments
                .value(SETTLE)
                .map(WatchSettings::parseSettle)
                .orElse(WatchSettings.USUAL_SETTLE));
    Executor queueThread = new Background("queue", Runnable::run)::run;
    try (InterruptHandler interrupt = new InterruptHandler();
        FolderWatch watch =
            new FolderWatch(
                settings, new JobQueue(queueThread), queueThread, printingTo(terminal));
        AppLog _ = new AppLog(watch.stateFolder())) {
      interrupt.onInterrupt(watch::stop);
      terminal.tell("Watching " + settings.folder() + "; press Ctrl-C to stop.");
      watch.run();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return ExitStatus.INTERRUPTED;
  }

  private static Path folderAt(String text) {
    Location location = new Location(text);
    return location
        .localPath()
        .orElseThrow(
            () ->
                new SettingsException(
                    "watch needs folders on a disk or a share, which " + location + " is not."));
  }

  private static WatchListener printingTo(Terminal terminal) {
    return new WatchListener() {
      @Override
      public void ended(String jsonLine) {
        terminal.println(jsonLine);
        terminal.out().flush();
      }

      @Override
      public void paused(String reason) {
        terminal.tell("Paused: " + reason);
      }

      @Override
      public void resumed() {
        terminal.tell("Resumed.");
      }

      @Override
      public void warn(String sentence) {
        terminal.tell(sentence);
      }
    };
  }
}
