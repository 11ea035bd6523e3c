package org.ziggurat.convert.s3;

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
import org.ziggurat.convert.output.OutputMover;
import org.ziggurat.convert.output.WorkFolder;
import org.ziggurat.convert.output.WorkKeys;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.remote.Bucket;
import org.ziggurat.storage.remote.Parallel;
import org.ziggurat.util.json.Json;

/**
 * An output while it is written to a bucket: what {@link WorkFolder} and {@link OutputMover} are
 * for a disk. Objects cannot be renamed, so a staged output is copied into place by the server.
 *
 * @param root the key of the folder in which the output is written
 */
record BucketWorkFolder(Bucket bucket, String root) {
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
    /** The output is whole and in its place, and only temporary objects are left. */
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
   * Whether the work folder holds nothing to resume: there is no journal, or the output is in
   * place.
   */
  boolean isOver(State state) {
    return state == State.DELIVERED || (state == State.WRITING && !bucket.holdsAny(journal()));
  }

  void enter(State state) {
    bucket.write(stateKey(), state.name().getBytes(UTF_8));
  }

  /** Whether the folder holds anything but the lock and desktop files such as .DS_Store. */
  boolean holdsMoreThanTheLock() {
    return bucket
        .below(root)
        .anyMatch(
            entry ->
                !entry.key().equals(lock())
                    && !Folders.isDesktopFile(entry.key().replaceFirst("(?s).*/", "")));
  }

  /**
   * Deletes what a run wrote. The journal's tasks go first, since they claim that the files exist.
   * Its head stays, to list the files and to mark the folder as unfinished.
   */
  void clear(OwnedKeys ours) {
    String head = journal() + "/0";
    bucket.abortUploads(root);
    bucket.deleteBelow(journal(), key -> !key.equals(head));
    Predicate<String> isOurs = below(root, new WorkKeys(ours));
    wipe(root, key -> isOurs.test(key) && !key.equals(lock()) && !key.equals(head));
  }

  /** Leaves only the lock, and what others have put in the folder. */
  void discard(OwnedKeys ours) {
    clear(ours);
    bucket.delete(List.of(journal() + "/0"));
  }

  /** Tests the keys of objects below a folder, for which {@code ours} knows them from there. */
  static Predicate<String> below(String folder, OwnedKeys ours) {
    return key -> key.startsWith(folder + "/") && ours.hasFile(key.substring(folder.length() + 1));
  }

  /** Metadata goes first, and the topmost first of all, since it makes the rest look finished. */
  void wipe(String folder, Predicate<String> which) {
    bucket.delete(TOP_METADATA.stream().map(name -> folder + "/" + name).filter(which).toList());
    bucket.deleteBelow(folder, METADATA.asMatchPredicate().and(which));
    bucket.deleteBelow(folder, which);
  }

  /** Whether a folder holds the metadata that makes it look like an image. */
  boolean looksFinished(String folder) {
    return TOP_METADATA.stream().anyMatch(name -> bucket.read(folder + "/" + name).isPresent());
  }

  /** Keeps the list of an earlier output's files, because its receipt is deleted first. */
  void keepReplacedFiles(Inventory files) {
    bucket.write(work() + "/replaced", Json.write(files.toJson()));
  }

  Optional<OwnedKeys> replacedFiles() {
    String key = work() + "/replaced";
    return bucket
        .read(key)
        .map(list -> Inventory.fromJson(Json.read(list.bytes(), bucket.locate(key))));
  }

  /**
   * Notes that this conversion replaced an unfinished one, whose last requests may still arrive.
   */
  void markRestarted() {
    bucket.write(work() + "/restarted", new byte[0]);
  }

  boolean wasRestarted() {
    return bucket.read(work() + "/restarted").isPresent();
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

  /** Copies a staged folder into a wiped one. Its metadata comes last. */
  void copy(String from, String to, OwnedKeys ours) {
    Predicate<String> isOurs = below(root, ours);
    Consumer<Bucket.Entry> copy =
        entry -> bucket.copy(entry, to + entry.key().substring(from.length()));
    SortedMap<Long, List<Bucket.Entry>> metadata = new TreeMap<>(Comparator.reverseOrder());
    Parallel.forEach(
        bucket
            .below(from)
            .filter(entry -> isOurs.test(entry.key()) && !entry.key().equals(sidecar()))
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

  String sidecar() {
    return root + "/" + SidecarXml.KEY;
  }

  /** Marks the output as whole and in its place, and then does as {@link #tidy}. */
  void finish(Optional<OwnedKeys> staged) {
    CompletableFuture<Runnable> deletion = Parallel.start(() -> prepareCleanup(staged));
    enter(State.DELIVERED);
    tidy(Parallel.await(deletion));
  }

  /**
   * Deletes the work folder but for the lock, once the conversion {@link #isOver}.
   *
   * @param staged the files that have been copied from here, which go too
   */
  void tidy(Optional<OwnedKeys> staged) {
    tidy(prepareCleanup(staged));
  }

  private void tidy(Runnable deletion) {
    Parallel.run(
        deletion, () -> bucket.abortUploads(root), () -> bucket.delete(List.of(sidecar())));
    bucket.delete(List.of(stateKey()));
  }

  private Runnable prepareCleanup(Optional<OwnedKeys> staged) {
    Predicate<String> isWork = below(root, new WorkKeys(Inventory.EMPTY));
    Runnable work =
        bucket.prepareToDelete(
            work(), key -> isWork.test(key) && !key.equals(lock()) && !key.equals(stateKey()));
    // The journal lists the staged files, so it goes after them.
    return () -> {
      staged.ifPresent(files -> bucket.deleteBelow(root, below(root, files)));
      work.run();
    };
  }
}
