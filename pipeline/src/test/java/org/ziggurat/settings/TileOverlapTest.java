package org.ziggurat.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.error.SettingsException;

class TileOverlapTest {
  private static TileOverlap parse(String text) {
    return TileOverlap.syntax().parser().apply(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.1", ".15, .2", "0,0.1"})
  void aFractionIsNotTakenForAPercentage(String text) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining("a tenth is 10");
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0", "0.5 %, 0.5, 0.5", "'10%, 12.5', 10, 12.5"})
  void aPercentageReadsBackAsItPrints(String text, double y, double x) {
    assertThat(parse(text)).isEqualTo(new TileOverlap(y, x));
    assertThat(parse(parse(text).toString())).isEqualTo(new TileOverlap(y, x));
  }
}
