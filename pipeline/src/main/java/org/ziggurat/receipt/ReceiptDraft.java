package org.ziggurat.receipt;

import static java.util.Objects.requireNonNull;
import static org.ziggurat.util.json.Json.object;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the checksums of an output's metadata as it is written, and then gives its receipt. */
public final class ReceiptDraft {
  private final Inventory inventory;

  /** By the index of the group, and then of the pattern. */
  private final Map<Integer, Map<Integer, MetadataChecksums>> checksums = new HashMap<>();

  /** The documents that were added before they were written, since they hold the receipt. */
  private final Set<String> addedEarly = new HashSet<>();

  /** The checksum of the copied files in each folder. */
  private final Map<String, Long> copied = new HashMap<>();

  /** For each group and open pattern, the last number that was written in each range. */
  private final Map<Integer, Map<String, long[]>> lastNumbers = new HashMap<>();

  /** The image whose receipt answers for a group of copies, where that is not the first. */
  private final Map<Integer, Integer> owners = new HashMap<>();

  private @Nullable Receipt receipt;
  private List<Object> lastFiles = List.of();

  public ReceiptDraft(Inventory inventory) {
    this.inventory = inventory;
  }

  /** Sets everything in the receipt but its files, once the voxels are written. */
  public ReceiptDraft describing(Receipt finished) {
    receipt = finished;
    return this;
  }

  /** What {@link #describing} was given. */
  public Receipt described() {
    return requireNonNull(receipt);
  }

  /** Takes in a value that goes into the output's store, if it is a document: bytes or a tree. */
  public void written(String key, Object value) {
    if (!addedEarly.remove(key)) {
      add(key, value);
    }
  }

  /**
   * Takes in a document that will hold the receipt, or that is no file of its own.
   *
   * @param document JSON or XML as bytes, or a tree of maps and lists
   */
  public void addMetadata(String key, Object document) {
    addedEarly.add(key);
    add(key, document);
  }

  /** Whether the inventory lists a key among the files that are copied. */
  public boolean expectsCopy(String key) {
    return inventory.isCopy(key);
  }

  /** Takes in a file that has been copied, by the digest that {@link CopiedFiles#read} gave. */
  public synchronized void addCopy(String key, long digest) {
    String folder = inventory.folderOfCopy(key).orElseThrow();
    String inFolder = key.substring(folder.length() + 1);
    copied.merge(folder, CopiedFiles.term(inFolder, digest), Long::sum);
    int group = inventory.groupOf(folder);
    for (KeyPattern pattern : inventory.groups().get(group).copies()) {
      long[] numbers = pattern.isOpen() ? pattern.match(inFolder) : null;
      if (numbers != null) {
        long[] last =
            lastNumbers
                .computeIfAbsent(group, _ -> new HashMap<>())
                .computeIfAbsent(pattern.toString(), _ -> numbers);
        Arrays.setAll(last, range -> Math.max(last[range], numbers[range]));
      }
    }
  }

  /** Has the receipt of one image answer for a folder of copies, which is of a kind of its own. */
  public void assignCopies(String folder, int image) {
    owners.put(inventory.groupOf(folder), image);
  }

  private void add(String key, Object document) {
    inventory
        .document(key)
        .ifPresent(
            at ->
                checksums
                    .computeIfAbsent(at.group(), _ -> new HashMap<>())
                    .computeIfAbsent(at.pattern(), _ -> new MetadataChecksums())
                    .add(at.number(), new MetadataMembers(document, key, null)));
  }

  /** The receipt, once every document has been taken in. */
  public Map<String, @Nullable Object> toJson() {
    lastFiles = IntStream.range(0, inventory.groups().size()).mapToObj(this::takeGroup).toList();
    return requireNonNull(receipt).toJson(lastFiles);
  }

  /**
   * The receipt of one image alone, which has a folder of a kind of its own. The first image's also
   * answers for the copies that were assigned to no other.
   */
  public Map<String, @Nullable Object> toJson(int image, String folder) {
    Receipt all = requireNonNull(receipt);
    IntStream copies =
        IntStream.range(
                0, image == 0 || owners.containsValue(image) ? inventory.groups().size() : 0)
            .filter(group -> owners.getOrDefault(group, 0) == image)
            .filter(group -> !inventory.groups().get(group).copies().isEmpty());
    lastFiles =
        IntStream.concat(IntStream.of(inventory.groupOf(folder)), copies)
            .mapToObj(this::takeGroup)
            .toList();
    return all.withImages(List.of(all.images().get(image))).toJson(lastFiles);
  }

  /** The member {@code files} of the receipt that was given last. */
  public List<Object> files() {
    return lastFiles;
  }

  private Object takeGroup(int group) {
    Map<Integer, MetadataChecksums> patterns =
        Objects.requireNonNullElse(checksums.remove(group), Map.of());
    Map<String, @Nullable Object> json =
        inventory.toJson(
            group,
            pattern -> patterns.containsKey(pattern) ? patterns.get(pattern).toJson() : object());
    if (json.containsKey(CopiedFiles.PATTERNS)) {
      Map<String, long[]> last = lastNumbers.getOrDefault(group, Map.of());
      json.put(
          CopiedFiles.PATTERNS,
          inventory.groups().get(group).copies().stream()
              .map(
                  each ->
                      each.isOpen() ? each.endingAt(last.get(each.toString())) : each.toString())
              .toList());
      json.put(
          CopiedFiles.CHECKSUMS,
          inventory.groups().get(group).folders().stream()
              .map(folder -> CopiedFiles.spelled(copied.getOrDefault(folder, 0L)))
              .toList());
    }
    return json;
  }
}
