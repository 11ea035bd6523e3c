package org.ziggurat.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ziggurat.plugin.Plugin.BIO_FORMATS;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.testing.PluginJars;
import org.ziggurat.testing.ReleaseServer;

class JarDownloadTest {
  @TempDir Path temp;
  private Plugins plugins;
  private byte[] jar;

  @BeforeEach
  void publishAJar() throws IOException {
    plugins = Plugins.in(temp.resolve("data"));
    jar = Files.readAllBytes(PluginJars.bioFormats(temp.resolve("published.jar"), "9.1.0"));
  }

  @Test
  void aWholeDownloadIsUsedInPlaceOfAnEarlierChoice() throws Exception {
    plugins.use(BIO_FORMATS, PluginJars.bioFormats(temp.resolve("old.jar"), "6.0.0"));
    List<Long> progress = new ArrayList<>();

    Installation installed = download(ReleaseServer.sending(200, jar), (at, _) -> progress.add(at));

    assertThat(installed.version()).isEqualTo("9.1.0");
    assertThat(installed.location()).hasBinaryContent(jar).hasParent(plugins.folder());
    assertThat(plugins.find(BIO_FORMATS)).contains(installed);
    assertThat(progress).isSorted().endsWith((long) jar.length);
  }

  @Test
  void aRedirectIsFollowed() throws Exception {
    HttpHandler moved =
        exchange -> {
          boolean first = exchange.getRequestURI().getPath().equals("/plugin.jar");
          exchange.getResponseHeaders().add("Location", "/moved.jar");
          ReleaseServer.sending(first ? 302 : 200, jar).handle(exchange);
        };
    assertThat(download(moved, (_, _) -> {}).location()).hasBinaryContent(jar);
  }

  @Test
  void aChangedByteIsNeverUsed() {
    byte[] changed = jar.clone();
    changed[10] ^= 1;
    assertRefused(ReleaseServer.sending(200, changed), "wrong checksum");
  }

  @Test
  void aShortFileIsNeverUsed() {
    assertRefused(ReleaseServer.sending(200, Arrays.copyOf(jar, 100)), "100 bytes arrived");
  }

  @Test
  void aCutConnectionIsNeverUsed() {
    assertRefused(
        exchange -> {
          try (exchange) {
            startSending().handle(exchange);
          }
        },
        "broke off");
  }

  @Test
  void aFarLongerAnswerIsCutOff() {
    assertRefused(ReleaseServer.sending(200, new byte[4 << 20]), "broke off");
  }

  @Test
  void aMissingPageNamesItsStatus() {
    assertRefused(ReleaseServer.sending(404, new byte[9]), "status 404");
  }

  @Test
  void cancellingStopsAStalledDownload() {
    AtomicLong arrived = new AtomicLong();
    DownloadMonitor impatient =
        new DownloadMonitor() {
          @Override
          public void progress(long bytes, long totalBytes) {
            assertThat(plugins.find(BIO_FORMATS)).isEmpty();
            arrived.set(bytes);
          }

          @Override
          public boolean isCancelled() {
            return arrived.get() == 100;
          }
        };

    assertThatThrownBy(() -> download(startSending(), impatient))
        .isInstanceOf(CancelledException.class);
    assertThat(plugins.folder()).isEmptyDirectory();
  }

  private HttpHandler startSending() {
    return exchange -> {
      exchange.sendResponseHeaders(200, jar.length);
      exchange.getResponseBody().write(jar, 0, 100);
      exchange.getResponseBody().flush();
    };
  }

  private void assertRefused(HttpHandler site, String reason) {
    assertThatThrownBy(() -> download(site, (_, _) -> {}))
        .isInstanceOf(ZigguratException.class)
        .hasMessageContainingAll("plugin.jar", reason);
    assertThat(plugins.folder()).isEmptyDirectory();
  }

  private Installation download(HttpHandler site, DownloadMonitor monitor) throws Exception {
    try (ReleaseServer server = new ReleaseServer(site)) {
      return plugins.download(BIO_FORMATS, server.releaseOf("9.1.0", jar), monitor);
    }
  }
}
