package org.ziggurat.plugin;

/**
 * Watches a download. Both methods are called on the downloading thread, several times a second.
 */
@FunctionalInterface
public interface DownloadMonitor {
  void progress(long bytes, long totalBytes);

  /** Whether the download should stop. */
  default boolean isCancelled() {
    return false;
  }
}
