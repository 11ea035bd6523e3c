package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;

class ShellHelpTest {
  private static String printedBy(Object... arguments) {
    CliResult result = CliResult.of(arguments);
    assertThat(result.status()).isZero();
    return result.out();
  }

  @Test
  void helpListsEveryCommandAndOptionWithinAHundredColumns() {
    assertThat(printedBy("--help")).contains(Cli.COMMANDS).contains("-V, --version");
    String help = printedBy("convert", "--mistake", "-h");
    assertThat(help).contains(Options.all().stream().map(Object::toString).toList());
    assertThat(help.replaceAll("\\s+", " "))
        .contains(Options.all().stream().map(Option::help).toList());
    assertThat(help.lines()).allMatch(line -> line.length() <= 100);
  }

  /** The words are split as bash splits them, and the last is the one being completed. */
  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({
    "co, convert completion",
    "convert a --dry, --dry-run",
    "verify --ch, ''",
    "convert --format ome-z, ome-zarr-0.5 ome-zarr-0.4",
    "convert --format = bdv, bdv-n5",
    "bench --only =, disk affine",
    "convert --verify a, ''"
  })
  void bashCompletesCommandsOptionsAndValues(String words, String offered, @TempDir Path folder)
      throws IOException {
    String script =
        printedBy("completion")
            + "COMP_WORDS=(ziggurat "
            + words
            + "); COMP_CWORD="
            + words.split(" ").length
            + "; _ziggurat; echo \"${COMPREPLY[*]}\"";
    Path file = Files.writeString(folder.resolve("complete.sh"), script);
    try (InputStream out =
        new ProcessBuilder("bash", file.toString())
            .redirectErrorStream(true)
            .start()
            .getInputStream()) {
      assertThat(out).hasContent(offered + "\n");
    }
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
