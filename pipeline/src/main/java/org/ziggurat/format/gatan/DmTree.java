package org.ziggurat.format.gatan;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.VoxelType;

/**
 * Walks the tree of tags. Its structure is big-endian, with counts of 4 bytes in DM3 and 8 in DM4;
 * the header gives the byte order of the values.
 */
final class DmTree {
  private static final int GROUP = 20;
  private static final int DATA = 21;
  private static final long DATA_MARK = 0x25252525;

  private static final int STRUCT = 15;
  private static final int STRING = 18;
  private static final int ARRAY = 20;

  private static final int MOST_TAGS = 2_000_000;
  private static final int DEEPEST = 64;

  private final BinaryInput file;
  private final int width;
  private final ByteOrder order;
  private long position = 4;
  private int tags;

  private DmTree(BinaryInput file) {
    this.file = file;
    width = file.number(0, 4) == 3 ? 4 : 8;
    long length = next(width);
    if (!file.holds(position, length)) {
      throw file.damaged("it ends early, after " + file.size() + " bytes");
    }
    order = next(4) == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }

  /** The root, whose values can be read while the file is open. */
  static DmTag read(BinaryInput file) {
    return new DmTree(file).group("", 0);
  }

  private long next(int bytes) {
    position += bytes;
    return file.number(position - bytes, bytes);
  }

  private DmTag group(String name, int depth) {
    if (depth > DEEPEST) {
      throw ZigguratException.unsupported(
          file.path(), "tags that nest more than " + DEEPEST + " deep");
    }
    next(2); // Whether it is sorted, and whether it is open.
    List<DmTag> children = new ArrayList<>();
    for (long left = next(width); left != 0; left--) {
      if (++tags > MOST_TAGS) {
        throw ZigguratException.unsupported(file.path(), "more than " + MOST_TAGS + " tags");
      }
      long kind = next(1);
      if (kind != GROUP && kind != DATA) {
        throw malformed();
      }
      int length = (int) next(2);
      String label = file.text(position, length, StandardCharsets.ISO_8859_1, "tags");
      // DM4 also states each tag's length, which its contents tell too.
      position += length + (width == 8 ? 8 : 0);
      children.add(kind == GROUP ? group(label, depth + 1) : data(label));
    }
    return new DmTag(name, List.copyOf(children), null);
  }

  /** After a mark come the words that describe the value's type, and then the value. */
  private DmTag data(String name) {
    if (next(4) != DATA_MARK) {
      throw malformed();
    }
    long words = next(width);
    long start = position + words * width;
    long code = next(width);
    boolean isArray = code == ARRAY || code == STRING;
    long element = code == ARRAY ? next(width) : code == STRING ? 10 : code;
    VoxelType type = element == STRUCT ? null : type(element);
    long size = type == null ? structBytes() : type.bytes();
    long count = isArray ? next(width) : 1;
    if (position != start || count < 0) {
      throw malformed();
    }
    if (size > 0 && count > (file.size() - position) / size) {
      throw file.damaged("it ends early, after " + file.size() + " bytes");
    }
    position += size * count;
    return new DmTag(
        name, List.of(), new DmTag.Values(file, order, start, size * count, type, isArray));
  }

  /** An unused name's length, the number of fields, and such a length and a type for each. */
  private long structBytes() {
    next(width);
    long bytes = 0;
    for (long left = next(width); left != 0; left--) {
      next(width);
      bytes += type(next(width)).bytes();
    }
    return bytes;
  }

  private VoxelType type(long code) {
    return switch (Math.clamp(code, 0, 99)) {
      case 2 -> VoxelType.INT16;
      case 3 -> VoxelType.INT32;
      case 4 -> VoxelType.UINT16;
      case 5 -> VoxelType.UINT32;
      case 6 -> VoxelType.FLOAT32;
      case 7 -> VoxelType.FLOAT64;
      case 8, 10 -> VoxelType.UINT8;
      case 9 -> VoxelType.INT8;
      case 11 -> VoxelType.INT64;
      case 12 -> VoxelType.UINT64;
      case STRING, ARRAY ->
          throw new UnreadVariantException(file.path(), "a Gatan file with arrays of arrays");
      default -> throw malformed();
    };
  }

  private ZigguratException malformed() {
    return file.damaged("its tags make no sense near byte " + position);
  }
}
