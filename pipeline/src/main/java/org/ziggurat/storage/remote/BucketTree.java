package org.ziggurat.storage.remote;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ziggurat.storage.Folders;

/** The folders of a bucket, which are the common prefixes of its keys. */
final class BucketTree implements RemoteFiles.Tree {
  private static final int MOST_REMEMBERED = 4096;

  private final Bucket bucket;
  private final Map<String, Boolean> folders = new ConcurrentHashMap<>();

  /** Whole listings of small folders. They answer the formats' many look-ups without a request. */
  private final Map<String, Bucket.Page> listings = new ConcurrentHashMap<>();

  BucketTree(Bucket bucket) {
    this.bucket = bucket;
  }

  @Override
  public boolean isFolder(String key) {
    if (key.isEmpty() || lacksFolder(key)) {
      return key.isEmpty();
    }
    Boolean known = folders.get(key);
    if (known != null) {
      return known;
    }
    if (("/" + key).endsWith("/" + Folders.WORK)) {
      // Its listing is never needed, and some servers list its emptied folders for ever.
      return remember(key, bucket.holdsAny(key));
    }
    Bucket.Page page = bucket.page(key, false, 100, null);
    boolean isFolder =
        !page.files().isEmpty()
            || ((page.next() != null || !page.folders().isEmpty()) && bucket.holdsAny(key));
    if (folders.size() < MOST_REMEMBERED && page.next() == null && page.files().size() < 16) {
      listings.put(key, page);
    }
    return remember(key, isFolder);
  }

  private boolean remember(String key, boolean isFolder) {
    if (folders.size() < MOST_REMEMBERED) {
      folders.put(key, isFolder);
    }
    return isFolder;
  }

  @Override
  public boolean lacksFolder(String key) {
    Bucket.Page beside = listings.get(parent(key));
    return beside != null && !beside.folders().contains(key);
  }

  @Override
  public boolean lacksFile(String key) {
    Bucket.Page beside = listings.get(parent(key));
    return beside != null && beside.files().stream().noneMatch(file -> file.key().equals(key));
  }

  @Override
  public Stream<String> names(String folder) {
    Bucket.Page known = listings.get(folder);
    return (known != null ? Stream.of(known) : bucket.pages(folder, false, Bucket.PAGE_KEYS))
        .flatMap(this::keys)
        .map(key -> key.substring(key.lastIndexOf('/') + 1))
        .filter(name -> !List.of("", ".", "..").contains(name));
  }

  private Stream<String> keys(Bucket.Page page) {
    Set<String> real = ConcurrentHashMap.newKeySet();
    Parallel.forEach(
        page.folders().stream(),
        key -> {
          if (isFolder(key)) {
            real.add(key);
          }
        });
    return Stream.concat(page.files().stream().map(Bucket.Entry::key), real.stream());
  }

  @Override
  public void stamp(String folder, Predicate<String> counts, Consumer<String> into) {
    bucket
        .below(folder)
        .filter(file -> counts.test(file.key()))
        .forEach(
            file ->
                into.accept(
                    file.key().substring(folder.length()) + " " + file.size() + " " + file.tag()));
  }

  @Override
  public void forget() {
    listings.clear();
    folders.clear();
  }

  static String parent(String key) {
    return key.substring(0, Math.max(0, key.lastIndexOf('/')));
  }
}
