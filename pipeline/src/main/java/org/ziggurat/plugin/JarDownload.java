package org.ziggurat.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;

/**
 * Downloads a release to a {@code .part} file, which the search for plug-ins ignores, and renames
 * it once it is checked.
 */
record JarDownload(Release release, DownloadMonitor monitor) {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  void saveAs(Path jar) {
    Path part = jar.resolveSibling(jar.getFileName() + "." + UUID.randomUUID() + ".part");
    try {
      Files.createDirectories(part.toAbsolutePath().getParent());
      Files.createFile(part).toFile().deleteOnExit();
      try {
        fetch(part);
        check(part);
        try (FileChannel channel = FileChannel.open(part, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        Files.move(part, jar, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(jar, e);
    }
    monitor.progress(release.bytes(), release.bytes());
  }

  private void fetch(Path part) throws IOException {
    try (HttpClient client =
        HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build()) {
      try {
        Future<HttpResponse<Path>> response =
            client.sendAsync(
                HttpRequest.newBuilder(release.address()).build(),
                BodyHandlers.limiting(BodyHandlers.ofFile(part), release.bytes() + (1 << 20)));
        int status = await(response, part).statusCode();
        if (status != 200) {
          throw failure("the server answered with status " + status, null);
        }
      } finally {
        client.shutdownNow();
      }
    }
  }

  private HttpResponse<Path> await(Future<HttpResponse<Path>> response, Path part)
      throws IOException {
    long arrived = 0;
    long idleTicks = 0;
    while (!monitor.isCancelled()) {
      try {
        return response.get(TICK.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        long size = Files.size(part);
        idleTicks = size == arrived ? idleTicks + 1 : 0;
        arrived = size;
        if (idleTicks > IDLE_TIMEOUT.dividedBy(TICK)) {
          throw failure("nothing arrived for " + IDLE_TIMEOUT.toSeconds() + " seconds", null);
        }
        monitor.progress(Math.min(arrived, release.bytes()), release.bytes());
      } catch (ExecutionException e) {
        Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
        throw failure(
            cause instanceof ConnectException
                ? "the server cannot be reached"
                : "the transfer broke off (" + cause.getMessage() + ")",
            cause);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    throw new CancelledException();
  }

  private void check(Path part) throws IOException {
    long size = Files.size(part);
    if (size != release.bytes()) {
      throw failure(size + " bytes arrived in place of " + release.bytes(), null);
    }
    if (!sha256(part).equalsIgnoreCase(release.sha256())) {
      throw failure("what arrived has the wrong checksum, and was discarded", null);
    }
  }

  private static String sha256(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  private ZigguratException failure(String reason, @Nullable Throwable cause) {
    return new ZigguratException(
        "Cannot download "
            + release.address()
            + ": "
            + reason
            + "; try again, or fetch it in a browser and point Ziggurat to it.",
        cause);
  }
}
