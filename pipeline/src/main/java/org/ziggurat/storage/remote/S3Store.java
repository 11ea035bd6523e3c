package org.ziggurat.storage.remote;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.storage.TempFolder;

/**
 * A {@link Store} whose keys lie below a folder of a bucket. Writing only copies into the pool;
 * uploads run meanwhile, and an object appears whole or not at all. An edited value is a temporary
 * file of this store's own, and is never uploaded.
 */
public final class S3Store implements Store {
  /**
   * The limit of {@link #kept}, on the heap. It holds all the residues of a stack of 8 GiB, or of a
   * plane of 1 GiB.
   */
  private static final int MOST_KEPT_BYTES = 16 << 20;

  private final Bucket bucket;
  private final String root;
  private final UploadPool pool;
  private final Set<Upload> unsettled = ConcurrentHashMap.newKeySet();
  private final Set<CompletableFuture<?>> running = ConcurrentHashMap.newKeySet();

  /** The last step of each finished value, which a flush waits for. */
  private final Set<CompletableFuture<?>> finishing = ConcurrentHashMap.newKeySet();

  /** Copies of values that were put, each of which saves the first {@link #get} its request. */
  private final Map<String, byte[]> kept = new ConcurrentHashMap<>();

  private final Semaphore roomToKeep = new Semaphore(0);

  private final Set<String> edited = new HashSet<>();
  private @Nullable TempFolder spillFolder;
  private @Nullable FolderStore local;
  private final AtomicBoolean isClosed = new AtomicBoolean();

  /** The first failed upload. It stays set, since that value is lost. */
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

  /** The pool's memory is freed when the last store that shares it is closed. */
  public S3Store(Bucket bucket, String root, UploadPool pool) {
    this.bucket = bucket;
    this.root = root;
    this.pool = pool;
    pool.enter();
  }

  /** A store that keeps some values in memory too, because they will be read back soon. */
  public static S3Store forScratch(Bucket bucket, String root, UploadPool pool) {
    S3Store store = new S3Store(bucket, root, pool);
    store.roomToKeep.release(MOST_KEPT_BYTES);
    return store;
  }

  @Override
  public void put(String key, MemorySegment value) {
    Appender whole = append(key);
    whole.append(value);
    whole.finish();
    if (value.byteSize() <= MOST_KEPT_BYTES && roomToKeep.tryAcquire((int) value.byteSize())) {
      kept.put(key, value.toArray(JAVA_BYTE));
    }
  }

  private byte @Nullable [] takeKept(String key) {
    byte[] value = kept.remove(key);
    roomToKeep.release(value == null ? 0 : value.length);
    return value;
  }

  @Override
  public Appender append(String key) {
    throwIfFailed();
    takeKept(key);
    Upload upload = new Upload(Server.child(root, key));
    unsettled.add(upload);
    return upload;
  }

  @Override
  public void flush() {
    for (CompletableFuture<?> value : List.copyOf(finishing)) {
      Parallel.await(value);
    }
    throwIfFailed();
  }

  @Override
  public void get(String key, MemorySegment into) {
    byte[] value = takeKept(key);
    if (value != null && value.length == into.byteSize()) {
      into.copyFrom(MemorySegment.ofArray(value));
      return;
    }
    String file = bucket.locate(Server.child(root, key));
    bucket.download(
        Server.child(root, key),
        0,
        Server.WHOLE,
        response -> {
          if (response == null || response.version().size() != into.byteSize()) {
            throw new ZigguratException(
                "The temporary file "
                    + file
                    + " is missing or damaged; start again with --overwrite.");
          }
          response.read(into);
          return into;
        });
  }

  @Override
  public StoredBytes open(String key) {
    return UploadedValue.open(bucket, Server.child(root, key));
  }

  @Override
  public void delete(String key) {
    synchronized (this) {
      if (local != null && edited.remove(key)) {
        local.delete(key);
        return;
      }
    }
    kept.keySet().forEach(this::takeKept);
    String folder = Server.child(root, key);
    Parallel.run(() -> bucket.delete(List.of(folder)), () -> bucket.deleteBelow(folder, _ -> true));
  }

  @Override
  public synchronized Editor edit(String key) {
    try {
      if (local == null) {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        TempFolder.deleteAbandoned(temporary, "ziggurat-spill-");
        spillFolder = TempFolder.forScratch(temporary, "ziggurat-spill-");
        local = new FolderStore(spillFolder.path(), false);
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable("a temporary folder", e);
    }
    edited.add(key);
    return local.edit(key);
  }

  @Override
  public void close() {
    if (isClosed.getAndSet(true)) {
      return;
    }
    for (CompletableFuture<?> upload : List.copyOf(running)) {
      upload.handle((_, _) -> true).join();
    }
    List<Upload> left = List.copyOf(unsettled);
    unsettled.clear();
    try {
      Parallel.forEach(left.stream(), Upload::abandon);
    } catch (ZigguratException _) {
      // Whoever claims or completes the output next aborts what is left.
    } finally {
      pool.leave();
      deleteLocal();
    }
  }

  private synchronized void deleteLocal() {
    if (local != null && spillFolder != null) {
      local.close();
      edited.forEach(local::delete);
      try {
        spillFolder.deleteScratch();
      } catch (IOException e) {
        throw ZigguratException.unwritable(spillFolder.path(), e);
      }
    }
  }

  private void throwIfFailed() {
    RuntimeException failed = failure.get();
    if (failed != null) {
      throw failed;
    }
  }

  /** Runs a request in the background, and then frees its body. */
  private <T> CompletableFuture<T> start(UploadBody content, Supplier<T> request) {
    CompletableFuture<T> started =
        pool.upload(
            () -> {
              try (content) {
                throwIfFailed();
                if (isClosed.get()) {
                  throw new CancelledException();
                }
                return request.get();
              } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
                throw e;
              } catch (Error e) {
                failure.compareAndSet(null, new IllegalStateException(e));
                throw e;
              }
            });
    track(started, running);
    return started;
  }

  @SuppressWarnings("UndefinedEquals") // A future equals only itself, as is wanted.
  private static void track(CompletableFuture<?> work, Set<CompletableFuture<?>> among) {
    among.add(work);
    var _ = work.whenComplete((_, _) -> among.remove(work));
  }

  /** One request if the value fits a part, and otherwise an upload in parts of its own. */
  private final class Upload implements Appender {
    private final String key;
    private final List<CompletableFuture<String>> tags = new ArrayList<>();
    private @Nullable CompletableFuture<Multipart> begun;
    private UploadBody part = new UploadBody(pool);
    private long size;

    Upload(String key) {
      this.key = key;
    }

    @Override
    public synchronized long append(MemorySegment bytes) {
      throwIfFailed();
      long offset = size;
      for (long done = 0; done < bytes.byteSize(); ) {
        if (part.size() == Multipart.partBytes(tags.size() + 1)) {
          sendPart();
        }
        long count =
            Math.min(bytes.byteSize() - done, Multipart.partBytes(tags.size() + 1) - part.size());
        part.add(bytes.asSlice(done, count));
        done += count;
      }
      size += bytes.byteSize();
      return offset;
    }

    private UploadBody takePart() {
      UploadBody full = part;
      part = new UploadBody(pool);
      return full;
    }

    private void sendPart() {
      int number = tags.size() + 1;
      if (number > Multipart.MOST_PARTS) {
        throw new ZigguratException(
            bucket.locate(key) + " is too large for S3; choose smaller --shards.");
      }
      if (begun == null) {
        begun = start(new UploadBody(pool), () -> Multipart.begin(bucket, key));
      }
      CompletableFuture<Multipart> upload = begun;
      UploadBody full = takePart();
      tags.add(start(full, () -> Parallel.await(upload).send(number, full)));
    }

    @Override
    public synchronized void finish() {
      CompletableFuture<Multipart> upload = begun;
      if (upload != null) {
        sendPart();
      }
      UploadBody rest = takePart();
      List<CompletableFuture<String>> parts = List.copyOf(tags);
      long total = size;
      track(
          start(
              rest,
              () -> {
                if (upload == null) {
                  bucket.write(key, rest);
                } else {
                  Parallel.await(upload)
                      .complete(parts.stream().map(Parallel::await).toList(), total);
                }
                return unsettled.remove(this);
              }),
          finishing);
    }

    synchronized void abandon() {
      part.close();
      if (begun != null && !begun.isCompletedExceptionally()) {
        begun.join().abort();
      }
    }
  }
}
