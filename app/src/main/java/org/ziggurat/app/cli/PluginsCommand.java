package org.ziggurat.app.cli;

import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.plugin.Installation;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.plugin.Release;
import org.ziggurat.settings.ByteSize;

/** {@code ziggurat plugins}: shows which copy of Bio-Formats is in use, or gets one. */
final class PluginsCommand implements Command {
  private static final Plugin PLUGIN = Plugin.BIO_FORMATS;
  private static final OptionSyntax YES =
      OptionSyntax.flag("--yes", "With install, download without asking.");

  private final Plugins plugins;
  private final Release release;
  private final Predicate<String> agrees;

  PluginsCommand() {
    this(Plugins.onThisMachine(), PLUGIN.release().orElseThrow(), PluginsCommand::ask);
  }

  /** {@code agrees} puts a question to the user. */
  PluginsCommand(Plugins plugins, Release release, Predicate<String> agrees) {
    this.plugins = plugins;
    this.release = release;
    this.agrees = agrees;
  }

  @Override
  public CommandSyntax syntax() {
    return CommandSyntax.of(
        "Show or add Bio-Formats, which reads vendor formats.",
        "[ACTION]",
        """
        install: download the official jar.
        use PATH: use a jar, a folder of jars, a Fiji or a QuPath.
        forget: undo use.\
        """,
        List.of(YES));
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> words = arguments.operands();
    Optional<Installation> added = Optional.empty();
    if (words.equals(List.of("install"))) {
      added = Optional.of(install(arguments.has(YES), terminal));
    } else if (words.size() == 2 && words.getFirst().equals("use")) {
      added = Optional.of(plugins.use(PLUGIN, Path.of(words.getLast())));
    } else if (words.equals(List.of("forget"))) {
      plugins.forget(PLUGIN);
    } else if (!words.isEmpty()) {
      String typed =
          words.stream()
              .map(word -> new Location(word).toString())
              .collect(Collectors.joining(" "));
      throw new UsageException("plugins takes install, use PATH or forget, not '" + typed + "'.");
    }

    Optional<Installation> inUse = plugins.find(PLUGIN);
    terminal.print(inUse.map(PluginsCommand::describe).orElseGet(this::offer));
    if (added.isPresent() && !added.equals(inUse)) {
      terminal.tell("Unset ZIGGURAT_PLUGINS to use " + added.get().location() + " instead.");
    }
    return ExitStatus.DONE;
  }

  private Installation install(boolean agreed, Terminal terminal) {
    PrintWriter err = terminal.err();
    err.println(PLUGIN.licence());
    err.println();
    err.println(ConsoleText.field("from", release.address().toString()).stripTrailing());
    err.println(ConsoleText.field("into", plugins.folder().toString()).stripTrailing());
    err.flush();
    String what =
        "%s %s (%s)"
            .formatted(PLUGIN.title(), release.version(), ByteSize.describe(release.bytes()));
    if (!agreed && !agrees.test("Download " + what + "?")) {
      throw new ZigguratException("Nothing was downloaded; to agree, answer yes or add --yes.");
    }
    // A log gets a line for each tenth, and a terminal one line that is redrawn.
    long step = terminal.interactive() ? 1 : 10;
    AtomicLong shown = new AtomicLong(-1);
    try {
      return plugins.download(
          PLUGIN,
          release,
          (bytes, total) -> {
            long percent = 100 * bytes / total / step * step;
            if (shown.getAndSet(percent) != percent) {
              err.printf(terminal.interactive() ? "\r%s: %d%%" : "%s: %d%%%n", what, percent)
                  .flush();
            }
          });
    } finally {
      if (terminal.interactive()) {
        err.println();
      }
    }
  }

  private static String describe(Installation copy) {
    return "%s %s, %s: %s\n"
        .formatted(PLUGIN.title(), copy.version(), copy.origin(), copy.location());
  }

  private String offer() {
    return """
    %s is not installed. It reads OIR, SCN, BIF and some 150 other formats.
      ziggurat plugins install    download version %s (%s), after showing its licence
      ziggurat plugins use PATH   use a jar, a folder of jars, a Fiji or a QuPath
    """
        .formatted(PLUGIN.title(), release.version(), ByteSize.describe(release.bytes()));
  }

  /** With no terminal to ask on, the answer is no. */
  @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null where there is no terminal.
  private static boolean ask(String question) {
    Console console = System.console();
    return console != null
        && console.isTerminal()
        && String.valueOf(console.readLine("%s [y/N] ", question)).strip().matches("(?i)y(es)?");
  }
}
