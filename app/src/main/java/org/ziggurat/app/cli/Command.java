package org.ziggurat.app.cli;

import org.ziggurat.error.ZigguratException;

/** One of the commands that {@link Cli} lists. */
interface Command {
  CommandSyntax syntax();

  /** Returns the exit status, or throws a {@link ZigguratException}. */
  int run(Arguments arguments, Terminal terminal);
}
