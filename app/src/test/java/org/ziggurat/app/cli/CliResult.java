package org.ziggurat.app.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What a command line printed and returned. Lines of progress are left out. */
record CliResult(int status, String out, String err) {
  static CliResult of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        new Cli(new Terminal(new PrintWriter(out), new PrintWriter(err), false))
            .run(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new CliResult(status, out.toString(), err.toString().replaceAll("(?m)^\\d+%.*\\R", ""));
  }
}
