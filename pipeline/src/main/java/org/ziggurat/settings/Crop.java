package org.ziggurat.settings;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * A region of an image, written {@code z=10:20,x=:512}, or without letters for the last of t,z,y,x.
 *
 * @param box ends at {@link #OPEN} along an axis that it takes to the end; its c is ignored
 */
public record Crop(Box box) {
  /** Stands for the end of an axis, wherever that is. */
  public static final long OPEN = Long.MAX_VALUE;

  /** Crops nothing. */
  public static final Crop ALL = new Crop(Box.of(Coords.of(_ -> OPEN)));

  private static final List<Axis> AXES = List.of(Axis.T, Axis.Z, Axis.Y, Axis.X);

  public Crop {
    box = box.with(Axis.C, 0, OPEN);
  }

  /** The same crop, with one axis running from {@code from} up to {@code to}. */
  public Crop with(Axis axis, long from, long to) {
    return new Crop(box.with(axis, from, to));
  }

  static Syntax<Crop> syntax() {
    return Syntax.of("AXIS=FROM:TO,...", "ranges such as z=10:20,y=0:512,x=0:512", Crop::parse);
  }

  private static Crop parse(String text) {
    List<String> parts = Syntax.parts(text);
    Syntax.require(parts.size() <= AXES.size(), text);
    Crop crop = ALL;
    Set<Axis> seen = new HashSet<>();
    for (int i = 0; i < parts.size(); i++) {
      String[] named = parts.get(i).split("=", 2);
      Axis axis =
          named.length == 2
              ? Axis.valueOf(named[0].strip().toUpperCase(Locale.ROOT))
              : AXES.get(AXES.size() - parts.size() + i);
      String[] ends = named[named.length - 1].split(":", -1);
      Syntax.require(ends.length == 2 && axis != Axis.C && seen.add(axis), text);
      long from = ends[0].isBlank() ? 0 : Long.parseLong(ends[0].strip());
      long to = ends[1].isBlank() ? OPEN : Long.parseLong(ends[1].strip());
      crop = crop.with(axis, from, Syntax.require(from >= 0 && from < to, to));
    }
    return crop;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",").setEmptyValue("x=0:");
    for (Axis axis : AXES) {
      long to = box.max().get(axis);
      if (box.min().get(axis) != 0 || to != OPEN) {
        text.add(
            axis.letter()
                + "="
                + box.min().get(axis)
                + ":"
                + (to == OPEN ? "" : Long.toString(to)));
      }
    }
    return text.toString();
  }
}
