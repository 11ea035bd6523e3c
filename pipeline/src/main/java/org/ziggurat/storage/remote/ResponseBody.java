package org.ziggurat.storage.remote;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * A response whose body is still to be read.
 *
 * @param start the offset in the file at which the body begins
 * @param isPage whether it is HTML, which servers send for a folder
 */
record ResponseBody(FileVersion version, long start, boolean isPage, InputStream body)
    implements AutoCloseable {
  /** What passes through the heap at once. */
  static final int BUFFER_BYTES = 64 << 10;

  /** A body of no stated length is measured by reading it. */
  private static final int LONGEST_UNMEASURED = 32 << 20;

  private static final Pattern RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");

  /** From a response of status 200 or 206, which is closed if it will not do. */
  static ResponseBody of(
      String file, int status, Function<String, Optional<String>> headers, InputStream body)
      throws IOException {
    try {
      return parse(file, status, headers, body);
    } catch (IOException | RuntimeException e) {
      drop(body);
      throw e;
    }
  }

  private static ResponseBody parse(
      String file, int status, Function<String, Optional<String>> headers, InputStream body)
      throws IOException {
    if (headers.apply("Content-Encoding").orElse("").matches("(?i).*(gzip|deflate|br|zstd).*")) {
      throw new ZigguratException(
          file + " is sent with a Content-Encoding, which hides its bytes; download it first.");
    }
    String tag = headers.apply("ETag").or(() -> headers.apply("Last-Modified")).orElse("");
    boolean isPage = headers.apply("Content-Type").orElse("").startsWith("text/html");
    if (status == 206) {
      Matcher range = RANGE.matcher(headers.apply("Content-Range").orElse("").strip());
      if (!range.matches()) {
        throw new ZigguratException(
            "The server of " + file + " does not say which bytes it sends; download it first.");
      }
      return new ResponseBody(
          version(Long.parseLong(range.group(2)), tag),
          Long.parseLong(range.group(1)),
          isPage,
          body);
    }
    Optional<String> length = headers.apply("Content-Length").filter(n -> n.matches("\\d{1,18}"));
    if (length.isPresent()) {
      return new ResponseBody(version(Long.parseLong(length.get()), tag), 0, isPage, body);
    }
    // Without chunks, a body that was cut off would look whole.
    boolean isChunked = headers.apply("Transfer-Encoding").orElse("").matches("(?i).*chunked");
    byte[] bytes = body.readNBytes(LONGEST_UNMEASURED + 1);
    if (bytes.length > LONGEST_UNMEASURED || !(isChunked || isPage)) {
      throw new ZigguratException(
          "The server of " + file + " does not say how long it is; download it first.");
    }
    drop(body);
    return new ResponseBody(version(bytes.length, tag), 0, isPage, new ByteArrayInputStream(bytes));
  }

  private static FileVersion version(long size, String tag) {
    return size == 0 ? FileVersion.EMPTY : new FileVersion(size, tag);
  }

  /** For status 416: the range begins past the end, which at offset 0 means an empty file. */
  static ResponseBody pastTheEnd() {
    return new ResponseBody(FileVersion.EMPTY, 0, false, InputStream.nullInputStream());
  }

  /** Fills a buffer with the body's next bytes. */
  void read(MemorySegment into) throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, into.byteSize())];
    for (long done = 0; done < into.byteSize(); ) {
      int count = body.read(buffer, 0, (int) Math.min(buffer.length, into.byteSize() - done));
      if (count < 0) {
        throw new EOFException();
      }
      MemorySegment.copy(buffer, 0, into, JAVA_BYTE, done, count);
      done += count;
    }
  }

  /** The body's first bytes, up to a count or the file's size. */
  byte[] readStart(int most) throws IOException {
    byte[] bytes = new byte[(int) Math.min(most, version.size())];
    read(MemorySegment.ofArray(bytes));
    return bytes;
  }

  @Override
  public void close() {
    drop(body);
  }

  static void drop(@Nullable InputStream body) {
    try {
      if (body != null) {
        body.close();
      }
    } catch (IOException _) {
      // Only the connection is lost.
    }
  }
}
