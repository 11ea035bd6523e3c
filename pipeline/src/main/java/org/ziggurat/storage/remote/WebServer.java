package org.ziggurat.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Timeout;
import org.ziggurat.util.Url;

/** A server of HTTP or HTTPS. The URL's user and query go with every request to it. */
final class WebServer implements Server {
  private static final int MOST_REDIRECTS = 5;

  private final Url url;
  private final Retries retries = new Retries("check the address and the network");

  WebServer(Url url) {
    this.url = url;
    address(url.key());
  }

  @Override
  public String origin() {
    return url.origin();
  }

  @Override
  public Retries retries() {
    return retries;
  }

  @Override
  public Optional<ResponseBody> send(String key, long offset, long length) throws IOException {
    URI first = address(key);
    URI address = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      boolean isSameServer =
          first.getScheme().equals(address.getScheme())
              && Objects.equals(first.getRawAuthority(), address.getRawAuthority());
      HttpURLConnection connection = connect(address, Server.range(offset, length), isSameServer);
      int status = connection.getResponseCode();
      Function<String, Optional<String>> headers =
          name -> Optional.ofNullable(connection.getHeaderField(name));
      if (status == 200 || status == 206) {
        return Optional.of(
            ResponseBody.of(locate(key), status, headers, connection.getInputStream()));
      }
      ResponseBody.drop(status >= 400 ? connection.getErrorStream() : connection.getInputStream());
      if (status / 100 != 3) {
        return refusal(key, status, headers.apply("Retry-After"));
      }
      address = redirect(key, address, headers.apply("Location").orElse(""));
    }
    throw new ZigguratException(locate(key) + " is redirected in a loop; check the address.");
  }

  private HttpURLConnection connect(URI address, @Nullable String range, boolean isSameServer)
      throws IOException {
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setConnectTimeout((int) Math.ceilDiv(Timeout.millis(), 3));
    connection.setReadTimeout((int) Timeout.millis());
    connection.setInstanceFollowRedirects(false);
    connection.setUseCaches(false);
    connection.setRequestProperty("Accept", "*/*");
    connection.setRequestProperty("Accept-Encoding", "identity");
    connection.setRequestProperty("User-Agent", "Ziggurat");
    if (range != null) {
      connection.setRequestProperty("Range", range);
    }
    if (isSameServer && !url.user().isEmpty()) {
      String user = Url.decode(url.user()) + (url.user().contains(":") ? "" : ":");
      connection.setRequestProperty(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
    }
    return connection;
  }

  private Optional<ResponseBody> refusal(String key, int status, Optional<String> retryAfter)
      throws IOException {
    if (status < 0) {
      throw new IOException("Not HTTP");
    }
    if (Retries.BusyException.isFor(status)) {
      throw new Retries.BusyException(status, retryAfter);
    }
    return switch (status) {
      case 404 -> Optional.empty();
      case 416 -> Optional.of(ResponseBody.pastTheEnd());
      default ->
          throw new DeniedException(
              "Cannot read "
                  + locate(key)
                  + (status == 401 || status == 403
                      ? ": access is denied, which some servers also say of a missing file; check"
                          + " the address, and any password or signature in it."
                      : ": the server answers with status " + status + "; check the address."));
    };
  }

  private URI redirect(String key, URI from, String location) {
    try {
      URI to = from.resolve(new URI(location));
      if (to.getHost() != null && List.of("https", from.getScheme()).contains(to.getScheme())) {
        return to;
      }
    } catch (URISyntaxException _) {
      // Refused below.
    }
    throw new DeniedException(
        locate(key) + " is redirected to an address that is malformed or not secure; check it.");
  }

  /** The part that the user typed is sent as typed, since a signature may cover it. */
  private URI address(String key) {
    String typed = url.key();
    boolean isBelow = !typed.isEmpty() && (key + "/").startsWith(typed + "/");
    String path =
        isBelow ? escapeStrays(url.path()) + encode(key.substring(typed.length())) : encode(key);
    String query = url.query().isEmpty() ? "" : "?" + escapeStrays(url.query());
    try {
      URI address = new URI(origin() + "/" + path + query).parseServerAuthority();
      if (address.getHost() != null && address.getPort() <= 0xFFFF) {
        return address;
      }
    } catch (URISyntaxException _) {
      // Refused below.
    }
    throw new SettingsException(url + " is not a valid address; check it.");
  }

  private static String encode(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  private static String escapeStrays(String typed) {
    return Pattern.compile("%(?!\\p{XDigit}{2})|[^-\\w.~!$&'()*+,;=:@/?%]+")
        .matcher(typed)
        .replaceAll(stray -> encode(stray.group()));
  }
}
