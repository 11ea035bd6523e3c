package org.ziggurat.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.store.remote.Bucket;

/**
 * Keeps other conversions out of an output in a bucket. S3 has no lock that dies with a process, so
 * the holder rewrites a small object every few seconds, and one that stands still for the timeout
 * may be taken over. No clocks are compared.
 *
 * <p>The object is one line: {@code ziggurat-lease-1 HOLDER MACHINE PROCESS BEAT}.
 */
final class Lease implements AutoCloseable {
  private static final String FORMAT = "ziggurat-lease-1";
  private static final String UNKNOWN = "-";
  private static final String MACHINE = machine();

  /** Holders in this process that have ended, but may not have been able to tell the server. */
  private static final Set<String> ENDED = ConcurrentHashMap.newKeySet();

  private final Bucket bucket;
  private final String key;
  private final Path output;
  private final String holder = UUID.randomUUID().toString();
  private final long timeoutNanos = Bucket.timeout().toNanos();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Turns renewals = new Turns();
  private volatile long confirmedNanos;
  private volatile boolean isHeld;
  private long beat;

  /** A lease that is not held yet. */
  Lease(Bucket bucket, String key, Path output) {
    this.bucket = bucket;
    this.key = key;
    this.output = output;
  }

  /** Throws if another conversion holds it, which may take until the timeout to tell. */
  void acquire() {
    Optional<Bucket.Document> earlier = bucket.read(key);
    boolean isFree = earlier.isEmpty() || isDead(earlier.get()) || standsStill(earlier.get());
    if (!isFree || !write(earlier.map(Bucket.Document::tag).orElse(null))) {
      throw Workspace.busy(output);
    }
    isHeld = true;
    Thread.ofPlatform().name("ziggurat-lease").daemon().start(this::keepAlive);
  }

  /** A check, for a process that joins in, that a holder still has the lease; nothing if not. */
  static Optional<Runnable> watch(Bucket bucket, String key, Path output, String holder) {
    return bucket
        .read(key)
        .filter(lease -> field(lease, 1).equals(holder))
        .map(_ -> fence(bucket, key, output, holder));
  }

  String holder() {
    return holder;
  }

  private static Runnable fence(Bucket bucket, String key, Path output, String holder) {
    AtomicLong checked = new AtomicLong(System.nanoTime());
    Turns turns = new Turns();
    return () ->
        turns.take(
            () -> {
              long now = System.nanoTime();
              if (now - checked.get() > Bucket.timeout().toNanos() / 30) {
                if (bucket.read(key).filter(lease -> field(lease, 1).equals(holder)).isEmpty()) {
                  throw new ZigguratException(
                      "The conversion that was writing " + output + " has ended.");
                }
                checked.set(now);
              }
            });
  }

  private boolean standsStill(Bucket.Document seen) {
    for (long start = System.nanoTime(); System.nanoTime() - start < timeoutNanos; ) {
      bucket.checkpoint();
      if (!rest(timeoutNanos / 30)
          || bucket.read(key).filter(now -> now.text().equals(seen.text())).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDead(Bucket.Document lease) {
    if (ENDED.contains(field(lease, 1))) {
      return true;
    }
    return !MACHINE.equals(UNKNOWN)
        && field(lease, 0).equals(FORMAT)
        && field(lease, 2).equals(MACHINE)
        && field(lease, 3).matches("\\d{1,18}")
        && ProcessHandle.of(Long.parseLong(field(lease, 3))).isEmpty();
  }

  /** Names the processes among which this one's number means something; only Linux tells. */
  private static String machine() {
    try {
      return new Digest()
          .add(Files.readString(Path.of("/proc/sys/kernel/random/boot_id")))
          .add(Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString())
          .add(System.getProperty("user.name", ""))
          .toString();
    } catch (IOException | UnsupportedOperationException _) {
      return UNKNOWN;
    }
  }

  private static String field(Bucket.Document lease, int index) {
    return Stream.of(lease.text().split(" ")).skip(index).findFirst().orElse("");
  }

  private Optional<Bucket.Document> ours() {
    return bucket.read(key).filter(lease -> field(lease, 1).equals(holder));
  }

  private boolean write(@Nullable String tag) {
    long start = System.nanoTime();
    String line =
        FORMAT + " " + holder + " " + MACHINE + " " + ProcessHandle.current().pid() + " " + beat++;
    bucket.writeIf(key, tag, line.getBytes(UTF_8));
    Optional<Bucket.Document> now = ours();
    if (now.isPresent() && now.get().text().equals(line)) {
      confirmedNanos = start;
    }
    return now.isPresent();
  }

  private void keepAlive() {
    while (isHeld && rest(timeoutNanos / 6)) {
      try {
        renewAfter(0);
      } catch (ZigguratException _) {
        // The next write renews it by itself, and reports what is wrong.
      }
    }
  }

  /** False if the lease is closed meanwhile, or the thread is interrupted. */
  private boolean rest(long nanos) {
    try {
      return !closed.await(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void renewAfter(long ageNanos) {
    renewals.take(() -> renewIfOlder(ageNanos));
  }

  private synchronized void renewIfOlder(long ageNanos) {
    if (isHeld && System.nanoTime() - confirmedNanos >= ageNanos) {
      isHeld = ours().filter(lease -> write(lease.tag())).isPresent();
    }
  }

  /** Throws unless the lease is good for half the timeout yet, as it may not be after a sleep. */
  void require() {
    if (!isFresh()) {
      renewAfter(timeoutNanos / 2);
    }
    if (!isHeld) {
      throw new ZigguratException(
          "Another conversion has taken over "
              + output
              + "; wait for it, or choose another output.");
    }
  }

  private boolean isFresh() {
    return System.nanoTime() - confirmedNanos < timeoutNanos / 2;
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    boolean wasHeld = isHeld;
    isHeld = false;
    if (bucket.hasGivenUp()) {
      return; // That request may yet land, so the next writer must wait for the timeout.
    }
    boolean isDeleted = false;
    try {
      if (wasHeld && ours().isPresent()) {
        bucket.delete(List.of(key));
        isDeleted = true;
      }
    } finally {
      if (!isDeleted) {
        ENDED.add(holder);
      }
    }
  }
}
