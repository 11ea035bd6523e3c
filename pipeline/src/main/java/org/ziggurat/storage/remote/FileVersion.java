package org.ziggurat.storage.remote;

/**
 * One state of a remote file.
 *
 * @param tag its ETag, else its date, else empty
 */
record FileVersion(long size, String tag) {
  static final FileVersion EMPTY = new FileVersion(0, "");
}
