package org.ziggurat.app.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.ziggurat.Job;
import org.ziggurat.settings.Settings;

class ShellCommandTest {
  private static final Job AWKWARD =
      new Job(
          "/data/Ann's $HOME `x` *.tif",
          "/data/Zürich; \"b\"\n!.zarr",
          Settings.parse(List.of("--chunks=1,64,64", "--channel-names=a b,c’d")));

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aShellReadsBackEveryWordAsItWas() throws IOException {
    String script = "ziggurat() { printf '%s\\0' \"$@\"; }; " + ShellCommand.posix(AWKWARD);
    try (InputStream words = new ProcessBuilder("sh", "-c", script).start().getInputStream()) {
      assertThat(new String(words.readAllBytes(), UTF_8).split("\0"))
          .containsExactly(
              "convert",
              AWKWARD.input(),
              AWKWARD.output(),
              "--chunks=1,64,64",
              "--channel-names=a b,c’d");
    }
  }

  @Test
  void powerShellGetsItsOwnQuotes() {
    assertThat(ShellCommand.powerShell(AWKWARD))
        .startsWith("ziggurat convert '/data/Ann''s $HOME `x` *.tif' ")
        .endsWith(" '--chunks=1,64,64' '--channel-names=a b,c’’d'");
  }
}
