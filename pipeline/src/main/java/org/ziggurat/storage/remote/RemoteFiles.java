package org.ziggurat.storage.remote;

import java.io.ByteArrayInputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/**
 * Caches one server's answers for one opened location. Every range of a file must come from the
 * version that was first seen, so that no image mixes two versions.
 */
final class RemoteFiles {
  /** More than the shard indexes that are cached, each of which is good for one version. */
  private static final int MOST_REMEMBERED = 1 << 17;

  /** Such a file is always read after it is looked up, so the look-up fetches its start too. */
  private static final Pattern METADATA = Pattern.compile("(?s)(.*/)?(\\.z\\w+|[^/]*\\.json)");

  private static final int USUAL_METADATA_BYTES = 16 * HeaderCache.PAGE_BYTES;

  private final Server server;
  private final Tree tree;
  private final HeaderCache pages = new HeaderCache();
  private final Map<String, Optional<FileVersion>> versions = new LinkedHashMap<>(16, 0.75f, true);

  /** How folders are found, which is where buckets and web servers differ. */
  interface Tree {
    boolean isFolder(String key);

    /** Whether a folder's files can be listed, as far as is known. */
    default boolean canList(String folder) {
      return true;
    }

    /** Whether the refusal of a key is to be taken for its absence. */
    default boolean mayBeAbsent(String refusedKey) {
      return false;
    }

    /** Whether a cached listing shows that a key is not a file. */
    default boolean lacksFile(String key) {
      return false;
    }

    /** Whether a cached listing shows that a key is not a folder. */
    default boolean lacksFolder(String key) {
      return false;
    }

    /** The names in a folder; none if it is absent. */
    Stream<String> names(String folder);

    /** Drops what is remembered of folders. */
    default void forget() {}

    /** Gives text that changes when the folder does, leaving out keys that fail a test. */
    void stamp(String folder, Predicate<String> counts, Consumer<String> into);
  }

  RemoteFiles(Server server, boolean isInput) {
    this.server = server;
    tree =
        server instanceof Bucket bucket
            ? isInput ? new GetOnlyTree(bucket, this) : new BucketTree(bucket)
            : new WebTree(this);
  }

  /** Whether a bucket may be read without listing it. The guards of an output need the listing. */
  boolean isInput() {
    return tree instanceof GetOnlyTree;
  }

  Server server() {
    return server;
  }

  Tree tree() {
    return tree;
  }

  HeaderCache pages() {
    return pages;
  }

  /** Runs look-ups in parallel, to fill the cache. */
  static void expect(Stream<Runnable> requests) {
    Parallel.forEach(
        requests,
        request -> {
          try {
            request.run();
          } catch (DeniedException _) {
            // The caller that needs the answer asks again, and gets the error then.
          }
        });
  }

  /** Looks a key up as a file and, where that takes only one more request, as a folder. */
  void expectEither(String key) {
    if (server instanceof Bucket && known(key) == null && !tree.lacksFile(key)) {
      expect(Stream.of(() -> version(key), () -> tree.isFolder(key)));
    }
  }

  /** A file's version; nothing if it is certainly absent. */
  Optional<FileVersion> version(String key) {
    Optional<FileVersion> known = known(key);
    if (known != null) {
      return known;
    }
    return key.isEmpty() || tree.lacksFile(key) ? Optional.empty() : ask(key);
  }

  /**
   * As {@link #version}, from the server itself. Signed URLs allow no HEAD, so this gets a byte, or
   * the pages that metadata usually fills.
   */
  Optional<FileVersion> ask(String key) {
    int wanted = METADATA.matcher(key).matches() ? USUAL_METADATA_BYTES : 1;
    Server.ResponseReader<Optional<FileVersion>> reader =
        response -> {
          if (response == null || isFolderPage(key, response)) {
            return Optional.empty();
          }
          byte[] start = response.readStart(wanted);
          if (wanted > 1 && response.start() == 0) {
            pages.keep(key, response.version(), 0, start);
          }
          return Optional.of(response.version());
        };
    Optional<FileVersion> found = unlessAbsent(key, () -> server.download(key, 0, wanted, reader));
    remember(key, found);
    return found;
  }

  private <T> Optional<T> unlessAbsent(String key, Supplier<Optional<T>> request) {
    try {
      return request.get();
    } catch (DeniedException e) {
      if (!tree.mayBeAbsent(key)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private boolean isFolderPage(String key, ResponseBody response) {
    return response.isPage() && server instanceof WebServer && tree.isFolder(key);
  }

  /** Opens a file of which ranges will be read. */
  Optional<StoredBytes> open(String key) {
    return version(key).map(version -> new RemoteFile(this, key, version, null));
  }

  /** Opens a file that will be read from start to end, at the cost of one request in all. */
  Optional<StoredBytes> openWhole(String key) {
    Optional<FileVersion> known = known(key);
    if (known == null ? tree.lacksFile(key) : known.isEmpty()) {
      return Optional.empty();
    }
    byte[] kept = known == null ? null : pages.whole(key, known.get());
    if (known != null && kept != null) {
      ResponseBody copy = new ResponseBody(known.get(), 0, false, new ByteArrayInputStream(kept));
      return Optional.of(new RemoteFile(this, key, copy.version(), copy));
    }
    Optional<ResponseBody> response =
        unlessAbsent(
            key,
            () ->
                server
                    .retries()
                    .run("read " + server.locate(key), () -> server.request(key, 0, Server.WHOLE)));
    if (known != null && response.isEmpty()) {
      throw changed(key);
    }
    try {
      response.ifPresent(body -> rememberIfRoom(key, body.version()));
    } catch (ZigguratException e) {
      response.ifPresent(ResponseBody::close);
      throw e;
    }
    return response.map(body -> new RemoteFile(this, key, body.version(), body));
  }

  @SuppressWarnings("NullableOptional") // Unknown, absent and present are three answers.
  private synchronized @Nullable Optional<FileVersion> known(String key) {
    return versions.get(key);
  }

  /** A file that is read whole cannot mix versions, so it must not evict one that could. */
  private synchronized void rememberIfRoom(String key, FileVersion version) {
    if (versions.size() < MOST_REMEMBERED / 8 || versions.containsKey(key)) {
      remember(key, Optional.of(version));
    }
  }

  synchronized void remember(String key, Optional<FileVersion> version) {
    Optional<FileVersion> earlier = versions.putIfAbsent(key, version);
    if (earlier != null && !earlier.equals(version)) {
      throw changed(key);
    }
    if (versions.size() > MOST_REMEMBERED) {
      versions.remove(versions.keySet().iterator().next());
    }
  }

  void forgetAbsences() {
    tree.forget();
    synchronized (this) {
      versions.values().removeIf(Optional::isEmpty);
    }
  }

  ZigguratException changed(String key) {
    return new ZigguratException(
        server.locate(key)
            + " changed while it was being read; open it again once nothing is writing to it.");
  }
}
