package org.ziggurat.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.app.cli.Cli;
import org.ziggurat.app.cli.Terminal;
import org.ziggurat.app.cli.WindowsArguments;
import org.ziggurat.app.data.DataFolder;
import org.ziggurat.app.data.HeapWatch;
import org.ziggurat.app.data.Host;
import org.ziggurat.app.data.JavaOptionsFile;
import org.ziggurat.app.instance.SingleInstance;
import org.ziggurat.app.window.WindowApplication;

/** Runs a command if the first argument is one, and otherwise opens the window. */
public final class Main {
  private Main() {}

  public static void main(String[] given) {
    String[] args =
        Host.HERE == Host.WINDOWS
            ? WindowsArguments.ofProcess().map(words -> words.toArray(String[]::new)).orElse(given)
            : given;
    Path options = DataFolder.ofUser().resolve(JavaOptionsFile.NAME);
    for (String problem : JavaOptionsFile.apply(options, System.getProperties())) {
      System.err.println(problem);
    }
    int status = Cli.isCommand(args) ? runCommand(args) : openWindow(List.of(args));
    // Returning is quicker than System.exit, which searches every jar for a logger.
    if (status != 0 || !isLastThread()) {
      System.exit(status);
    }
  }

  private static int runCommand(String[] args) {
    try (HeapWatch _ = new HeapWatch()) {
      return new Cli(Terminal.ofProcess()).run(args);
    }
  }

  /** Whether nothing else would keep the process alive. */
  private static boolean isLastThread() {
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    return threads.stream().allMatch(each -> each.isDaemon() || each == Thread.currentThread());
  }

  private static int openWindow(List<String> files) {
    Optional<String> obstacle =
        LinuxLibraryCheck.ofThisSystem().obstacle().or(JavaFxCache::prepare);
    if (obstacle.isPresent()) {
      System.err.println(obstacle.get());
      return 1;
    }
    String display = System.getenv().getOrDefault("DISPLAY", "");
    SingleInstance.claimOrHandOver(DataFolder.ofUser(), display, files)
        .ifPresent(instance -> WindowApplication.run(files, instance));
    return 0;
  }
}
