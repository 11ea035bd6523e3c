package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ErrorConsoleTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aDescriptorThatIsNotOpenIsNoTerminal() {
    assertThat(ErrorConsole.isTerminal(1 << 20)).isFalse();
  }
}
