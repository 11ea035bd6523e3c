package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.settings.Settings;

class ArgumentsTest {
  private static Arguments parse(String... words) {
    return new Arguments(
        "convert", new ConvertCommand(Conversion::prepare, true).syntax(), List.of(words));
  }

  @Test
  void optionsMayStandAnywhereAndTakeTheirValueEitherWay() {
    Arguments arguments =
        parse(
            "--levels",
            "3",
            "in.tif",
            "--no-sync",
            "out.zarr",
            "--chunks=1,8,8",
            "--rotate",
            "-30");

    assertThat(arguments.operands()).containsExactly("in.tif", "out.zarr");
    assertThat(arguments.settings())
        .isEqualTo(
            Settings.parse(List.of("--levels=3", "--no-sync", "--chunks=1,8,8", "--rotate=-30")));
  }

  @Test
  void aRepeatableOptionKeepsEveryValueWhole() {
    assertThat(parse("--reader-option=a.x=1", "--reader-option", "b.y=2").settings().toArguments())
        .containsExactly("--reader-option=a.x=1", "--reader-option=b.y=2");
  }

  @Test
  void oddWordsAndAllAfterTwoDashesAreOperands() {
    Arguments arguments =
        parse("@list", "x=y", "\"a\"", "", "-", "-1", "--", "-h", "--overwrite", "--");

    assertThat(arguments.operands())
        .containsExactly("@list", "x=y", "\"a\"", "", "-", "-1", "-h", "--overwrite", "--");
    assertThat(arguments.settings()).isEqualTo(Settings.DEFAULTS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --debug                           | A command is missing.
          covert a b                        | Did you mean: ziggurat convert
          convert                           | Missing required parameter: 'INPUT... OUTPUT'.
          convert a                         | convert takes INPUT... OUTPUT, but got 1 path.
          manual x                          | Unmatched argument at index 1: 'x'.
          convert a b --level 3             | Possible solutions: --levels
          info a --overwrite                | Unknown option: '--overwrite'.
          convert a b --levels              | Missing required parameter for option '--levels' (N).
          convert a b --report --overwrite  | for option '--report' but found '--overwrite'.
          convert a b --levels=2 --levels=3 | option '--levels' (N) should be specified only once.
          convert a b --overwrite=false     | should be specified without 'false' parameter.
          """)
  void aMistakeIsNamedAndPointsToTheHelp(String line, String complaint) {
    CliResult result = CliResult.of((Object[]) line.split(" "));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(complaint, " --help'.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"covert ", "manual ", "plugins ", "convert a b --url="})
  void aComplaintShowsNoPassword(String start) {
    CliResult result =
        CliResult.of((Object[]) (start + "http://me:hush@127.0.0.1/a?hush").split(" "));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).doesNotContain("hush");
  }
}
