package org.ziggurat.format.vsi;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;

/**
 * A node of a VSI's tree, read when it is first asked for. It has a value, or a set of further
 * records. A missing child is an empty record. Valid while its file is open.
 */
final class VsiRecord {
  /** The start of a set of records: the length of its header, and two letters. */
  static final String SET_SIGNATURE = "\u0018\0IS";

  /** The root's set follows the TIFF header. */
  static final int ROOT_OFFSET = 8;

  private static final int HEADER_BYTES = 16;
  private static final int LONGEST_VALUE = 1 << 20;

  // The flags in a record's type, whose low 16 bits are the kind of its value.
  private static final int IS_SET = 0x80000000;
  private static final int IS_INLINE = 0x40000000;
  private static final int HAS_INDEX = 0x08000000;

  private static final Set<Integer> TEXTS = Set.of(0xD, 0x2000, 0x2002);
  private static final Set<Integer> INTEGERS = Set.of(0x5, 0x6, 0xC, 0x103, 0x2003, 0x2007, 0x2008);
  private static final Set<Integer> REALS = Set.of(0xA, 0x104, 0x10C, 0x117);

  // The members of a set that is a quantity or an array.
  private static final int UNIT = 0x10000000;
  private static final int VALUE = 0x10000002;

  /** Such as {@code 10^-6m^1} for micrometres. */
  private static final Pattern POWER_OF_TEN = Pattern.compile("10\\^(-?[0-9]{1,2})([ms])\\^1");

  private final Tree tree;
  private final int type;
  private final int tag;
  private final int index;
  private final long position;
  private final long size;
  private @Nullable List<VsiRecord> children;

  /** The file, and a count that ends a walk through links that form a loop. */
  private static final class Tree {
    private final BinaryInput file;
    private long recordsLeft;

    Tree(BinaryInput file) {
      this.file = file;
      recordsLeft = Math.min(file.size() / HEADER_BYTES, Limits.PIECES);
    }
  }

  private VsiRecord(Tree tree, int type, int tag, int index, long position, long size) {
    this.tree = tree;
    this.type = type;
    this.tag = tag;
    this.index = index;
    this.position = position;
    this.size = size;
  }

  static VsiRecord root(BinaryInput file) {
    return new VsiRecord(new Tree(file), IS_SET, 0, 0, ROOT_OFFSET, 0);
  }

  boolean exists() {
    return type != 0;
  }

  /** What tells records of one tag apart, such as the number of a stack or of a plane. */
  int index() {
    return index;
  }

  List<VsiRecord> children() {
    if (children == null) {
      children = (type & IS_SET) == 0 ? List.of() : readSet();
    }
    return children;
  }

  /** Each record has its type, its tag, the offset of the next from the set's start, and a size. */
  private List<VsiRecord> readSet() {
    BinaryInput file = tree.file;
    if (!file.text(position + 2, 2, StandardCharsets.ISO_8859_1, "tree of records").equals("IS")) {
      throw file.damaged("its tree of records is corrupt");
    }
    List<VsiRecord> found = new ArrayList<>();
    for (long next = file.number(position + 8, 4); next != 0; ) {
      if (--tree.recordsLeft < 0) {
        throw file.damaged("its tree of records runs in a loop");
      }
      long start = position + next;
      int childType = (int) file.number(start, 4);
      boolean hasIndex = (childType & HAS_INDEX) != 0;
      long value =
          (childType & IS_INLINE) != 0 ? start + 12 : start + HEADER_BYTES + (hasIndex ? 4 : 0);
      found.add(
          new VsiRecord(
              tree,
              childType,
              (int) file.number(start + 4, 4),
              hasIndex ? (int) file.number(start + HEADER_BYTES, 4) : 0,
              value,
              (childType & IS_INLINE) != 0 ? 4 : file.number(start + 12, 4)));
      next = file.number(start + 8, 4);
    }
    return found;
  }

  List<VsiRecord> all(int childTag) {
    return children().stream().filter(child -> child.tag == childTag).toList();
  }

  VsiRecord child(int childTag) {
    return first(child -> child.tag == childTag);
  }

  VsiRecord child(int childTag, int childIndex) {
    return first(child -> child.tag == childTag && child.index == childIndex);
  }

  VsiRecord first(Predicate<VsiRecord> test) {
    return children().stream()
        .filter(test)
        .findFirst()
        .orElseGet(() -> new VsiRecord(tree, 0, 0, 0, 0, 0));
  }

  /** The value's bytes; none for a set. */
  private ByteBuffer bytes() {
    return (type & IS_SET) != 0 || size > LONGEST_VALUE
        ? ByteBuffer.allocate(0)
        : tree.file.bytes(position, (int) size);
  }

  /** The bytes of an array. */
  ByteBuffer array() {
    return child(VALUE).bytes();
  }

  /** Empty if the value is no text. */
  String text() {
    return TEXTS.contains(type & 0xFFFF)
        ? MetadataText.decode(bytes().array(), UTF_16LE).strip()
        : "";
  }

  /** One of the value's numbers; NaN if it has no such. */
  double number(int at) {
    if (INTEGERS.contains(type & 0xFFFF) && (type & IS_SET) == 0 && at < size / Integer.BYTES) {
      return (int) tree.file.number(position + (long) at * Integer.BYTES, Integer.BYTES);
    }
    if (REALS.contains(type & 0xFFFF) && (type & IS_SET) == 0 && at < size / Double.BYTES) {
      return Double.longBitsToDouble(
          tree.file.number(position + (long) at * Double.BYTES, Double.BYTES));
    }
    return Double.NaN;
  }

  long integer(int at, long otherwise) {
    double number = number(at);
    return Double.isNaN(number) ? otherwise : (long) number;
  }

  /** A quantity, in 10 to some power of metres ("m") or seconds ("s"); NaN for any other unit. */
  double quantity(int power, String base) {
    return child(VALUE).number(0) * child(UNIT).asUnit(power, base);
  }

  /** How many of a unit there are in the one that this record's text names. */
  double asUnit(int power, String base) {
    Matcher unit = POWER_OF_TEN.matcher(text());
    return unit.matches() && unit.group(2).equals(base)
        ? Math.pow(10, Integer.parseInt(unit.group(1)) - power)
        : Double.NaN;
  }

  /** Adds every text and number below this record, named by the tags that lead to it. */
  void listIn(Map<String, String> values, String path, int depth) {
    for (VsiRecord child : depth < Limits.DEPTH ? children() : List.<VsiRecord>of()) {
      String name =
          path + "/" + child.tag + ((child.type & HAS_INDEX) == 0 ? "" : "[" + child.index + "]");
      String numbers =
          IntStream.range(0, 16)
              .mapToDouble(child::number)
              .takeWhile(number -> !Double.isNaN(number))
              .mapToObj(Double::toString)
              .collect(Collectors.joining(" "));
      String value =
          numbers + MetadataText.textOrBase64(child.text().getBytes(StandardCharsets.UTF_8));
      if (!value.isEmpty()) {
        values.put(name, value);
      }
      child.listIn(values, name, depth + 1);
    }
  }
}
