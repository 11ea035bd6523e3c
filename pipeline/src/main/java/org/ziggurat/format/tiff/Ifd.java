package org.ziggurat.format.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/** An image file directory: the tags of one page. Valid while its file is open. */
final class Ifd {
  private static final int MOST_ENTRIES = 4096;
  private static final int LONGEST_TEXT = 64 << 20;

  /** How a file stores its offsets. */
  enum Offsets {
    CLASSIC,
    BIG,
    /** Classic, but the link to the next IFD has 64 bits, and each entry's high 32 follow it. */
    NDPI
  }

  private final BinaryInput input;
  private final boolean hasHighBits;
  private final long offset;
  private final int pointerBytes;
  private final int entryBytes;
  private final long entriesStart;
  private final ByteBuffer entries;
  private final char[] tags;

  Ifd(BinaryInput input, long offset, Offsets offsets) {
    boolean big = offsets == Offsets.BIG;
    hasHighBits = offsets == Offsets.NDPI;
    this.input = input;
    this.offset = offset;
    pointerBytes = big ? 8 : 4;
    entryBytes = big ? 20 : 12;
    entriesStart = offset + (big ? 8 : 2);
    long count = input.number(offset, big ? 8 : 2);
    if (count <= 0 || count > MOST_ENTRIES) {
      throw input.damaged("there is no page at byte " + offset + ", where one should be");
    }
    entries =
        input.bytes(
            entriesStart,
            (int) count * entryBytes + pointerBytes + (hasHighBits ? 4 + 4 * (int) count : 0));
    tags = new char[(int) count];
    for (int i = 0; i < tags.length; i++) {
      tags[i] = entries.getChar(i * entryBytes);
    }
  }

  BinaryInput input() {
    return input;
  }

  long offset() {
    return offset;
  }

  /** Where the next page's IFD is; 0 after the last. */
  long next() {
    return BinaryInput.number(entries, tags.length * entryBytes, hasHighBits ? 8 : pointerBytes);
  }

  /** The numbers of its tags, in the file's order. */
  IntStream tags() {
    return IntStream.range(0, tags.length).map(i -> tags[i]);
  }

  boolean has(int tag) {
    return field(tag) != null;
  }

  /** The tag's values, if it has any; of two entries with one tag, the first. */
  @Nullable TagValues field(int tag) {
    return field(tag, 0);
  }

  /** Micro-Manager repeats the description tag, hence {@code repeat}. */
  @Nullable TagValues field(int tag, int repeat) {
    int skipped = 0;
    for (int i = 0; i < tags.length; i++) {
      if (tags[i] == tag && skipped++ == repeat) {
        return fieldAt(i * entryBytes);
      }
    }
    return null;
  }

  private @Nullable TagValues fieldAt(int entry) {
    int type = entries.getChar(entry + 2);
    long count = BinaryInput.number(entries, entry + 4, pointerBytes);
    int value = entry + 4 + pointerBytes;
    if (count <= 0) {
      return null;
    }
    return count <= pointerBytes / TagValues.width(type)
        ? new TagValues(type, count, entriesStart + value)
        : new TagValues(
            type, count, highBits(entry) | BinaryInput.number(entries, value, pointerBytes));
  }

  private long highBits(int entry) {
    return hasHighBits
        ? (long) entries.getInt(tags.length * entryBytes + 8 + 4 * (entry / entryBytes)) << 32
        : 0;
  }

  /** A single offset or length, which in an NDPI may have 64 bits; 0 if the tag is absent. */
  long wideNumber(int tag) {
    TagValues field = field(tag);
    if (field == null || field.count() != 1) {
      return 0;
    }
    return number(field, 0)
        | (field.width() == 4 ? highBits((int) (field.position() - entriesStart)) : 0);
  }

  /** All the values of a tag of integers. */
  long[] numbers(TagValues field) {
    ByteBuffer bytes =
        input.metadata(field.position(), field.count() * field.width(), "list of strips or tiles");
    long[] numbers = new long[(int) field.count()];
    Arrays.setAll(numbers, i -> BinaryInput.number(bytes, i * field.width(), field.width()));
    return numbers;
  }

  long number(int tag, long otherwise) {
    TagValues field = field(tag);
    return field == null ? otherwise : number(field, 0);
  }

  long number(TagValues field, long index) {
    long position = field.positionOf(index);
    long inEntries = position - entriesStart;
    return inEntries >= 0 && inEntries <= entries.limit() - field.width()
        ? BinaryInput.number(entries, (int) inEntries, field.width())
        : input.number(position, field.width());
  }

  /** A value of any numeric type. */
  double real(int tag, int index, double otherwise) {
    TagValues field = field(tag);
    if (field == null || index >= field.count()) {
      return otherwise;
    }
    return switch (field.type()) {
      case TagValues.RATIONAL, TagValues.SIGNED_RATIONAL ->
          TagValues.rational(input, field.positionOf(index));
      case TagValues.FLOAT -> Float.intBitsToFloat((int) number(field, index));
      case TagValues.DOUBLE -> Double.longBitsToDouble(number(field, index));
      default -> (double) number(field, index);
    };
  }

  /** The start of a text, enough to recognise its dialect; empty if the tag is absent. */
  String head(int tag) {
    return head(field(tag));
  }

  String head(@Nullable TagValues field) {
    return field == null ? "" : decode(field, Math.min(field.count(), 4096), UTF_8);
  }

  String text(int tag) {
    return text(field(tag));
  }

  /** TIFF specifies ASCII. OME-XML, ImageJ, tifffile and QPTIFF use UTF-8. */
  String text(@Nullable TagValues field) {
    return text(field, UTF_8);
  }

  /** The description as XML, down to the root's grandchildren; nothing if it is malformed. */
  Optional<XmlElement> descriptionXml(Charset charset) {
    String description = text(field(Tag.DESCRIPTION), charset);
    try {
      return Optional.of(XmlReader.of(description, input.path()).element(xml -> xml.depth() <= 3));
    } catch (ZigguratException _) {
      return Optional.empty();
    }
  }

  private String text(@Nullable TagValues field, Charset charset) {
    if (field == null) {
      return "";
    }
    input.require(field.position(), field.count());
    if (field.count() > LONGEST_TEXT) {
      throw ZigguratException.unsupported(input.path(), "a description of more than 64 MiB");
    }
    return decode(field, field.count(), charset);
  }

  private String decode(TagValues field, long length, Charset charset) {
    return MetadataText.decode(input.bytes(field.position(), (int) length).array(), charset);
  }
}
