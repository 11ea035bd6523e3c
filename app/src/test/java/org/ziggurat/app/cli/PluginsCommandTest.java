package org.ziggurat.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.plugin.Plugins;
import org.ziggurat.testing.PluginJars;
import org.ziggurat.testing.ReleaseServer;

class PluginsCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final AtomicInteger requests = new AtomicInteger();

  @TempDir Path folder;
  private Path jar;
  private boolean agrees;

  @BeforeEach
  void makeAJar() throws IOException {
    jar = PluginJars.bioFormats(folder.resolve("100% mine.jar"), "9.1.0");
  }

  @Test
  void withNoCopyItSaysHowToGetOne() throws Exception {
    assertThat(run()).contains("not installed", "plugins install", "plugins use PATH");
    assertThat(requests).hasValue(0);
  }

  @Test
  void aCopyIsUsedUntilItIsForgotten() throws Exception {
    run("use", jar.toString());
    assertThat(run()).contains("Bio-Formats 9.1.0", jar.toString());
    assertThat(run("forget")).contains("not installed");
    assertThat(jar).exists();
  }

  @Test
  void installShowsTheLicenceAndTheProgress() throws Exception {
    agrees = true;
    assertThat(run("install")).contains("Bio-Formats 9.1.0", "bio-formats-9.1.0.jar");
    assertThat(err.toString()).containsSubsequence("General Public License", "100%");
  }

  @Test
  void nothingIsFetchedWithoutAYes() throws Exception {
    assertThatThrownBy(() -> run("install")).hasMessageContaining("--yes");
    assertThat(requests).hasValue(0);

    assertThat(run("install", "--yes")).contains("Bio-Formats 9.1.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"instal", "use", "forget it"})
  void anyOtherActionIsWrongUsage(String words) {
    assertThatThrownBy(() -> run(words.split(" "))).isInstanceOf(UsageException.class);
  }

  /** Runs against a site on loopback, and returns the standard output. */
  private String run(String... args) throws Exception {
    byte[] bytes = Files.readAllBytes(jar);
    try (ReleaseServer site =
        new ReleaseServer(
            exchange -> {
              requests.incrementAndGet();
              ReleaseServer.sending(200, bytes).handle(exchange);
            })) {
      Command command =
          new PluginsCommand(
              Plugins.in(folder.resolve("data")), site.releaseOf("9.1.0", bytes), _ -> agrees);

      out.getBuffer().setLength(0);
      Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), false);
      assertThat(command.run(new Arguments("plugins", command.syntax(), List.of(args)), terminal))
          .isZero();
      return out.toString();
    }
  }
}
