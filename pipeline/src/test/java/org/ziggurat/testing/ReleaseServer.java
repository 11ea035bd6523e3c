package org.ziggurat.testing;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.ziggurat.plugin.Release;

/** A server on loopback that stands for the site that publishes a plug-in. */
public final class ReleaseServer implements AutoCloseable {
  private final HttpServer server;

  public ReleaseServer(HttpHandler handler) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/", handler);
    server.start();
  }

  /** Answers with a status and a body. */
  public static HttpHandler sending(int status, byte[] body) {
    return exchange -> {
      try (exchange) {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
      }
    };
  }

  /** A release at this server that is right only if these bytes arrive. */
  public Release releaseOf(String version, byte[] jar) throws NoSuchAlgorithmException {
    URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/plugin.jar");
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(jar);
    return new Release(version, address, jar.length, HexFormat.of().formatHex(digest));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
