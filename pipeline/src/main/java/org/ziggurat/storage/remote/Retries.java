package org.ziggurat.storage.remote;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLException;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.Timeout;

/** Tries one server's requests again, with pauses that double and are spread at random. */
final class Retries {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 10_000;

  /** A server that has not answered yet is more likely misspelt than busy. */
  private static final int TRIES_AT_FIRST = 3;

  /** A server that has answered before may fail for four times this. */
  private final long timeoutMillis = Timeout.millis();

  private final String advice;
  private final CancelTimeout cancelTimeout = new CancelTimeout();
  private volatile boolean isAnswering;

  /** When the server has asked clients to slow down, no thread sends anything before this. */
  private final AtomicLong quietUntil = new AtomicLong(System.nanoTime());

  interface Attempt<T> {
    T run() throws IOException;
  }

  /** A status which says that a later try may succeed. */
  static final class BusyException extends IOException {
    private static final long serialVersionUID = 1L;
    private final int status;
    private final long waitMillis;

    BusyException(int status, Optional<String> retryAfter) {
      this.status = status;
      waitMillis =
          retryAfter.filter(n -> n.matches("\\d{1,6}")).map(Long::parseLong).orElse(0L) * 1000;
    }

    static boolean isFor(int status) {
      return status == 408 || status == 429 || (status >= 500 && status != 501);
    }
  }

  Retries(String advice) {
    this.advice = advice;
  }

  CancelTimeout cancelTimeout() {
    return cancelTimeout;
  }

  /**
   * Runs an attempt until it succeeds.
   *
   * @param what completes "Cannot …", such as "read s3://bucket/key"
   */
  <T> T run(String what, Attempt<T> attempt) {
    long start = System.nanoTime();
    long failingSince = 0;
    for (int tries = 1; ; tries++) {
      pauseUntil(quietUntil.get(), start);
      try {
        T result = attempt.run();
        isAnswering = true;
        return result;
      } catch (IOException e) {
        long now = System.nanoTime();
        failingSince = tries == 1 ? now : failingSince;
        long failingMillis = (now - failingSince) / 1_000_000;
        boolean isPatient = isAnswering || e instanceof BusyException || e instanceof EOFException;
        if (isPatient
            ? failingMillis > 4 * timeoutMillis
            : tries >= TRIES_AT_FIRST || failingMillis >= timeoutMillis) {
          isAnswering = false; // Whatever tidies up next need not wait as long again.
          throw new ZigguratException("Cannot " + what + ": " + reason(e) + "; " + advice + ".");
        }
        pauseUntil(nextTry(e, tries, now), start);
      }
    }
  }

  private long nextTry(IOException failure, int tries, long now) {
    long most = Math.min(FIRST_PAUSE_MILLIS << Math.min(tries - 1, 20), LONGEST_PAUSE_MILLIS);
    long pause = ThreadLocalRandom.current().nextLong(most / 2, most + 1);
    if (failure instanceof BusyException busy && (busy.status == 429 || busy.status == 503)) {
      pause = Math.max(pause, Math.min(busy.waitMillis, timeoutMillis));
      quietUntil.accumulateAndGet(now + pause * 1_000_000, (a, b) -> a - b > 0 ? a : b);
    }
    return now + pause * 1_000_000;
  }

  private void pauseUntil(long nanos, long requestStart) {
    try {
      do {
        cancelTimeout.check(requestStart);
        TimeUnit.NANOSECONDS.sleep(Math.min(nanos - System.nanoTime(), CancelTimeout.WATCH_NANOS));
      } while (nanos - System.nanoTime() > 0);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }

  private static String reason(IOException failure) {
    return switch (failure) {
      case BusyException busy -> "the server keeps answering with status " + busy.status;
      case UnknownHostException _ -> "the server's name is not known";
      case ConnectException _, NoRouteToHostException _ -> "the server cannot be reached";
      case InterruptedIOException _ -> "the server does not answer";
      case SSLException _ -> "no secure connection can be made, or the certificate is not trusted";
      case ProtocolException _ -> "the server's answers make no sense";
      default -> "the connection keeps breaking";
    };
  }
}
