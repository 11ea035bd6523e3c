package org.ziggurat.app.cli;

import java.util.List;
import java.util.function.Predicate;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;

/**
 * How one option is typed and described.
 *
 * @param name with its two dashes
 * @param letter the short form, such as {@code -h}; or empty
 * @param placeholder stands for the value in help; empty for a flag
 * @param choices the values that completion offers
 */
record OptionSyntax(
    String name,
    String letter,
    String placeholder,
    boolean repeats,
    List<String> choices,
    String help) {
  static final OptionSyntax HELP =
      new OptionSyntax("--help", "-h", "", false, List.of(), "Print this help.");
  static final OptionSyntax DEBUG = flag("--debug", "Print a stack trace with an error.");

  static OptionSyntax flag(String name, String help) {
    return valued(name, "", help);
  }

  static OptionSyntax valued(String name, String placeholder, String help, String... choices) {
    return new OptionSyntax(name, "", placeholder, false, List.of(choices), help);
  }

  /** Those of the library's options that pass a test. */
  static List<OptionSyntax> ofSettings(Predicate<Option<?>> wanted) {
    return Options.all().stream().filter(wanted).map(OptionSyntax::of).toList();
  }

  private static OptionSyntax of(Option<?> option) {
    if (option.arity() == Option.Arity.FLAG) {
      return flag(option.toString(), option.help());
    }
    return new OptionSyntax(
        option.toString(),
        "",
        option.placeholder(),
        option.arity() == Option.Arity.MANY,
        option.choices(),
        option.choices().isEmpty()
            ? option.help()
            : option.help() + " Values: " + String.join(", ", option.choices()) + ".");
  }

  boolean isFlag() {
    return placeholder.isEmpty();
  }

  /** Such as {@code -h, --help}. */
  String names() {
    return letter.isEmpty() ? name : letter + ", " + name;
  }
}
