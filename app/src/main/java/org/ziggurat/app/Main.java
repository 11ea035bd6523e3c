package org.ziggurat.app;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.app.cli.Cli;
import org.ziggurat.app.cli.Terminal;
import org.ziggurat.app.data.DataFolder;
import org.ziggurat.app.instance.Instance;
import org.ziggurat.app.window.Desktop;

/** Runs a command if the first argument is one, and otherwise opens the window. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    int status = Cli.isCommand(args) ? runCommand(args) : openWindow(List.of(args));
    // Returning is quicker, since exit opens every jar in search of a logger.
    if (status != 0 || !isLastThread()) {
      System.exit(status);
    }
  }

  /** Whether nothing else would keep the process alive. */
  private static boolean isLastThread() {
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    return threads.stream().allMatch(each -> each.isDaemon() || each == Thread.currentThread());
  }

  private static int runCommand(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, System.out.charset());
    PrintWriter err = new PrintWriter(System.err, true, System.err.charset());
    return new Cli(new Terminal(out, err, Terminal.isErrorInteractive())).run(args);
  }

  private static int openWindow(List<String> files) {
    Optional<String> obstacle =
        LinuxLibraryCheck.ofThisSystem().obstacle().or(JavaFxCache::prepare);
    if (obstacle.isPresent()) {
      System.err.println(obstacle.get());
      return 1;
    }
    String display = System.getenv().getOrDefault("DISPLAY", "");
    Instance.claimOrHandOver(DataFolder.ofUser(), display, files)
        .ifPresent(instance -> Desktop.launch(files, instance));
    return 0;
  }
}
