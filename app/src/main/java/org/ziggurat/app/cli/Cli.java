package org.ziggurat.app.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;

/** Runs a command line, and turns any failure into a sentence and an exit status. */
public final class Cli {
  static final List<String> COMMANDS =
      List.of(
          "convert",
          "watch",
          "measure",
          "info",
          "verify",
          "bench",
          "plugins",
          "completion",
          "manual");

  private static final OptionSyntax VERSION =
      new OptionSyntax("--version", "-V", "", false, List.of(), "Print the version.");

  /** What may come before a command. */
  static final CommandSyntax PROGRAM =
      CommandSyntax.of(
          "Turns microscopy images of any size into multiscale pyramids, in one pass.",
          "",
          "",
          List.of(VERSION));

  static final List<String> SYNOPSIS =
      List.of("ziggurat [FILE...]        open the window", "ziggurat COMMAND [ARG...]");

  private final Terminal terminal;
  private final Function<Job, Conversion> preparer;
  private final boolean isLocal;

  public Cli(Terminal terminal) {
    this(terminal, Conversion::prepare, true);
  }

  /**
   * A command line whose {@code convert} gets each job's conversion from {@code preparer}, and runs
   * one at a time.
   */
  public Cli(Terminal terminal, Function<Job, Conversion> preparer) {
    this(terminal, preparer, false);
  }

  Cli(Terminal terminal, Function<Job, Conversion> preparer, boolean isLocal) {
    this.isLocal = isLocal;
    this.terminal = terminal;
    this.preparer = preparer;
  }

  /** Whether the arguments ask for a command, and not for files to open in the window. */
  public static boolean isCommand(String... args) {
    return args.length > 0
        && (COMMANDS.contains(args[0]) || args[0].startsWith("-") || isMisspeltCommand(args[0]));
  }

  private static boolean isMisspeltCommand(String word) {
    return word.matches("[a-z]+") && !Files.exists(Path.of(word));
  }

  /** Makes only the command that is asked for, so that the others' classes are not loaded. */
  Command command(String name) {
    return switch (name) {
      case "convert" -> new ConvertCommand(preparer, isLocal);
      case "watch" -> new WatchCommand();
      case "measure" -> new MeasureCommand();
      case "info" -> new InfoCommand();
      case "verify" -> new VerifyCommand();
      case "bench" -> new BenchCommand();
      case "plugins" -> new PluginsCommand();
      case "completion" -> new CompletionCommand(this);
      case "manual" -> new ManualCommand(this);
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** Returns the exit status. */
  public int run(String... args) {
    List<String> words = List.of(args);
    int at = (int) words.stream().takeWhile(word -> word.startsWith("-")).count();
    String helped = "ziggurat";
    try {
      Arguments general = new Arguments(helped, PROGRAM, words.subList(0, at));
      if (general.has(OptionSyntax.HELP)) {
        return print(HelpText.ofProgram(this));
      }
      if (general.has(VERSION)) {
        return print("Ziggurat " + Ziggurat.version());
      }
      String name = commandAt(at, words);
      helped += " " + name;
      Command command = command(name);
      Arguments arguments =
          new Arguments(name, command.syntax(), words.subList(at + 1, words.size()));
      return arguments.has(OptionSyntax.HELP)
          ? print(HelpText.ofCommand(name, command.syntax()))
          : command.run(arguments, terminal);
    } catch (UsageException e) {
      terminal.tell(e.getMessage() + "\nSee '" + helped + " --help'.");
      return ExitStatus.USAGE;
    } catch (RuntimeException | Error e) {
      return terminal.fail(e, words.contains(OptionSyntax.DEBUG.name()));
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  private static String commandAt(int index, List<String> words) {
    if (index == words.size()) {
      throw new UsageException("A command is missing.");
    }
    if (!COMMANDS.contains(words.get(index))) {
      throw new UsageException(
          UsageException.unmatched(index, words.subList(index, words.size())),
          words.get(index),
          COMMANDS,
          new StringJoiner(" or ziggurat ", "Did you mean: ziggurat ", "?"));
    }
    return words.get(index);
  }

  private int print(String text) {
    text.lines().forEach(terminal.out()::println);
    return ExitStatus.DONE;
  }
}
