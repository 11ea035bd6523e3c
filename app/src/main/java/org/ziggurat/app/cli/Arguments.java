package org.ziggurat.app.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * A command's words, sorted into options and operands. They may come in any order, a value follows
 * its option after {@code =} or as the next word, and every word after {@code --} is an operand.
 *
 * <p>No parsing library is used, because the usual one, picocli, adds a tenth to a small conversion
 * even from the start-up cache, and the Windows installers have no such cache.
 */
final class Arguments {
  private final String command;
  private final CommandSyntax syntax;
  private final Map<String, List<String>> values = new HashMap<>();
  private final List<String> operands = new ArrayList<>();

  /** Throws a {@link UsageException} if the words do not fit, unless they ask for help. */
  Arguments(String command, CommandSyntax syntax, List<String> words) {
    this.command = command;
    this.syntax = syntax;
    List<String> unknown = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      Optional<OptionSyntax> option = syntax.optionIn(word);
      if (option.isPresent()) {
        read(option.get(), word, rest);
      } else if (word.equals("--")) {
        rest.forEachRemaining(operands::add);
      } else if (word.startsWith("-") && !word.matches("-[\\d.]*")) {
        unknown.add(word.split("=", 2)[0]); // The value may hold a password.
      } else {
        operands.add(word);
      }
    }
    if (!has(OptionSyntax.HELP)) {
      requireKnown(unknown);
    }
  }

  private void read(OptionSyntax option, String word, Iterator<String> rest) {
    String[] parts = word.split("=", 2);
    String quoted = "option '" + option.name() + "'";
    String described = option.isFlag() ? quoted : quoted + " (" + option.placeholder() + ")";
    if (option.isFlag() && parts.length == 2) {
      throw new UsageException(
          quoted + " should be specified without '" + parts[1] + "' parameter.");
    }
    if (!option.isFlag() && parts.length == 1 && !rest.hasNext()) {
      throw new UsageException("Missing required parameter for " + described + ".");
    }
    String value = option.isFlag() ? "true" : parts.length == 2 ? parts[1] : rest.next();
    if (value.equals("--") || syntax.optionIn(value).isPresent()) {
      throw new UsageException("Expected parameter for " + quoted + " but found '" + value + "'.");
    }
    if (has(option) && !option.repeats()) {
      throw new UsageException(described + " should be specified only once.");
    }
    values.computeIfAbsent(option.name(), _ -> new ArrayList<>()).add(value);
  }

  private void requireKnown(List<String> unknown) {
    if (!unknown.isEmpty()) {
      throw new UsageException(
          (unknown.size() == 1 ? "Unknown option: " : "Unknown options: ")
              + UsageException.quoted(unknown)
              + ".",
          unknown.getFirst(),
          syntax.optionNames(),
          new StringJoiner(", ", "Possible solutions: ", ""));
    }
    if (syntax.operands().isEmpty() && !operands.isEmpty()) {
      throw new UsageException(UsageException.unmatched(1, operands));
    }
  }

  boolean has(OptionSyntax option) {
    return values.containsKey(option.name());
  }

  Optional<String> value(OptionSyntax option) {
    return Optional.ofNullable(values.get(option.name())).map(List::getFirst);
  }

  List<String> operands() {
    return operands;
  }

  /** The operands, if there are so many. */
  List<String> paths(int fewest, int most) {
    if (operands.isEmpty() && fewest > 0) {
      throw new UsageException("Missing required parameter: '" + syntax.operands() + "'.");
    }
    if (operands.size() < fewest || operands.size() > most) {
      String got = ConsoleText.count(operands.size(), "path");
      throw new UsageException(command + " takes " + syntax.operands() + ", but got " + got + ".");
    }
    return operands;
  }

  /** The library's options among those that were given. */
  Settings settings() {
    Settings settings = Settings.DEFAULTS;
    for (Option<?> option : Options.all()) {
      for (String text : values.getOrDefault(option.toString(), List.of())) {
        settings = settings.withText(option, text);
      }
    }
    return settings;
  }
}
