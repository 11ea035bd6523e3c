package org.ziggurat.storage.remote;

/**
 * One state of a remote file.
 *
 * @param tag its ETag, else its date, else empty
 */
record Version(long size, String tag) {
  static final Version EMPTY = new Version(0, "");
}
