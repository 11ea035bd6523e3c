package org.ziggurat.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Companion;
import org.ziggurat.store.Folders;
import org.ziggurat.store.remote.Bucket;
import org.ziggurat.store.remote.Parallel;

/**
 * An output while it is written to a bucket: what {@link Workspace} and {@link Delivery} are for a
 * disk. Objects cannot be renamed, so a staged output is copied into place by the server.
 *
 * @param root the key of the folder in which the output is written
 */
record BucketWorkspace(Bucket bucket, String root) {
  private static final Pattern METADATA =
      Pattern.compile("(?s).*/(zarr\\.json|\\.z\\w+|zmetadata|attributes\\.json)");
  private static final List<String> TOP_METADATA =
      List.of("zarr.json", ".zattrs", ".zmetadata", "attributes.json");

  /** How far a conversion has come. Each step after the first may be repeated. */
  enum State {
    WRITING,
    /** All is written, and the earlier output may be partly gone. */
    CLEARING_WHOLE,
    /** The earlier output is gone, so nothing in its place is deleted any more. */
    COPYING_WHOLE,
    /** As {@link #CLEARING_WHOLE}, for parts of a store that stays. */
    CLEARING_PARTS,
    /** As {@link #COPYING_WHOLE}, for parts of a store that stays. */
    COPYING_PARTS,
    /** The output is whole and in its place, and only litter is left. */
    DELIVERED;

    boolean isDelivering() {
      return this != WRITING && this != DELIVERED;
    }

    boolean isCopying() {
      return this == COPYING_WHOLE || this == COPYING_PARTS;
    }

    boolean isAdding() {
      return this == CLEARING_PARTS || this == COPYING_PARTS;
    }
  }

  String work() {
    return root + "/" + Folders.WORK;
  }

  String lock() {
    return work() + "/lock";
  }

  String journal() {
    return work() + "/journal";
  }

  private String stateKey() {
    return work() + "/state";
  }

  State state() {
    String name = bucket.read(stateKey()).map(Bucket.Document::text).orElse(State.WRITING.name());
    return Stream.of(State.values())
        .filter(state -> state.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                ZigguratException.damaged(
                    bucket.locate(stateKey()), "it names no step that this version knows"));
  }

  /**
   * Whether the work folder is only litter, as it is before a journal is begun and after it goes.
   */
  boolean isOver(State state) {
    return state == State.DELIVERED || (state == State.WRITING && !bucket.holdsAny(journal()));
  }

  void enter(State state) {
    bucket.write(stateKey(), state.name().getBytes(UTF_8));
  }

  /** Whether the folder holds anything but the lock and what desktops leave. */
  boolean holdsMoreThanTheLock() {
    return bucket
        .below(root)
        .anyMatch(
            entry ->
                !entry.key().equals(lock())
                    && !Folders.isLitter(entry.key().replaceFirst("(?s).*/", "")));
  }

  /**
   * Deletes what an earlier run left. The journal's head is emptied first, since it vouches for the
   * rest, and stays to mark the folder as unfinished.
   */
  void clear() {
    bucket.write(journal() + "/0", new byte[0]);
    wipe(root, key -> !key.equals(lock()) && !key.equals(journal() + "/0"));
    bucket.abortUploads(root);
  }

  /** Leaves only the lock. */
  void discard() {
    clear();
    bucket.delete(List.of(journal() + "/0"));
  }

  void wipe(String folder) {
    wipe(folder, _ -> true);
  }

  /** Metadata goes first, and the topmost first of all, since it makes the rest look finished. */
  private void wipe(String folder, Predicate<String> which) {
    bucket.delete(TOP_METADATA.stream().map(name -> folder + "/" + name).toList());
    bucket.deleteBelow(folder, METADATA.asMatchPredicate().and(which));
    bucket.deleteBelow(folder, which);
  }

  /** Throws if a folder has got another image, whose chunks would show through a copy's gaps. */
  void requireNoOtherImage(String from, String to) {
    for (String name : TOP_METADATA) {
      Optional<String> found = bucket.read(to + "/" + name).map(Bucket.Document::text);
      if (found.isPresent()
          && !found.equals(bucket.read(from + "/" + name).map(Bucket.Document::text))) {
        throw new ZigguratException(
            bucket.locate(to)
                + " has been given another image since this conversion was stopped; move that"
                + " elsewhere, and resume again.");
      }
    }
  }

  /** Copies a folder of this workspace's into a wiped one. Its metadata comes last. */
  void copy(String from, String to) {
    Consumer<Bucket.Entry> copy =
        entry -> bucket.copy(entry, to + entry.key().substring(from.length()));
    SortedMap<Long, List<Bucket.Entry>> metadata = new TreeMap<>(Comparator.reverseOrder());
    Parallel.forEach(
        bucket
            .below(from)
            .filter(
                entry -> !entry.key().startsWith(work() + "/") && !entry.key().equals(companion()))
            .<Bucket.Entry>mapMulti(
                (entry, voxels) -> {
                  if (METADATA.matcher(entry.key()).matches()) {
                    long depth = entry.key().chars().filter(c -> c == '/').count();
                    metadata.computeIfAbsent(depth, _ -> new ArrayList<>()).add(entry);
                  } else {
                    voxels.accept(entry);
                  }
                }),
        copy);
    metadata.values().forEach(level -> Parallel.forEach(level.stream(), copy));
    bucket.abortUploads(to);
  }

  String companion() {
    return root + "/" + Companion.KEY;
  }

  /** Marks the output as whole and in its place, and then does as {@link #tidy}. */
  void finish(boolean isStaged) {
    CompletableFuture<Runnable> deletion = Parallel.start(() -> findLitter(isStaged));
    enter(State.DELIVERED);
    tidy(Parallel.await(deletion));
  }

  /** Deletes all but the lock and the output, once the conversion {@link #isOver}. */
  void tidy(boolean isStaged) {
    tidy(findLitter(isStaged));
  }

  private void tidy(Runnable deletion) {
    Parallel.run(
        deletion, () -> bucket.abortUploads(root), () -> bucket.delete(List.of(companion())));
    bucket.delete(List.of(stateKey()));
  }

  private Runnable findLitter(boolean isStaged) {
    return bucket.prepareToDelete(
        isStaged ? root : work(), key -> !key.equals(lock()) && !key.equals(stateKey()));
  }
}
