package org.ziggurat.app.cli;

import java.io.PrintWriter;
import java.util.Locale;
import org.ziggurat.Ziggurat;

/** {@code ziggurat manual}: prints the syntax of every command as a man page. */
record ManualCommand(Cli cli) implements Command {
  @Override
  public CommandSyntax syntax() {
    return CommandSyntax.of("Print the man page, for 'man -l -' to show.", "", "");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    PrintWriter out = terminal.out();
    out.println(".TH ZIGGURAT 1 \"\" \"Ziggurat " + Ziggurat.version() + "\"");
    out.printf(".SH NAME%nziggurat \\- %s%n.SH SYNOPSIS%n", escape(Cli.PROGRAM.summary()));
    Cli.SYNOPSIS.forEach(line -> out.printf("%s%n.br%n", escape(line)));
    out.println(".SH OPTIONS");
    Cli.PROGRAM.options().forEach(option -> describe(option, out));
    for (String name : Cli.COMMANDS) {
      CommandSyntax syntax = cli.command(name).syntax();
      out.printf(".SH ZIGGURAT %s%n%s%n", name.toUpperCase(Locale.ROOT), escape(syntax.summary()));
      if (!syntax.operands().isEmpty()) {
        String help = syntax.operandHelp().replace('\n', ' ');
        out.printf(".TP%n\\fI%s\\fR%n%s%n", escape(syntax.operands()), escape(help));
      }
      syntax.options().stream()
          .filter(option -> !Cli.PROGRAM.options().contains(option))
          .forEach(option -> describe(option, out));
    }
    return ExitStatus.DONE;
  }

  private static void describe(OptionSyntax option, PrintWriter out) {
    String value = option.isFlag() ? "" : " \\fI" + escape(option.placeholder()) + "\\fR";
    out.printf(".TP%n\\fB%s\\fR%s%n%s%n", escape(option.names()), value, escape(option.help()));
  }

  /** Roff treats a leading dot or quote as a command, and only ASCII is safe in it. */
  static String escape(String text) {
    StringBuilder roff = new StringBuilder(text.startsWith(".") ? "\\&" : "");
    text.codePoints()
        .forEach(
            letter ->
                roff.append(
                    switch (letter) {
                      case '\\' -> "\\e";
                      case '-' -> "\\-";
                      case '\'' -> "\\(aq";
                      default ->
                          letter < 128 ? Character.toString(letter) : "\\[u%04X]".formatted(letter);
                    }));
    return roff.toString();
  }
}
