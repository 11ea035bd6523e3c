package org.ziggurat.storage.remote;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/** A bucket or a web server: bytes under keys, which have slashes between their parts. */
public interface Server {
  /** Stands for a length, to ask for a whole file. */
  long WHOLE = -1;

  /** The URL of the root, with no slash at its end. */
  String origin();

  Retries retries();

  /**
   * One try at getting a range, of which the server may send more or less.
   *
   * @return nothing only if the server says that there is no such file
   * @throws IOException if another try may succeed
   * @throws ZigguratException if none will
   */
  Optional<ResponseBody> send(String key, long offset, long length) throws IOException;

  /** As {@link #send}, with waits that cancelling cuts short. */
  default Optional<ResponseBody> request(String key, long offset, long length) throws IOException {
    CancelTimeout cancelTimeout = retries().cancelTimeout();
    return cancelTimeout
        .watch(() -> send(key, offset, length))
        .map(
            got ->
                new ResponseBody(
                    got.version(), got.start(), got.isPage(), cancelTimeout.watch(got.body())));
  }

  /** Reads a response; it is called again with a new one if that breaks off. */
  interface ResponseReader<T> {
    /** {@code response} is null if there is no such file. */
    T read(@Nullable ResponseBody response) throws IOException;
  }

  /** As {@link #request}, with retries that cover reading the body too. */
  default <T> T download(String key, long offset, long length, ResponseReader<T> reader) {
    return retries()
        .run(
            "read " + locate(key),
            () -> {
              try (ResponseBody response = request(key, offset, length).orElse(null)) {
                return reader.read(response);
              }
            });
  }

  default String locate(String key) {
    return key.isEmpty() ? origin() : origin() + "/" + key;
  }

  /** The value of a {@code Range} header; null for a whole file. */
  static @Nullable String range(long offset, long length) {
    return length == WHOLE ? null : "bytes=" + offset + "-" + (offset + length - 1);
  }

  /** The key of a name in a folder. */
  static String child(String folder, String name) {
    return folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
  }
}
