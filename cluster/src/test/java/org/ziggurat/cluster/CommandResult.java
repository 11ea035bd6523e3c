package org.ziggurat.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.ziggurat.app.cli.Terminal;

/** What a run of the cluster's command line gave. */
record CommandResult(int status, String out, String err) {
  static CommandResult convert(ExecutorPool pool, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        SparkMain.run(
            new Terminal(new PrintWriter(out), new PrintWriter(err), false),
            pool,
            Stream.concat(Stream.of("convert"), Stream.of(arguments).map(Object::toString))
                .toArray(String[]::new));
    return new CommandResult(status, out.toString(), err.toString());
  }

  CommandResult assertDone() {
    assertThat(status).as(err).isZero();
    return this;
  }

  void assertFailed(int expected, String... words) {
    assertThat(err).contains(words);
    assertThat(status).isEqualTo(expected);
  }
}
