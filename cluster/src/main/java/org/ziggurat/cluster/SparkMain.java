package org.ziggurat.cluster;

import java.util.List;
import org.apache.spark.SparkConf;
import org.ziggurat.app.cli.Cli;
import org.ziggurat.app.cli.Terminal;

/** What {@code spark-submit} starts: the usual {@code convert}, with its tasks on executors. */
public final class SparkMain {
  private static final int USAGE = 2;

  private SparkMain() {}

  public static void main(String[] args) {
    int status;
    try (SparkExecutorPool pool = new SparkExecutorPool(new SparkConf())) {
      status = run(Terminal.ofProcess(), pool, args);
    }
    // A cluster manager that hosts the driver treats any System.exit, even with 0, as a failure.
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Returns the exit status. */
  static int run(Terminal terminal, ExecutorPool pool, String... args) {
    if (args.length == 0 || !List.of("convert", "--version").contains(args[0])) {
      terminal.err().println("The cluster's jar has only one command; see 'convert --help'.");
      return USAGE;
    }
    return new Cli(terminal, job -> ClusterJobs.prepare(job, pool)).run(args);
  }
}
