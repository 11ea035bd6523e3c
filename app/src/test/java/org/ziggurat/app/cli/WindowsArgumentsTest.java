package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WindowsArgumentsTest {
  @Test
  void theInstalledLauncherPassesAllButItsOwnName() {
    assertThat(WindowsArguments.own(List.of("ziggurat.exe", "info", "細胞.tif"), true))
        .contains(List.of("info", "細胞.tif"));
  }

  @Test
  void javasOwnOptionsAreLeftOut() {
    List<String> line =
        List.of("java", "@jvm.args", "-jar", "C:\\z\\ziggurat.jar", "info", "*.tif");
    assertThat(WindowsArguments.own(line, false)).contains(List.of("info", "*.tif"));
    assertThat(
            WindowsArguments.own(
                List.of("java", "-cp", "ziggurat.jar", "org.ziggurat.app.Main"), false))
        .contains(List.of());
  }

  @Test
  void anotherProgramsArgumentsAreNotTaken() {
    assertThat(WindowsArguments.own(List.of("java", "-cp", "ziggurat.jar", "Other", "a"), false))
        .isEmpty();
  }
}
