package org.ziggurat.format.plate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.plate.PlaneRecord.ChannelId;
import org.ziggurat.format.plate.PlaneRecord.Field;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;

/**
 * The time points, channels and planes that all fields of a plate share: those of which any field
 * has a file. A <em>place</em> is one combination of the three, counted with z fastest.
 */
final class PlateGrid {
  /** An index whose files fill less than one place in this many is taken to be damaged. */
  private static final int SPARSEST = 1000;

  private final PlateIndex index;
  private final NavigableMap<Field, List<PlaneRecord>> listed = new TreeMap<>();
  private final Set<PlaneRecord> lost = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Integer> times;
  private final List<ChannelId> channels;
  private final List<Integer> depths;
  private final Coords shape;

  /** For each place, the plane of the first field that has a file there. */
  private final @Nullable PlaneRecord[] examples;

  PlateGrid(PlateIndex index) {
    this.index = index;
    Path folder = index.overview().folder();
    FolderListing listing = new FolderListing(folder);
    for (PlaneRecord plane : index.planes()) {
      listed.computeIfAbsent(plane.field(), _ -> new ArrayList<>()).add(plane);
      if (!plane.file().isEmpty() && !listing.holds(plane.file())) {
        lost.add(plane);
      }
    }
    List<PlaneRecord> found =
        listed.values().stream().flatMap(List::stream).filter(this::hasFile).toList();
    if (found.isEmpty()) {
      throw noImages();
    }
    times = distinct(found, PlaneRecord::t);
    channels = distinct(found, PlaneRecord::channel);
    depths = distinct(found, PlaneRecord::z);
    shape = new Coords(times.size(), channels.size(), depths.size(), 1, 1);
    double places = (double) times.size() * channels.size() * depths.size() * listed.size();
    if (places > Math.min(4.0 * Limits.PIECES, (double) SPARSEST * index.planes().size())) {
      throw ZigguratException.damaged(source(), "its images' numbers do not form a grid");
    }
    examples = new PlaneRecord[(int) shape.volume()];
    found.reversed().forEach(plane -> examples[placeOf(plane)] = plane);
  }

  private static <T extends Comparable<T>> List<T> distinct(
      List<PlaneRecord> planes, Function<PlaneRecord, T> key) {
    return planes.stream().map(key).distinct().sorted().toList();
  }

  /** The index, or the folder of a plate that has none. */
  Path source() {
    PlateIndex.Overview overview = index.overview();
    return overview.files().isEmpty() ? overview.folder() : overview.files().getFirst();
  }

  private ZigguratException noImages() {
    return new ZigguratException(
        index.planes().stream()
            .filter(lost::contains)
            .findFirst()
            .map(
                plane ->
                    "%s lists images such as %s, but none lies beside it; copy the whole folder."
                        .formatted(source(), plane.file()))
            .orElse(source() + " lists no image; export the plate again."));
  }

  private boolean hasFile(PlaneRecord plane) {
    return !plane.file().isEmpty() && !lost.contains(plane);
  }

  /** Negative for a plane that lies outside the grid. */
  private int placeOf(PlaneRecord plane) {
    int t = Collections.binarySearch(times, plane.t());
    int c = Collections.binarySearch(channels, plane.channel());
    int z = Collections.binarySearch(depths, plane.z());
    return t < 0 || c < 0 || z < 0 ? -1 : (t * channels.size() + c) * depths.size() + z;
  }

  /** The numbers of time points, channels and planes, with 1 for y and x. */
  Coords shape() {
    return shape;
  }

  /** The first plane of each channel. */
  List<PlaneRecord> firstPlanes() {
    Map<ChannelId, PlaneRecord> first = new TreeMap<>();
    Stream.of(examples)
        .filter(Objects::nonNull)
        .forEach(each -> first.putIfAbsent(each.channel(), each));
    return List.copyOf(first.values());
  }

  /** The fields of which the index names any file, in order. */
  List<Field> fields() {
    return listed.entrySet().stream()
        .filter(entry -> entry.getValue().stream().anyMatch(plane -> !plane.file().isEmpty()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * A field's planes by place, with null where it has no file.
   *
   * @param missing takes the name of each file that it should have
   */
  @Nullable PlaneRecord[] planesOf(Field field, Consumer<String> missing) {
    @Nullable PlaneRecord[] planes = new PlaneRecord[examples.length];
    Map<Integer, String> lostFiles = new HashMap<>();
    for (PlaneRecord plane : Objects.requireNonNull(listed.get(field))) {
      int place = placeOf(plane);
      if (hasFile(plane)) {
        PlaneRecord earlier = planes[place];
        if (earlier != null && !earlier.file().equals(plane.file())) {
          throw new ZigguratException(
              "%s and %s in %s stand for the same plane; remove one, or choose with --pattern."
                  .formatted(
                      earlier.file(), plane.file(), index.overview().folder().toAbsolutePath()));
        }
        planes[place] = plane;
      } else if (lost.contains(plane) && place >= 0 && examples[place] != null) {
        lostFiles.put(place, plane.file());
      } else if (lost.contains(plane) && listed.size() == 1 && channels.contains(plane.channel())) {
        // With no other field to compare with, only the index can tell what there should be.
        missing.accept(plane.file());
      }
    }
    for (int place = 0; place < planes.length; place++) {
      PlaneRecord like = examples[place];
      if (planes[place] == null && like != null) {
        String name = lostFiles.get(place);
        missing.accept(name != null ? name : index.nameIn(field, like));
      }
    }
    return planes;
  }

  /** Sentences on what no field has, given the channels' names. */
  List<String> notes(List<Channel> named) {
    List<String> notes = new ArrayList<>();
    Set<Integer> absentChannels = new TreeSet<>(index.channelNumbers());
    absentChannels.addAll(distinct(index.planes(), plane -> plane.channel().number()));
    channels.forEach(channel -> absentChannels.remove(channel.number()));
    noteAbsent("channels", absentChannels, notes);
    noteAbsent("planes", absent(depths, PlaneRecord::z), notes);
    noteAbsent("time points", absent(times, PlaneRecord::t), notes);
    Set<Field> skipped = new TreeSet<>(listed.keySet());
    fields().forEach(skipped::remove);
    if (!skipped.isEmpty()) {
      notes.add("Left out, since they were not acquired: " + PlateNotes.list(skipped) + ".");
    }
    List<String> shorter =
        IntStream.range(0, examples.length)
            .filter(place -> examples[place] == null)
            .map(place -> (int) shape.positionOf(place).c())
            .distinct()
            .sorted()
            .mapToObj(c -> named.get(c).name())
            .toList();
    if (!shorter.isEmpty()) {
      notes.add(
          "Channels with fewer planes or time points than the others, whose rest reads as zeros: "
              + PlateNotes.list(shorter)
              + ".");
    }
    return notes;
  }

  /** The numbers that the index lists, or the first of each run that is skipped, without a file. */
  private Set<Integer> absent(List<Integer> present, Function<PlaneRecord, Integer> key) {
    Set<Integer> absent = new TreeSet<>(distinct(index.planes(), key));
    present.subList(0, present.size() - 1).forEach(number -> absent.add(number + 1));
    present.forEach(absent::remove);
    return absent;
  }

  private static void noteAbsent(String what, Set<Integer> numbers, List<String> notes) {
    if (!numbers.isEmpty()) {
      notes.add(
          "Left out, since no field has them: the %s that the microscope numbers %s."
              .formatted(what, PlateNotes.list(numbers)));
    }
  }
}
