package org.ziggurat.storage.remote;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bytes around recent small reads, which are of a file's structure and come again and again.
 */
final class HeaderCache {
  static final int PAGE_BYTES = 4096;

  /** 16 MiB of the heap. */
  private static final int MOST_PAGES = 4096;

  private record Place(String key, FileVersion version, long number) {}

  private final Map<Place, byte[]> pages = new LinkedHashMap<>(16, 0.75f, true);

  synchronized byte @Nullable [] get(String key, FileVersion version, long number) {
    return pages.get(new Place(key, version, number));
  }

  /** A file all of whose pages are here. */
  synchronized byte @Nullable [] whole(String key, FileVersion version) {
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
  synchronized void keep(String key, FileVersion version, long first, byte[] bytes) {
    for (int from = 0; from < bytes.length; from += PAGE_BYTES) {
      pages.put(
          new Place(key, version, first + from / PAGE_BYTES),
          Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PAGE_BYTES)));
      if (pages.size() > MOST_PAGES) {
        pages.remove(pages.keySet().iterator().next());
      }
    }
  }
}
