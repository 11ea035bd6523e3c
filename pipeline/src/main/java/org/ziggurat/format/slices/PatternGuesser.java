package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.util.FileNames;

/** Works out a pattern from a folder's names. */
final class PatternGuesser {
  /** An unlabelled number other than z is c if it has at most this many values, and else t. */
  private static final int FEW_CHANNELS = 6;

  /**
   * Files whose names differ from the others by more than numbers are outliers if there are at most
   * this many, and at most a quarter as many as of the main form.
   */
  private static final int MOST_OUTLIERS = 3;

  /** The words that mean something only beside a well. */
  private static final Map<String, Character> PLATE_KEYS =
      Map.of(
          "s",
          NamePattern.FIELD,
          "f",
          NamePattern.FIELD,
          "fld",
          NamePattern.FIELD,
          "p",
          'z',
          "sk",
          't',
          "d",
          'c',
          "wv",
          'c',
          "wix",
          'c',
          "plate",
          's');

  /** The words that number the time points of a movie which has a stack in each file. */
  private static final Set<String> VOLUME_KEYS = Set.of("frame", "vol", "volume");

  private final List<NameTemplate.Part> parts;
  private final SliceFormat<?> format;

  /** The index of the part that is the well; -1 if the names have none. */
  private final int well;

  private final char[] fields;

  /** For each name, its class: names are in one class until a chosen field tells them apart. */
  private final int[] classes;

  private int classCount = 1;

  private PatternGuesser(List<NameTemplate.Part> parts, int names, SliceFormat<?> format) {
    this.parts = parts;
    this.format = format;
    well =
        IntStream.range(0, parts.size())
            .filter(i -> parts.get(i).field() == NamePattern.WELL)
            .findFirst()
            .orElse(-1);
    fields = new char[parts.size()];
    classes = new int[names];
  }

  /**
   * The pattern that the names follow.
   *
   * @param format that of the first file
   */
  static NamePattern infer(SliceFiles files, List<String> names, SliceFormat<?> format) {
    List<String> stems =
        names.stream().map(FileNames::stem).map(WellNames::withoutIdentifier).toList();
    List<String> bare = stems.stream().map(stem -> stem.substring(stem.indexOf('/') + 1)).toList();
    // Subfolders only matter where the names in them repeat.
    boolean anyFolder = stems.getFirst().contains("/") && new HashSet<>(bare).size() == bare.size();
    List<NameTemplate.Part> parts = parts(anyFolder ? bare : stems);
    if (parts.isEmpty()) {
      throw unclear(files, names);
    }
    PatternGuesser guesser = new PatternGuesser(parts, stems.size(), format);
    guesser.chooseLabelled();
    if (!guesser.chooseUnlabelled()) {
      throw unclear(files, names);
    }
    return new NamePattern((anyFolder ? "*/" : "") + guesser.text());
  }

  private static List<NameTemplate.Part> parts(List<String> stems) {
    WellNames plate = WellNames.in(stems).orElse(null);
    if (plate == null) {
      return new NameTemplate(stems).parts();
    }
    List<NameTemplate.Part> parts = new ArrayList<>(new NameTemplate(plate.stems()).parts());
    parts.replaceAll(
        part ->
            part.values().equals(List.of(WellNames.WELL))
                ? new NameTemplate.Part(plate.wells(), NamePattern.WELL, "")
                : part);
    // Text that varies on both sides of the well has taken it in.
    return parts.stream().anyMatch(part -> part.field() == NamePattern.WELL) ? parts : List.of();
  }

  /** The names without outliers such as a preview. Throws if one is a copy of a slice. */
  static List<String> withoutOutliers(SliceFiles files) {
    Map<List<String>, List<String>> kinds = new HashMap<>();
    for (String name : files.names()) {
      List<String> skeleton =
          NameTokens.skeleton(NameTokens.of(WellNames.withoutIdentifier(FileNames.stem(name))));
      kinds.computeIfAbsent(skeleton, _ -> new ArrayList<>()).add(name);
    }
    int largest = kinds.values().stream().mapToInt(List::size).max().orElseThrow();
    Set<String> outliers = new HashSet<>();
    for (List<String> kind : kinds.values()) {
      if (kind.size() <= Math.min(MOST_OUTLIERS, largest / 4)) {
        outliers.addAll(kind);
      }
    }
    List<String> kept = files.names().stream().filter(name -> !outliers.contains(name)).toList();
    Map<String, String> byStem = new HashMap<>();
    if (!outliers.isEmpty()) {
      kept.forEach(name -> byStem.put(FileNames.stem(name), name));
    }
    for (String outlier : outliers) {
      String prefix = "";
      for (String token : NameTokens.of(outlier)) {
        prefix = prefix.concat(token);
        String original = byStem.get(prefix);
        if (original != null) {
          throw FileGrid.duplicate(files.folder(), original, outlier);
        }
      }
    }
    return kept;
  }

  static ZigguratException unclear(SliceFiles files, List<String> names) {
    return new ZigguratException(
        "The names in %s, from %s to %s, do not show how they make one image; describe them with"
                .formatted(files.folder(), names.getFirst(), names.getLast())
            + " --pattern, such as 'brain_z{z}_ch{c}', or convert the files one by one.");
  }

  private void chooseLabelled() {
    if (well >= 0) {
      fields[well] = NamePattern.WELL;
      refine(well);
    }
    for (int i = 0; i < fields.length; i++) {
      char field = meaning(i);
      if (i != well
          && field != 0
          && field != NameTemplate.SERIES_OR_SLICE
          && parts.get(i).varies()) {
        // Text that changes only with the well, such as a treatment, is no axis.
        boolean first =
            !isTaken(field) && !(well >= 0 && parts.get(i).key().equals(NameTemplate.Part.TEXT));
        if (((field != 'z' && field != 't') || first) && (refine(i) || first)) {
          fields[i] = field;
        }
      }
    }
    for (int i = 0; i < fields.length; i++) {
      if (meaning(i) == NameTemplate.SERIES_OR_SLICE
          && (isTaken('z') || isTaken('t'))
          && refine(i)) {
        fields[i] = 's';
      }
    }
  }

  /** The field that a part's word gives it among these names; 0 if there is none. */
  private char meaning(int index) {
    NameTemplate.Part part = parts.get(index);
    if (part.key().equals(NameTemplate.Part.TEXT)) {
      return namesChannels(part) ? 'c' : 's';
    }
    if (well >= 0) {
      return PLATE_KEYS.getOrDefault(
          part.key(), part.field() == 's' ? NamePattern.FIELD : part.field());
    }
    // A lattice light-sheet microscope numbers its time points as stacks, after the channel.
    boolean isVolume =
        VOLUME_KEYS.contains(part.key())
            || (part.key().equals("stack")
                && parts.subList(0, index).stream().anyMatch(before -> before.key().equals("ch")));
    return isVolume && format.holdsStacks() ? 't' : part.field();
  }

  /** Text may as well name samples, unless it names dyes or each value has its numbered parts. */
  private boolean namesChannels(NameTemplate.Part text) {
    if (format.holdsStacks() && format.info().shape().c() > 1) {
      return false;
    }
    return well >= 0
        || text.values().stream().distinct().allMatch(ChannelNames::isWellKnown)
        || parts.stream()
            .anyMatch(
                part ->
                    !part.equals(text)
                        && part.varies()
                        && (!format.holdsStacks() || "zt".indexOf(part.field()) >= 0));
  }

  /** Gives free axes to the unlabelled numbers that tell names apart; false if they run out. */
  private boolean chooseUnlabelled() {
    List<Integer> candidates = new ArrayList<>();
    long[] scores = new long[fields.length];
    for (int i = 0; i < fields.length; i++) {
      NameTemplate.Part part = parts.get(i);
      if (fields[i] == 0 && part.varies() && NameTokens.isNumber(part.values().getFirst())) {
        // Prefer evenly spaced numbers, which time stamps are not, and then those with the most
        // values.
        IndexSequence sequence = new IndexSequence(part.values());
        scores[i] = (sequence.isEven() ? 1L << 32 : 0) + sequence.labels().size();
        candidates.addFirst(i);
      }
    }
    candidates.sort(Comparator.comparingLong(i -> -scores[i]));
    for (int i : candidates) {
      if (!refine(i)) {
        continue;
      }
      // Nothing in the names says that whole stacks, or pictures of one well, make one image.
      if (well >= 0) {
        fields[i] = i < well ? 's' : NamePattern.FIELD;
      } else if (format.holdsStacks()) {
        fields[i] = 's';
      } else {
        boolean few =
            (int) scores[i] <= FEW_CHANNELS && format.info().shape().c() == 1 && isTaken('z');
        String order = few ? "ct" : "ztc";
        fields[i] = (char) order.chars().filter(field -> !isTaken(field)).findFirst().orElse(0);
        if (fields[i] == 0) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isTaken(int field) {
    return new String(fields).indexOf(field) >= 0;
  }

  /** Splits the classes by a part's values, and returns whether that made more of them. */
  private boolean refine(int part) {
    Map<Map.Entry<Integer, String>, Integer> refined = new HashMap<>();
    List<String> values = parts.get(part).values();
    for (int i = 0; i < classes.length; i++) {
      Integer known = refined.putIfAbsent(Map.entry(classes[i], values.get(i)), refined.size());
      classes[i] = known == null ? refined.size() - 1 : known;
    }
    boolean more = refined.size() > classCount;
    classCount = refined.size();
    return more;
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < fields.length; i++) {
      NameTemplate.Part part = parts.get(i);
      if (fields[i] != 0) {
        text.append(NamePattern.spell(fields[i]));
      } else {
        text.append(part.varies() ? "*" : NamePattern.literal(part.values().getFirst()));
      }
    }
    return text.toString();
  }
}
