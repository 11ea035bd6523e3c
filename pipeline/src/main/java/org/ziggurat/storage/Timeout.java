package org.ziggurat.storage;

/** How long a server, or another machine that holds an output, may be silent. */
public final class Timeout {
  private Timeout() {}

  public static long millis() {
    return Math.clamp(Long.getLong("ziggurat.remote.timeoutMillis", 30_000), 1, 3_600_000);
  }

  public static long nanos() {
    return millis() * 1_000_000;
  }
}
