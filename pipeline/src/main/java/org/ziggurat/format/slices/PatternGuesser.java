package org.ziggurat.format.slices;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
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

  private final List<NameTemplate.Part> parts;
  private final Coords inner;
  private final char[] fields;

  /** For each name, its class: names are in one class until a chosen field tells them apart. */
  private final int[] classes;

  private int classCount = 1;

  private PatternGuesser(List<NameTemplate.Part> parts, int names, Coords inner) {
    this.parts = parts;
    this.inner = inner;
    fields = new char[parts.size()];
    classes = new int[names];
  }

  /**
   * The pattern that the names follow.
   *
   * @param inner the shape of one file's image
   */
  static NamePattern infer(SliceFiles files, List<String> names, Coords inner) {
    List<String> stems = names.stream().map(FileNames::stem).toList();
    List<String> bare = stems.stream().map(stem -> stem.substring(stem.indexOf('/') + 1)).toList();
    // Subfolders only matter where the names in them repeat.
    boolean anyFolder = stems.getFirst().contains("/") && new HashSet<>(bare).size() == bare.size();
    List<NameTemplate.Part> parts = new NameTemplate(anyFolder ? bare : stems).parts();
    if (parts.isEmpty()) {
      throw unclear(files, names);
    }
    PatternGuesser guesser = new PatternGuesser(parts, stems.size(), inner);
    guesser.chooseLabelled();
    if (!guesser.chooseUnlabelled()) {
      throw unclear(files, names);
    }
    return new NamePattern((anyFolder ? "*/" : "") + guesser.text());
  }

  /** The names without outliers such as a preview. Throws if one is a copy of a slice. */
  static List<String> withoutOutliers(SliceFiles files) {
    Map<List<String>, List<String>> kinds = new HashMap<>();
    for (String name : files.names()) {
      List<String> skeleton = NameTokens.skeleton(NameTokens.of(FileNames.stem(name)));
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
    for (int i = 0; i < fields.length; i++) {
      char field = parts.get(i).field();
      if (field != 0 && field != NameTemplate.SERIES_OR_SLICE && parts.get(i).varies()) {
        boolean first = !isTaken(field);
        if ((first || field == 'c' || field == 's') && (refine(i) || first)) {
          fields[i] = field;
        }
      }
    }
    for (int i = 0; i < fields.length; i++) {
      if (parts.get(i).field() == NameTemplate.SERIES_OR_SLICE
          && (isTaken('z') || isTaken('t'))
          && refine(i)) {
        fields[i] = 's';
      }
    }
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
      if (refine(i)) {
        boolean few = (int) scores[i] <= FEW_CHANNELS && inner.c() == 1 && isTaken('z');
        String order = inner.z() > 1 ? "tcz" : few ? "ct" : "ztc";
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
        text.append('{').append(fields[i]).append('}');
      } else {
        text.append(part.varies() ? "*" : NamePattern.literal(part.values().getFirst()));
      }
    }
    return text.toString();
  }
}
