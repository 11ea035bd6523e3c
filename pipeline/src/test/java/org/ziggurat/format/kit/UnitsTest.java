package org.ziggurat.format.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class UnitsTest {
  @Test
  void aUnitThatWasSavedInLatin1IsStillRead() {
    assertThat(Units.micrometres(2, asUtf8("µm"))).isEqualTo(2);
    assertThat(Units.micrometres(2, asUtf8("Å"))).isEqualTo(2e-4);
    assertThat(Units.seconds(2, asUtf8("µs"))).isEqualTo(2e-6);
  }

  private static String asUtf8(String unit) {
    return new String(unit.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
  }
}
