package org.ziggurat.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.S3Server;

/**
 * A bucket on loopback that answers as Amazon's does under a default retention, and for keys that
 * may get objects but not list them.
 */
final class StrictBucket implements AutoCloseable {
  final Map<String, byte[]> objects = new ConcurrentHashMap<>();
  final AtomicInteger refusedUploads = new AtomicInteger();
  private final HttpServer server;

  StrictBucket() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 256);
    server.createContext("/", this::serve);
    server.start();
  }

  Settings settings() {
    return S3Server.settingsFor(URI.create("http://127.0.0.1:" + server.getAddress().getPort()))
        .with(Options.S3_ANONYMOUS, true);
  }

  /** Takes in a file or a folder, and gives its address. */
  String add(Path path) throws IOException {
    for (Path file : Outputs.files(path)) {
      String key = path.getParent().relativize(file).toString().replace('\\', '/');
      objects.put("data/" + key, Files.readAllBytes(file));
    }
    return "s3://strict/data/" + path.getFileName();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String key = exchange.getRequestURI().getPath().replaceFirst("/strict/?", "");
      byte[] body = exchange.getRequestBody().readAllBytes();
      if (exchange.getRequestMethod().equals("PUT")) {
        put(exchange, key, body);
      } else if (objects.containsKey(key)) {
        get(exchange, objects.get(key));
      } else {
        refuse(exchange, 403, "AccessDenied", "Access Denied");
      }
    }
  }

  private void put(HttpExchange exchange, String key, byte[] body) throws IOException {
    if (!md5(body).equals(exchange.getRequestHeaders().getFirst("Content-MD5"))) {
      refusedUploads.incrementAndGet();
      refuse(
          exchange,
          400,
          "InvalidRequest",
          "Content-MD5 OR x-amz-checksum- HTTP header is required for Put Object requests with"
              + " Object Lock parameters");
      return;
    }
    objects.put(key, body);
    exchange.getResponseHeaders().set("ETag", "\"part\"");
    exchange.sendResponseHeaders(200, -1);
  }

  private static void get(HttpExchange exchange, byte[] bytes) throws IOException {
    String range = exchange.getRequestHeaders().getFirst("Range");
    String[] ends =
        (range == null ? "0-" + bytes.length : range.replace("bytes=", "")).split("-", -1);
    int first = Integer.parseInt(ends[0]);
    int last = Math.min(bytes.length - 1, Integer.parseInt(ends[1]));
    exchange.getResponseHeaders().set("ETag", "\"" + Arrays.hashCode(bytes) + "\"");
    if (range != null) {
      exchange
          .getResponseHeaders()
          .set("Content-Range", "bytes " + first + "-" + last + "/" + bytes.length);
    }
    exchange.sendResponseHeaders(range == null ? 200 : 206, last - first + 1L);
    exchange.getResponseBody().write(bytes, first, last - first + 1);
  }

  private static void refuse(HttpExchange exchange, int status, String code, String message)
      throws IOException {
    byte[] xml =
        ("<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>")
            .getBytes(UTF_8);
    exchange.sendResponseHeaders(status, xml.length);
    exchange.getResponseBody().write(xml);
  }

  private static String md5(byte[] bytes) {
    try {
      return Base64.getEncoder().encodeToString(MessageDigest.getInstance("MD5").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
