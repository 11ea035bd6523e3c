package org.ziggurat.app.cli;

import java.util.LinkedHashMap;
import java.util.Map;

/** What {@code --help} prints. */
final class HelpText {
  private static final int WIDTH = 100;

  private HelpText() {}

  static String ofProgram(Cli cli) {
    Map<String, String> commands = new LinkedHashMap<>();
    Cli.COMMANDS.forEach(name -> commands.put("  " + name, cli.command(name).syntax().summary()));
    return "Usage: "
        + String.join("\n       ", Cli.SYNOPSIS)
        + "\n"
        + describe(Cli.PROGRAM)
        + "Commands:\n"
        + table(commands, 2);
  }

  static String ofCommand(String name, CommandSyntax syntax) {
    return ("Usage: ziggurat " + name + " [OPTIONS] " + syntax.operands()).strip()
        + "\n"
        + describe(syntax);
  }

  private static String describe(CommandSyntax syntax) {
    Map<String, String> rows = new LinkedHashMap<>();
    if (!syntax.operands().isEmpty()) {
      rows.put("      " + syntax.operands(), syntax.operandHelp());
    }
    for (OptionSyntax option : syntax.options()) {
      String indent = option.letter().isEmpty() ? "      " : "  ";
      rows.put(
          indent + option.names() + (option.isFlag() ? "" : "=" + option.placeholder()),
          option.help());
    }
    return syntax.summary() + "\n" + table(rows, 3);
  }

  /** Two columns. The second is wrapped at spaces, and its continued lines are indented. */
  private static String table(Map<String, String> rows, int gap) {
    int column = rows.keySet().stream().mapToInt(String::length).max().orElseThrow() + gap;
    StringBuilder text = new StringBuilder();
    rows.forEach(
        (term, help) -> {
          String line = term + " ".repeat(column - term.length() - 1);
          for (String paragraph : help.lines().toList()) {
            for (String word : paragraph.split(" ", -1)) {
              if (line.length() + 1 + word.length() > WIDTH) {
                text.append(line).append('\n');
                line = " ".repeat(column + 1);
              }
              line += " " + word;
            }
            text.append(line).append('\n');
            line = " ".repeat(column - 1);
          }
        });
    return text.toString();
  }
}
