package org.ziggurat.app.cli;

import org.ziggurat.error.ZigguratException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/**
 * A subcommand. Each declares itself through picocli's model, which starts faster than annotations.
 */
interface Command {
  /** Adds the description, parameters and options. */
  void declare(CommandSpec spec);

  /** Returns the exit status, or throws a {@link ZigguratException}. */
  int run(ParseResult arguments, Terminal terminal);
}
