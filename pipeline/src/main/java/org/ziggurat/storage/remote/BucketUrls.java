package org.ziggurat.storage.remote;

import java.util.List;
import java.util.Optional;
import org.ziggurat.storage.StoragePath;

/** Recognises the objects of a bucket under their web addresses. */
public final class BucketUrls {
  /** A file itself, and a folder's metadata. */
  private static final List<String> FILES_TO_COMPARE =
      List.of("", "/zarr.json", "/.zattrs", "/.zarray", "/attributes.json", "/s0/attributes.json");

  private BucketUrls() {}

  /**
   * Whether a web address leads to a place in a bucket, or into it: its path holds the place's key,
   * and both ways give one ETag.
   */
  public static boolean leadsInto(StoragePath address, StoragePath place) {
    if (!(address instanceof ServerPath web && web.bucket().isEmpty())
        || !(place instanceof ServerPath stored && stored.bucket().isPresent())) {
      return false;
    }
    String path = "/" + web.key() + "/";
    String key = "/" + stored.key() + "/";
    for (int at = path.indexOf(key); at >= 0; at = path.indexOf(key, at + 1)) {
      String sameKey = web.key().substring(at);
      for (String file : FILES_TO_COMPARE) {
        Optional<String> tag = tag(stored, sameKey + file);
        if (tag.isPresent() && tag.equals(tag(web, web.key() + file))) {
          return true;
        }
      }
    }
    return false;
  }

  /** A cache on the way may have marked a tag as weak. */
  private static Optional<String> tag(ServerPath server, String key) {
    try {
      return server
          .files()
          .version(key)
          .map(version -> version.tag().replaceAll("^W/|\"", ""))
          .filter(tag -> !tag.isEmpty());
    } catch (DeniedException _) {
      return Optional.empty(); // Many servers deny a request for a missing file.
    }
  }
}
