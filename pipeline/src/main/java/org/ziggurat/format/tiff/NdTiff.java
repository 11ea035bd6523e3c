package org.ziggurat.format.tiff;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.tiff.NdTiffIndex.Entry;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.JsonValue;

/**
 * Micro-Manager's NDTiff. Its axes time, channel and z make an image, and each combination of its
 * other axes, such as position, is a series.
 */
final class NdTiff {
  static final String FULL_RESOLUTION = "Full resolution";

  private static final String FORMAT = "Micro-Manager NDTiff";
  private static final int MAGIC = 483_729;
  private static final int MOST_OTHER_AXES = 16;
  private static final List<String> IMAGE_AXES = List.of("time", "channel", "z");

  private NdTiff() {}

  static boolean isMember(TiffFile file) {
    return file.input().holds(8, 4) && file.input().number(8, 4) == MAGIC;
  }

  /** The whole dataset of one of its files; null if there is no index and the pages do not tell. */
  static @Nullable DatasetBuilder readFrom(TiffFile member) {
    StoragePath index = member.path().resolveSibling(NdTiffIndex.NAME);
    if (index.isRegularFile()) {
      DatasetBuilder whole = read(index, member.keepsPrivate());
      if (whole.build().files().contains(member.path())) {
        return whole;
      }
    }
    List<Entry> entries = NdTiffIndex.ofPages(member);
    if (entries.isEmpty()) {
      return null;
    }
    DatasetBuilder builder = member.newDataset(FORMAT);
    builder.note(
        "No "
            + NdTiffIndex.NAME
            + " lists the file, so it is read without any others of its acquisition.");
    addSeries(member.name(), entries, member.keepsPrivate(), new JsonValue(null, "", ""), builder);
    return builder;
  }

  static DatasetBuilder read(StoragePath index, boolean keepsPrivate) {
    DatasetBuilder builder = new DatasetBuilder(index, FORMAT).addFile(index);
    StoragePath folder = requireNonNull(index.parent());
    StoragePath root =
        folder.name().equals(FULL_RESOLUTION) ? requireNonNull(folder.parent()) : folder;
    addSeries(
        root.name(),
        NdTiffIndex.read(index, builder),
        keepsPrivate,
        NdTiffSummary.displaySettings(root, builder),
        builder);
    return builder;
  }

  private static void addSeries(
      String name,
      List<Entry> entries,
      boolean keepsPrivate,
      JsonValue display,
      DatasetBuilder builder) {
    Comparator<Entry> order = (_, _) -> 0;
    List<String> others =
        entries.stream()
            .flatMap(entry -> entry.axes().keySet().stream())
            .distinct()
            .filter(axis -> !IMAGE_AXES.contains(axis))
            .sorted()
            .toList();
    if (others.size() > MOST_OTHER_AXES) {
      throw ZigguratException.unsupported(
          entries.getFirst().page().file(), "more than " + MOST_OTHER_AXES + " further axes");
    }
    for (String axis : others) {
      order = order.thenComparingLong(indexAlong(axis, entries));
    }
    Map<Entry, List<Entry>> series = new TreeMap<>(order);
    entries.forEach(entry -> series.computeIfAbsent(entry, _ -> new ArrayList<>()).add(entry));
    series.forEach(
        (first, own) -> {
          String place =
              others.stream()
                  .filter(first.axes()::containsKey)
                  .map(axis -> " " + axis + " " + first.axes().get(axis))
                  .collect(Collectors.joining());
          builder.add(
              image(series.size() == 1 ? name : name + place, own, keepsPrivate, display, builder));
        });
  }

  private static TiffSource image(
      String name,
      List<Entry> entries,
      boolean keepsPrivate,
      JsonValue display,
      DatasetBuilder builder) {
    ToLongFunction<Entry> t = indexAlong("time", entries);
    ToLongFunction<Entry> c = indexAlong("channel", entries);
    ToLongFunction<Entry> z = indexAlong("z", entries);
    PageStack stack =
        PageStack.placed(
            entries.stream().map(Entry::page).toList(),
            i -> {
              Entry entry = entries.get(i);
              return new Coords(
                  t.applyAsLong(entry), c.applyAsLong(entry), z.applyAsLong(entry), 0, 0);
            });
    if (stack.pages().size() < entries.size()) {
      builder.note("Some planes were saved more than once; the last of each is read.");
    }
    Map<Long, Entry> channels = new TreeMap<>();
    entries.forEach(entry -> channels.putIfAbsent(c.applyAsLong(entry), entry));
    try (TiffFile file = TiffFile.open(stack.first().file(), keepsPrivate)) {
      NdTiffSummary summary = NdTiffSummary.read(file);
      // The resolution tags say 1 µm where Micro-Manager has no calibration.
      ImageInfo info = summary.applyTo(DisplayTags.describe(name, stack, file), file);
      if (info.shape().c() == channels.size()) {
        List<String> names = channelNames(List.copyOf(channels.values()), file);
        info =
            info.withChannels(
                (index, channel) -> NdTiffSummary.shown(channel, names.get(index), display));
      }
      info = MicroManagerPlanes.apply(info, stack, file);
      file.notes().forEach(builder::note);
      return new TiffSource(summary.withIntervalIfUntimed(info), stack);
    }
  }

  /** Early versions number the channels in the index, and name them only beside each plane. */
  private static List<String> channelNames(List<Entry> firsts, TiffFile file) {
    List<String> names = new ArrayList<>();
    try (OpenFiles files = new OpenFiles(file)) {
      for (Entry entry : firsts) {
        names.add(
            entry.axes().get("channel") instanceof String name
                ? name
                : MetadataText.between(
                    MetadataText.between(
                        files.text(entry.page(), Tag.MICRO_MANAGER), "\"Channel\":", ","),
                    "\"",
                    "\""));
      }
    }
    return Set.copyOf(names).size() == names.size() ? names : Collections.nCopies(names.size(), "");
  }

  /**
   * The index of each entry along an axis. Texts count in the order of acquisition. Numbers count
   * by value, and along time and z one that is skipped is a gap.
   */
  private static ToLongFunction<Entry> indexAlong(String axis, List<Entry> entries) {
    List<Object> values =
        new ArrayList<>(
            entries.stream()
                .map(entry -> entry.axes().get(axis))
                .filter(Objects::nonNull)
                .distinct()
                .toList());
    boolean isNumeric = values.stream().allMatch(Long.class::isInstance);
    if (isNumeric) {
      values.sort(Comparator.comparingLong(Long.class::cast));
    }
    Map<Object, Long> indices = new HashMap<>();
    for (Object value : values) {
      boolean hasGaps = isNumeric && (axis.equals("time") || axis.equals("z"));
      indices.put(value, hasGaps ? (Long) value - (Long) values.getFirst() : indices.size());
    }
    // A plane that lacks an axis, such as a channel without a z stack, lies at its start.
    return entry -> indices.getOrDefault(entry.axes().get(axis), 0L);
  }
}
