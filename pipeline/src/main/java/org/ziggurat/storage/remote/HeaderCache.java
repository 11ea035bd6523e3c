package org.ziggurat.storage.remote;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ziggurat.util.LruCache;

/** Caches the pages around small reads, since headers and tables are read repeatedly. */
final class HeaderCache {
  static final int PAGE_BYTES = 4096;

  /** 16 MiB of the heap. */
  private static final int MOST_PAGES = 4096;

  private record PageKey(String key, FileVersion version, long number) {}

  private final LruCache<PageKey, byte[]> pages = new LruCache<>(MOST_PAGES, _ -> 1);

  byte @Nullable [] get(String key, FileVersion version, long number) {
    return pages.find(new PageKey(key, version, number));
  }

  /** A whole file; null unless all its pages are cached. */
  byte @Nullable [] whole(String key, FileVersion version) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (bytes.size() < version.size()) {
      byte[] page = get(key, version, bytes.size() / PAGE_BYTES);
      if (page == null) {
        return null;
      }
      bytes.writeBytes(page);
    }
    return bytes.toByteArray();
  }

  /** Keeps bytes that begin at a page, and end at one or with the file. */
  void keep(String key, FileVersion version, long first, byte[] bytes) {
    for (int from = 0; from < bytes.length; from += PAGE_BYTES) {
      pages.keep(
          new PageKey(key, version, first + from / PAGE_BYTES),
          Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PAGE_BYTES)));
    }
  }
}
