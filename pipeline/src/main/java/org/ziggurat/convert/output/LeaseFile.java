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
   * Writes it only if it still has a tag, or for null only if it is absent. Reading tells who won.
   */
  void writeIf(@Nullable String tag, String text);

  void delete();

  /** Throws once the work is cancelled. */
  void checkpoint();

  /** Whether this process holds a lock that any live holder on this machine would hold instead. */
  boolean isLockedHere();

  /** Whether a change that this process asked for may yet land. */
  boolean mayStillChange();
}
