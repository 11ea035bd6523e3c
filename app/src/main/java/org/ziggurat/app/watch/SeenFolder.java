package org.ziggurat.app.watch;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A folder as it was at the last look. Something is <em>settled</em> once two looks that were far
 * enough apart have found it the same. The files' own dates cannot tell that, since a server's
 * clock may be wrong, and copying keeps old dates.
 */
final class SeenFolder {
  /** One state of a file. A file that changes gets a new one. */
  static final class SeenFile {
    final long size;
    final long modifiedMillis;

    /** When it was first seen so, by the watch's clock. */
    final long sinceNanos;

    boolean isSettled;
    boolean isNoImage;

    SeenFile(long size, long modifiedMillis, long sinceNanos) {
      this.size = size;
      this.modifiedMillis = modifiedMillis;
      this.sinceNanos = sinceNanos;
    }

    long fingerprint() {
      return mix(size, modifiedMillis);
    }
  }

  final Map<String, SeenFile> files = new HashMap<>();
  final Map<String, SeenFolder> folders = new HashMap<>();

  /** Entries that are not watched: system folders, links to folders, and the like. */
  final Set<String> skipped = new HashSet<>();

  /** When an entry last came or went. */
  long changedNanos;

  /** Whether all below it is settled. */
  boolean isSettled;

  /** A digest of all names, sizes and dates below it. */
  long fingerprint;

  /** Changes when something below it comes, goes or settles, but not while a file only grows. */
  long outline;

  /** The outline at which nothing was left to find here. */
  OptionalLong searchedOutline = OptionalLong.empty();

  SeenFolder(long nowNanos) {
    changedNanos = nowNanos;
  }

  boolean needsSearch() {
    return !searchedOutline.equals(OptionalLong.of(outline));
  }

  /** Works out the digests from those of the entries. */
  void summarise(boolean hasSettledNames) {
    isSettled = hasSettledNames;
    fingerprint = 0;
    outline = 0;
    files.forEach(
        (name, file) ->
            add(name, file.fingerprint(), file.isSettled ? file.fingerprint() : 0, file.isSettled));
    folders.forEach(
        (name, folder) -> add(name, folder.fingerprint, folder.outline, folder.isSettled));
    outline += isSettled ? 1 : 0;
  }

  private void add(String name, long itsFingerprint, long itsOutline, boolean itIsSettled) {
    fingerprint += mix(name.hashCode(), itsFingerprint);
    outline += mix(name.hashCode(), itsOutline);
    isSettled &= itIsSettled;
  }

  /** A digest of two numbers that may be added to others. Stored fingerprints depend on it. */
  static long mix(long first, long second) {
    long mixed = (first * 0x9E3779B97F4A7C15L ^ second) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ mixed >>> 31) * 0x94D049BB133111EBL;
    return mixed ^ mixed >>> 29;
  }
}
