package org.ziggurat.storage.remote;

import java.util.List;
import java.util.Optional;
import org.ziggurat.storage.StoragePath;

/** Recognises the objects of a bucket under their web addresses. */
public final class BucketUrls {
  /** A file itself, and a folder's metadata. */
  private static final List<String> WITNESSES =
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
      String twin = web.key().substring(at);
      for (String witness : WITNESSES) {
        Optional<String> tag = tag(stored, twin + witness);
        if (tag.isPresent() && tag.equals(tag(web, web.key() + witness))) {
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
      return Optional.empty(); // Many servers say so of what they lack.
    }
  }
}
