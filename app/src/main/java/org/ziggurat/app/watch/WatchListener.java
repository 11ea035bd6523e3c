package org.ziggurat.app.watch;

/** Hears what a watch does, on the watch's own thread. */
public interface WatchListener {
  /** A job has ended, and this line of JSON has been added to the log of jobs. */
  default void ended(String jsonLine) {}

  /** Jobs are held for a reason that is no input's fault. The watch goes on trying. */
  default void paused(String reason) {}

  default void resumed() {}

  /** A part of the folder cannot be watched. Each is told once. */
  default void warn(String sentence) {}
}
