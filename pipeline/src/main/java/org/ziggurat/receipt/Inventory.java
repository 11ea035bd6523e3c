package org.ziggurat.receipt;

import static java.util.Objects.requireNonNull;
import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.util.json.JsonValue;

/**
 * Every file that one conversion may write. The journal and the receipt each keep it, and nothing
 * that it does not list is ever deleted. Its size grows with the images, not with their chunks.
 */
public final class Inventory implements OwnedKeys {
  /** Lists no file. */
  public static final Inventory EMPTY = of(List.of());

  private final List<Group> groups = new ArrayList<>();
  private final Map<String, List<Place>> places = new HashMap<>();

  /** The folders that lead to those of the groups, and those themselves. */
  private final Set<String> paths = new HashSet<>();

  /** Folders whose files have the same names. */
  record Group(
      List<String> folders,
      List<KeyPattern> voxels,
      List<KeyPattern> metadata,
      List<KeyPattern> copies) {
    /** How many documents a pattern stands for, in all the folders. */
    long documents(int pattern) {
      return folders.size() * metadata.get(pattern).count();
    }

    /** The key of the document with a {@link Document#number}. */
    String key(int pattern, long number) {
      KeyPattern keys = metadata.get(pattern);
      String folder = folders.get((int) (number / keys.count()));
      return (folder.isEmpty() ? "" : folder + "/") + keys.key(number % keys.count());
    }
  }

  /** A folder, by its index in a group. The grids are empty if it was read from JSON. */
  private record Place(int group, int index, Map<Integer, FolderFiles.VoxelGrid> grids) {}

  /**
   * A file of metadata.
   *
   * @param number counts the files of the pattern through all the group's folders
   */
  record Document(int group, int pattern, long number) {}

  /** A file that holds a box of one level, and that box's first voxel. */
  public record VoxelFile(Pyramid pyramid, int level, Coords corner) {}

  /** Looks for a key in one folder, and gives null to go on to the next. */
  private interface Search<T> {
    @Nullable T in(Place place, Group group, String keyInFolder);
  }

  private Inventory() {}

  /** The files of these folders. */
  public static Inventory of(List<FolderFiles> folders) {
    Inventory inventory = new Inventory();
    Map<List<?>, Integer> numbers = new HashMap<>();
    for (FolderFiles files : folders) {
      int group =
          numbers.computeIfAbsent(
              List.of(files.kind, files.voxels, files.metadata, files.copies),
              _ -> inventory.addGroup(files.voxels, files.metadata, files.copies));
      inventory.addFolder(group, files.folder, files.grids);
    }
    return inventory;
  }

  /** Reads what {@link #toJson} wrote. */
  public static Inventory fromJson(JsonValue json) {
    Inventory inventory = new Inventory();
    for (JsonValue group : json.items()) {
      inventory.addGroup(
          group.get("voxels").items().stream().map(JsonValue::asText).toList(),
          group.get("metadata").keys(),
          group.get(CopiedFiles.PATTERNS).items().stream().map(JsonValue::asText).toList());
      List<JsonValue> folders = group.get("folders").items();
      if (folders.isEmpty()) {
        throw group.get("folders").isNot("a list of folders");
      }
      for (JsonValue folder : folders) {
        inventory.addFolder(inventory.groups.size() - 1, folder.asText(), Map.of());
      }
    }
    return inventory;
  }

  /** Returns the new group's index. */
  private int addGroup(List<String> voxels, List<String> metadata, List<String> copies) {
    groups.add(
        new Group(
            new ArrayList<>(),
            voxels.stream().map(KeyPattern::new).toList(),
            metadata.stream().map(KeyPattern::new).toList(),
            copies.stream().map(KeyPattern::new).toList()));
    return groups.size() - 1;
  }

  private void addFolder(int group, String folder, Map<Integer, FolderFiles.VoxelGrid> grids) {
    List<String> folders = groups.get(group).folders;
    places
        .computeIfAbsent(folder, _ -> new ArrayList<>(1))
        .add(new Place(group, folders.size(), grids));
    folders.add(folder);
    for (int end = folder.length(); end > 0; end = folder.lastIndexOf('/', end - 1)) {
      paths.add(folder.substring(0, end));
    }
  }

  /** The list of groups, with nothing said of each document's content. */
  public List<Object> toJson() {
    return IntStream.range(0, groups.size())
        .<Object>mapToObj(i -> toJson(i, _ -> object()))
        .toList();
  }

  /** One group, with what is known of the documents of each pattern. */
  Map<String, @Nullable Object> toJson(int number, IntFunction<Object> content) {
    Group group = groups.get(number);
    Map<String, @Nullable Object> metadata = object();
    for (int pattern = 0; pattern < group.metadata.size(); pattern++) {
      metadata.put(group.metadata.get(pattern).toString(), content.apply(pattern));
    }
    Map<String, @Nullable Object> json =
        object(
            "folders",
            group.folders,
            "voxels",
            group.voxels.stream().map(KeyPattern::toString).toList(),
            "metadata",
            metadata);
    if (!group.copies.isEmpty()) {
      json.put(CopiedFiles.PATTERNS, group.copies.stream().map(KeyPattern::toString).toList());
    }
    return json;
  }

  List<Group> groups() {
    return groups;
  }

  /** The group of a folder that is listed. */
  int groupOf(String folder) {
    return requireNonNull(places.get(folder)).getFirst().group;
  }

  @Override
  public boolean hasFile(String key) {
    return find(key, (_, group, rest) -> indexOf(rest, group.voxels) < 0 ? null : group).isPresent()
        || document(key).isPresent()
        || isCopy(key);
  }

  /** The patterns of the copied files, and if there are any, every folder that they could meet. */
  public List<String> copiedKeys() {
    List<String> keys = new ArrayList<>();
    for (Group group : groups) {
      group.copies.forEach(copy -> group.folders.forEach(folder -> keys.add(folder + "/" + copy)));
    }
    if (!keys.isEmpty()) {
      keys.addAll(paths);
    }
    return keys;
  }

  public boolean isCopy(String key) {
    return folderOfCopy(key).isPresent();
  }

  /** How many of the copied files have a name. */
  public long countCopies(String name) {
    long count = 0;
    for (Group group : groups) {
      for (KeyPattern pattern : group.copies) {
        count += ("/" + pattern).endsWith("/" + name) ? pattern.count() * group.folders.size() : 0;
      }
    }
    return count;
  }

  Optional<String> folderOfCopy(String key) {
    return find(
        key,
        (place, group, rest) ->
            indexOf(rest, group.copies) < 0 ? null : group.folders.get(place.index));
  }

  @Override
  public boolean hasFolder(String key) {
    return paths.contains(key)
        || find(key, (_, group, rest) -> leadsThrough(group, rest) ? group : null).isPresent();
  }

  private static boolean leadsThrough(Group group, String folder) {
    for (List<KeyPattern> patterns : List.of(group.voxels, group.metadata, group.copies)) {
      for (KeyPattern pattern : patterns) {
        if (pattern.leadsThrough(folder)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Which voxels a file holds; nothing if it holds none, or all tasks write into it. */
  public Optional<VoxelFile> voxelFile(String key) {
    return find(
        key,
        (place, group, rest) -> {
          int pattern = indexOf(rest, group.voxels);
          FolderFiles.VoxelGrid grid = place.grids.get(pattern);
          if (grid == null) {
            return null;
          }
          long[] numbers = requireNonNull(group.voxels.get(pattern).match(rest));
          return new VoxelFile(grid.pyramid(), grid.level(), grid.corner(numbers));
        });
  }

  public boolean isMetadata(String key) {
    return document(key).isPresent();
  }

  Optional<Document> document(String key) {
    return find(
        key,
        (place, group, rest) -> {
          int pattern = indexOf(rest, group.metadata);
          if (pattern < 0) {
            return null;
          }
          KeyPattern keys = group.metadata.get(pattern);
          long index = keys.indexOf(requireNonNull(keys.match(rest)));
          return new Document(place.group, pattern, place.index * keys.count() + index);
        });
  }

  private static int indexOf(String key, List<KeyPattern> patterns) {
    for (int i = 0; i < patterns.size(); i++) {
      if (patterns.get(i).match(key) != null) {
        return i;
      }
    }
    return -1;
  }

  /** Tries each listed folder that a key lies below, the outermost first. */
  private <T> Optional<T> find(String key, Search<T> search) {
    for (int end = 0; end >= 0; end = key.indexOf('/', end + 1)) {
      for (Place place : places.getOrDefault(key.substring(0, end), List.of())) {
        T found = search.in(place, groups.get(place.group), key.substring(end == 0 ? 0 : end + 1));
        if (found != null) {
          return Optional.of(found);
        }
      }
    }
    return Optional.empty();
  }
}
