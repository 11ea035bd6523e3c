package org.ziggurat.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowNeedsTest {
  @Test
  void aMissingGtkNamesThePackageToInstall() {
    assertThat(new WindowNeeds(false, true).obstacle().orElseThrow()).contains("libgtk-3-0");
  }

  @Test
  void aMissingDisplayPointsToTheCommandLine() {
    assertThat(new WindowNeeds(true, false).obstacle().orElseThrow()).contains("ziggurat convert");
    assertThat(new WindowNeeds(true, true).obstacle()).isEmpty();
  }
}
