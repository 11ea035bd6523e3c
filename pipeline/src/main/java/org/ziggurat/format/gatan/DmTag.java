package org.ziggurat.format.gatan;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.encode.ByteSwap;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.image.VoxelType;

/** A group of tags, or a value that is read from the file when it is asked for. */
record DmTag(String name, List<DmTag> children, @Nullable Values values) {
  /** Stands for any tag that is not there. */
  static final DmTag ABSENT = new DmTag("", List.of(), null);

  private static final int LONGEST_TEXT = 64 << 10;
  private static final Pattern NOT_TEXT =
      Pattern.compile("[\\p{Cntrl}\\p{Cs}\\uFFFE\\uFFFF&&[^\\t\\r\\n]]");

  /**
   * One number, or an array.
   *
   * @param type null where an element has several fields
   */
  record Values(
      BinaryInput file,
      ByteOrder order,
      long position,
      long bytes,
      @Nullable VoxelType type,
      boolean isArray) {
    private ByteBuffer read(long length) {
      return file.bytes(position, (int) length).order(order);
    }
  }

  /** The tag at the end of some names. */
  DmTag get(String... path) {
    DmTag tag = this;
    for (String step : path) {
      tag =
          tag.children.stream().filter(child -> child.name.equals(step)).findFirst().orElse(ABSENT);
    }
    return tag;
  }

  /** The entry of a list that a number from the file refers to. */
  DmTag at(double index) {
    return index >= 0 && index < children.size() ? children.get((int) index) : ABSENT;
  }

  /** NaN unless this is one number. */
  double number() {
    if (values == null || values.isArray || values.type == null) {
      return Double.NaN;
    }
    MemorySegment bytes = MemorySegment.ofArray(values.read(values.bytes).array());
    if (values.order == ByteOrder.BIG_ENDIAN) {
      ByteSwap.swap(bytes, bytes, values.type.bytes());
    }
    double value = values.type.getDouble(bytes, 0);
    return values.type == VoxelType.FLOAT32 ? HeaderFields.decimal((float) value) : value;
  }

  /** Text is an array of UTF-16 units. Empty for anything else. */
  String text() {
    if (values == null
        || !values.isArray
        || values.type != VoxelType.UINT16
        || values.bytes > LONGEST_TEXT) {
      return "";
    }
    String text = values.read(values.bytes).asCharBuffer().toString().replace("\0", "");
    return NOT_TEXT.matcher(text).find() ? "" : text.strip();
  }

  /** The numbers and texts below this group by their paths, up to so many characters in all. */
  Map<String, String> flatten(int mostCharacters) {
    Map<String, String> all = new LinkedHashMap<>();
    flatten("", all, mostCharacters);
    return all;
  }

  private long flatten(String prefix, Map<String, String> all, long room) {
    long left = room;
    for (int i = 0; i < children.size() && left > 0; i++) {
      DmTag child = children.get(i);
      String path = prefix + (child.name.isEmpty() ? i : child.name.replaceAll("\\p{Cntrl}", " "));
      double number = child.number();
      String text =
          Double.isNaN(number) ? child.text() : Double.toString(number).replaceFirst("\\.0$", "");
      if (!text.isEmpty()) {
        all.put(path, text);
      }
      left = child.flatten(path + ".", all, left - path.length() - text.length());
    }
    return left;
  }
}
