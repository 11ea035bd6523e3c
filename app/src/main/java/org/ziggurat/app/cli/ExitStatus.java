package org.ziggurat.app.cli;

/** What the process returns. */
final class ExitStatus {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;
  static final int INTERRUPTED = 130;

  private ExitStatus() {}
}
