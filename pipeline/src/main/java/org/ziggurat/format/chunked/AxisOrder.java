package org.ziggurat.format.chunked;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/**
 * Which axis each dimension of an array is.
 *
 * @param letters one of {@code tczyx} for each dimension, slowest first, or a dash for a dimension
 *     of size 1 that is none of them
 */
public record AxisOrder(String letters) {
  public static final AxisOrder TCZYX = new AxisOrder("tczyx");

  private static final char NONE = '-';

  /** The order for an array that does not name its dimensions: the last of t,c,z,y,x. */
  public static AxisOrder trailing(Object file, Dims shape) {
    char[] letters = new char[shape.rank()];
    int surplus = shape.rank() - 5;
    int next = Math.max(0, -surplus);
    for (int d = 0; d < letters.length; d++) {
      if (surplus > 0 && shape.get(d) == 1) {
        letters[d] = NONE;
        surplus--;
      } else if (next < 5) {
        letters[d] = TCZYX.letters.charAt(next++);
      } else {
        throw tooMany(file, shape);
      }
    }
    return new AxisOrder(new String(letters));
  }

  /** The order from names; nothing unless each dimension has one, and x and y are among them. */
  public static Optional<AxisOrder> named(Object file, Dims shape, List<String> names) {
    String known = names.stream().map(name -> "" + letterOf(name)).collect(Collectors.joining());
    return names.size() == shape.rank() && known.contains("x") && known.contains("y")
        ? Optional.of(of(file, shape, names, Collections.nCopies(names.size(), "")))
        : Optional.empty();
  }

  /**
   * The order from known names, and then from OME-NGFF's axis types, which may be empty. Any other
   * dimension takes the first free axis of x, y, c, t and z.
   */
  public static AxisOrder of(Object file, Dims shape, List<String> names, List<String> types) {
    StringBuilder letters = new StringBuilder(String.valueOf(NONE).repeat(shape.rank()));
    for (int d = 0; d < shape.rank(); d++) {
      claim(letters, d, "" + letterOf(names.get(d)));
    }
    for (int d = shape.rank() - 1; d >= 0; d--) {
      claim(letters, d, types.get(d).equals("space") ? "xyz" : "" + letterOf(types.get(d)));
    }
    for (int d = shape.rank() - 1; d >= 0; d--) {
      if (shape.get(d) > 1 && !claim(letters, d, "xyctz")) {
        throw tooMany(file, shape);
      }
    }
    return new AxisOrder(letters.toString());
  }

  /** The axis of a dimension. */
  public Optional<Axis> axis(int dimension) {
    int index = TCZYX.letters.indexOf(letters.charAt(dimension));
    return index < 0 ? Optional.empty() : Optional.of(Axis.ALL.get(index));
  }

  /** The dimension of an axis, or -1. */
  public int dimension(Axis axis) {
    return letters.indexOf(axis.letter());
  }

  /** A shape in five axes, with 1 for those that the array lacks. */
  Coords toCoords(Dims shape) {
    return Coords.of(axis -> dimension(axis) < 0 ? 1 : shape.get(dimension(axis)));
  }

  Dims toDims(Coords values, long otherwise) {
    return Dims.of(letters.length(), d -> axis(d).map(values::get).orElse(otherwise));
  }

  private static boolean claim(StringBuilder letters, int dimension, String candidates) {
    for (int i = 0; i < candidates.length() && letters.charAt(dimension) == NONE; i++) {
      if (letters.indexOf(candidates.substring(i, i + 1)) < 0) {
        letters.setCharAt(dimension, candidates.charAt(i));
      }
    }
    return letters.charAt(dimension) != NONE;
  }

  private static char letterOf(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "t", "time", "frame" -> 't';
      case "c", "c^", "ch", "channel", "channels", "rgb", "band" -> 'c';
      case "z" -> 'z';
      case "y" -> 'y';
      case "x" -> 'x';
      default -> NONE;
    };
  }

  private static ZigguratException tooMany(Object file, Dims shape) {
    return ZigguratException.unsupported(file, "more than five dimensions (" + shape + ")");
  }
}
