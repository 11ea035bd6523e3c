package org.ziggurat.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL as a user typed it.
 *
 * @param scheme in lower case
 * @param user the part before an {@code @}, which is secret
 * @param host with its port, or a bucket
 * @param path without slashes at its ends; still percent-encoded for HTTP
 * @param query the part after a {@code ?}, which is secret
 */
public record Url(String scheme, String user, String host, String path, String query) {
  /** A password may hold a slash, but a colon with only digits after it gives a port. */
  private static final Pattern WEB_FORM = form("(?!\\d+(?:[/?#]|$))");

  /** A bucket has no port. */
  private static final Pattern S3_FORM = form("");

  private static Pattern form(String notAPort) {
    return Pattern.compile(
        "(?s)([A-Za-z][A-Za-z0-9+]+)://((?:[^/?@:\\[]*:"
            + notAPort
            + "[^@]*@)?(?:[^/?]*@)?)([^/?]*)/*([^?]*?)/*(?:\\?(.*))?");
  }

  /** Nothing if the location is a path. */
  public static Optional<Url> parse(String location) {
    boolean isS3 = location.regionMatches(true, 0, "s3:", 0, 3);
    Matcher parts = (isS3 ? S3_FORM : WEB_FORM).matcher(location);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String fragment = isS3 ? "$^" : "(?s)/*#.*";
    return Optional.of(
        new Url(
            scheme,
            parts.group(2).replaceFirst("@$", ""),
            parts.group(3),
            parts.group(4).replaceFirst(fragment, ""),
            Objects.requireNonNullElse(parts.group(5), "").replaceFirst("(?s)#.*", "")));
  }

  public boolean isS3() {
    return scheme.equals("s3");
  }

  /** The path without percent-encoding. */
  public String key() {
    return isS3() ? path : decode(path);
  }

  /** Undoes percent-encoding. Text with an invalid escape is returned unchanged. */
  public static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      return text;
    }
  }

  public String origin() {
    return scheme + "://" + host;
  }

  /** The URL without its secrets. */
  @Override
  public String toString() {
    return path.isEmpty() ? origin() : origin() + "/" + path;
  }
}
