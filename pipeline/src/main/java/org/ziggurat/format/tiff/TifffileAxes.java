package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.util.json.JsonValue;

/**
 * The axes of a tifffile array that does not end in y and x. tifffile makes pages of an array's
 * last axes whatever they are called, so that with {@code YXC} a page's rows are x and its columns
 * c.
 *
 * @param stack the pages as they are
 * @param meanings the image's axis that each of the stack's t, c, z, y and x is
 */
record TifffileAxes(PageStack stack, List<Axis> meanings) {
  /**
   * Null if the pages are y,x planes, or the names do not tell.
   *
   * @param leading how many of the array's axes count pages
   */
  static @Nullable TifffileAxes ifUnusual(JsonValue json, int leading, List<Page> pages) {
    String letters = json.get("axes").asText("").toUpperCase(Locale.ROOT);
    List<Long> sizes = json.get("shape").items().stream().map(JsonValue::asLong).toList();
    if (letters.length() != sizes.size() || !letters.contains("Y") || !letters.contains("X")) {
      return null;
    }
    PageEncoding encoding = pages.getFirst().encoding();
    Coords page = new Coords(1, encoding.samples, 1, encoding.height, encoding.width);
    List<Axis> inPage =
        new ArrayList<>(
            encoding.planar ? List.of(Axis.C, Axis.Y, Axis.X) : List.of(Axis.Y, Axis.X, Axis.C));
    inPage.removeIf(axis -> page.get(axis) == 1);
    List<Axis> overPages =
        new ArrayList<>(
            encoding.samples > 1 ? List.of(Axis.T, Axis.Z) : List.of(Axis.T, Axis.C, Axis.Z));
    Map<Axis, Character> names = new EnumMap<>(Axis.class);
    Coords grid = Coords.ONES;
    // Axes of size 1 may lie anywhere, so the others are matched, from the fastest.
    for (int i = sizes.size() - 1; i >= 0; i--) {
      List<Axis> free = i < leading ? overPages : inPage;
      if (sizes.get(i) > 1) {
        if (free.isEmpty() || (i >= leading && page.get(free.getLast()) != sizes.get(i))) {
          return null;
        }
        grid = i < leading ? grid.with(free.getLast(), sizes.get(i)) : grid;
        names.put(free.removeLast(), letters.charAt(i));
      }
    }
    boolean isUsual =
        names.getOrDefault(Axis.Y, 'Y') == 'Y'
            && names.getOrDefault(Axis.X, 'X') == 'X'
            && (encoding.samples == 1 || "TZYX".indexOf(names.getOrDefault(Axis.C, 'C')) < 0);
    List<Axis> meanings = isUsual ? null : meanings(names);
    return meanings == null
        ? null
        : new TifffileAxes(new PageStack(grid, pages.toArray(new Page[0])), meanings);
  }

  /**
   * Null if two axes have one name. Those with an unknown name, then those of size 1, get the rest.
   */
  private static @Nullable List<Axis> meanings(Map<Axis, Character> names) {
    Map<Axis, Axis> meanings = new EnumMap<>(Axis.class);
    List<Axis> rest = new ArrayList<>(List.of(Axis.Z, Axis.C, Axis.T, Axis.Y, Axis.X));
    for (Map.Entry<Axis, Character> name : names.entrySet()) {
      int known = "TCZYX".indexOf(name.getValue() == 'S' ? 'C' : name.getValue());
      if (known >= 0) {
        if (!rest.remove(Axis.ALL.get(known))) {
          return null;
        }
        meanings.put(name.getKey(), Axis.ALL.get(known));
      }
    }
    Stream.concat(names.keySet().stream(), Axis.ALL.stream())
        .forEach(axis -> meanings.computeIfAbsent(axis, _ -> rest.removeFirst()));
    return List.copyOf(meanings.values());
  }
}
