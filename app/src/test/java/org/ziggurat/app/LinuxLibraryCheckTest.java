package org.ziggurat.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LinuxLibraryCheckTest {
  @Test
  void aMissingGtkNamesThePackageToInstall() {
    assertThat(new LinuxLibraryCheck(false, true).obstacle().orElseThrow()).contains("libgtk-3-0");
  }

  @Test
  void aMissingDisplayPointsToTheCommandLine() {
    assertThat(new LinuxLibraryCheck(true, false).obstacle().orElseThrow())
        .contains("ziggurat convert");
    assertThat(new LinuxLibraryCheck(true, true).obstacle()).isEmpty();
  }
}
