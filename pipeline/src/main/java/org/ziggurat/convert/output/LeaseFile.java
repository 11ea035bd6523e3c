package org.ziggurat.convert.output;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The small file or object that holds a {@link Lease}. */
public interface LeaseFile {
  /**
   * One state of the file.
   *
   * @param tag changes whenever the text does
   */
  record Content(String text, String tag) {}

  /** Nothing if it is absent. */
  Optional<Content> read();

  /**
   * Writes it only if it still has a tag, or for null only if it is absent. The caller reads it
   * back to learn whose write succeeded.
   */
  void writeIf(@Nullable String tag, String text);

  void delete();

  /** Throws once the work is cancelled. */
  void checkpoint();

  /**
   * Whether this process has the output's file lock, which rules out a live holder on this machine.
   */
  default boolean isLockedHere() {
    return false;
  }

  /** Whether a change that this process asked for may still reach the server. */
  default boolean mayStillChange() {
    return false;
  }
}
