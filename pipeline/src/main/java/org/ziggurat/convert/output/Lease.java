package org.ziggurat.convert.output;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.MachineId;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Timeout;

/**
 * Keeps other conversions out of an output. S3 and some shares have no lock that ends with its
 * process. So the holder rewrites a small file every few seconds, and a lease that is unchanged for
 * the timeout may be taken over. No clocks are compared.
 *
 * <p>The file is one line: {@code ziggurat-lease-1 HOLDER MACHINE PROCESS BEAT}.
 */
public final class Lease implements AutoCloseable {
  private static final String FORMAT = "ziggurat-lease-1";

  /** Holders in this process that have ended, but may not have been able to tell the server. */
  private static final Set<String> ENDED = ConcurrentHashMap.newKeySet();

  private final LeaseFile file;
  private final StoragePath output;

  /** Not a UUID, whose generator takes a noticeable part of a short conversion to start. */
  private final String holder =
      Long.toHexString(ThreadLocalRandom.current().nextLong() ^ ProcessHandle.current().pid());

  private final long timeoutNanos = Timeout.nanos();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final SerialRequests renewals = new SerialRequests();
  private volatile long confirmedNanos;
  private volatile boolean isHeld;
  private long beat;
  private boolean wasTakenOver;

  /** A lease that is not held yet. */
  public Lease(LeaseFile file, StoragePath output) {
    this.file = file;
    this.output = output;
  }

  /** Throws if another conversion holds it, which may take until the timeout to tell. */
  public void acquire() {
    Optional<LeaseFile.Content> earlier = file.read();
    wasTakenOver = earlier.isPresent();
    boolean isFree = earlier.isEmpty() || isDead(earlier.get()) || hasExpired(earlier.get());
    if (!isFree || !write(earlier.map(LeaseFile.Content::tag).orElse(null))) {
      throw WorkFolder.busy(output);
    }
    isHeld = true;
    Thread.ofPlatform().name("ziggurat-lease").daemon().start(this::keepAlive);
  }

  /** Whether the holder before did not give the lease up, and so may have left requests behind. */
  public boolean wasTakenOver() {
    return wasTakenOver;
  }

  /**
   * For a joining process: a check that throws once a holder has lost the lease. Nothing if it has
   * lost it already.
   */
  public static Optional<Runnable> watch(LeaseFile file, StoragePath output, String holder) {
    return file.read()
        .filter(lease -> field(lease, 1).equals(holder))
        .map(_ -> fence(file, output, holder));
  }

  public String holder() {
    return holder;
  }

  private static Runnable fence(LeaseFile file, StoragePath output, String holder) {
    AtomicLong checked = new AtomicLong(System.nanoTime());
    SerialRequests requests = new SerialRequests();
    return () ->
        requests.run(
            () -> {
              long now = System.nanoTime();
              if (now - checked.get() > Timeout.nanos() / 30) {
                if (file.read().filter(lease -> field(lease, 1).equals(holder)).isEmpty()) {
                  throw new ZigguratException(
                      "The conversion that was writing " + output + " has ended.");
                }
                checked.set(now);
              }
            });
  }

  private boolean hasExpired(LeaseFile.Content seen) {
    for (long start = System.nanoTime(); System.nanoTime() - start < timeoutNanos; ) {
      file.checkpoint();
      if (!sleep(timeoutNanos / 30)
          || file.read().filter(now -> now.text().equals(seen.text())).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private boolean isDead(LeaseFile.Content lease) {
    boolean isFromHere = field(lease, 0).equals(FORMAT) && field(lease, 2).equals(MachineId.ID);
    // An empty file is that of a run which was killed as it made it.
    if (ENDED.contains(field(lease, 1))
        || (file.isLockedHere() && (isFromHere || lease.text().isEmpty()))) {
      return true;
    }
    return isFromHere
        && !MachineId.ID.equals(MachineId.UNKNOWN)
        && field(lease, 3).matches("\\d{1,18}")
        && ProcessHandle.of(Long.parseLong(field(lease, 3))).isEmpty();
  }

  private static String field(LeaseFile.Content lease, int index) {
    return Stream.of(lease.text().split(" ")).skip(index).findFirst().orElse("");
  }

  private Optional<LeaseFile.Content> ours() {
    return file.read().filter(lease -> field(lease, 1).equals(holder));
  }

  private boolean write(@Nullable String tag) {
    long start = System.nanoTime();
    String process = Long.toString(ProcessHandle.current().pid());
    String line = String.join(" ", FORMAT, holder, MachineId.ID, process, Long.toString(beat++));
    file.writeIf(tag, line);
    Optional<LeaseFile.Content> now = ours();
    if (now.isPresent() && now.get().text().equals(line)) {
      confirmedNanos = start;
    }
    return now.isPresent();
  }

  private void keepAlive() {
    while (isHeld && sleep(timeoutNanos / 6)) {
      try {
        renewAfter(0);
      } catch (ZigguratException _) {
        // The next write renews it too, and reports the error.
      }
    }
  }

  /** False if the lease is closed meanwhile, or the thread is interrupted. */
  private boolean sleep(long nanos) {
    try {
      return !closed.await(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void renewAfter(long ageNanos) {
    renewals.run(() -> renewIfOlder(ageNanos));
  }

  private synchronized void renewIfOlder(long ageNanos) {
    if (isHeld && System.nanoTime() - confirmedNanos >= ageNanos) {
      isHeld = ours().filter(lease -> write(lease.tag())).isPresent();
    }
  }

  /** Throws unless the lease is good for half the timeout yet, as it may not be after a sleep. */
  public void require() {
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
    if (closed.getCount() == 0) {
      return;
    }
    closed.countDown();
    boolean wasHeld = isHeld;
    isHeld = false;
    if (file.mayStillChange()) {
      return; // That request may yet land, so the next writer must wait for the timeout.
    }
    boolean isDeleted = false;
    try {
      if (wasHeld && ours().isPresent()) {
        file.delete();
        isDeleted = true;
      }
    } finally {
      if (!isDeleted) {
        ENDED.add(holder);
      }
    }
  }
}
