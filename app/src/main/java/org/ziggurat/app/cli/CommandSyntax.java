package org.ziggurat.app.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a command accepts. The parser, the help, the man page and completion all read this.
 *
 * @param operands stands for the words that are not options, with brackets round optional ones;
 *     empty if there may be none
 * @param operandHelp one paragraph on each line
 */
record CommandSyntax(
    String summary, String operands, String operandHelp, List<OptionSyntax> options) {
  /** Puts {@code --help} and {@code --debug} before the command's own options. */
  @SafeVarargs
  static CommandSyntax of(
      String summary, String operands, String operandHelp, List<OptionSyntax>... own) {
    List<OptionSyntax> options = new ArrayList<>(List.of(OptionSyntax.HELP, OptionSyntax.DEBUG));
    for (List<OptionSyntax> group : own) {
      options.addAll(group);
    }
    return new CommandSyntax(summary, operands, operandHelp, options);
  }

  /** The option that a word such as {@code --levels=3} or {@code -h} names. */
  Optional<OptionSyntax> optionIn(String word) {
    String name = word.split("=", 2)[0];
    return options.stream()
        .filter(
            option ->
                name.equals(option.name()) || (!name.isEmpty() && name.equals(option.letter())))
        .findFirst();
  }

  List<String> optionNames() {
    return options.stream().map(OptionSyntax::name).toList();
  }
}
