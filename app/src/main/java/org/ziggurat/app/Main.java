package org.ziggurat.app;

import java.io.PrintWriter;
import org.ziggurat.app.cli.Cli;
import org.ziggurat.app.cli.Terminal;

/** Runs a command if the first argument is one, and otherwise opens the window. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, System.out.charset());
    PrintWriter err = new PrintWriter(System.err, true, System.err.charset());
    System.exit(new Cli(new Terminal(out, err, Terminal.isErrorInteractive())).run(args));
  }
}
