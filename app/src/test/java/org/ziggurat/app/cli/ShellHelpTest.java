package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.ziggurat.settings.Options;

class ShellHelpTest {
  private static String printedBy(String command) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    assertThat(new Cli(new Terminal(out, out, false)).run(command)).isEqualTo(ExitStatus.DONE);
    return text.toString();
  }

  @Test
  void completionKnowsEveryOptionAndItsChoices() {
    assertThat(printedBy("completion"))
        .contains(Options.all().stream().map(Object::toString).toList())
        .contains(Options.FORMAT.choices());
  }

  @Test
  void manualDescribesEveryOption() {
    assertThat(printedBy("manual"))
        .startsWith(".TH ZIGGURAT 1")
        .contains(".SH ZIGGURAT CONVERT", ".SH ZIGGURAT VERIFY")
        .contains(Options.all().stream().map(o -> o.toString().replace("-", "\\-")).toList());
  }

  @Test
  void textIsNeverTakenForRoff() {
    assertThat(ManualCommand.escape(".so a\\b 'µ'")).isEqualTo("\\&.so a\\eb \\(aq\\[u00B5]\\(aq");
  }
}
