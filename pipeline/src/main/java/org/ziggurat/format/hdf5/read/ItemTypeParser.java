package org.ziggurat.format.hdf5.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ItemType;
import org.ziggurat.format.anndata.StoredArrays;
import org.ziggurat.table.ValueType;

/**
 * Parses the datatype messages of a table's arrays: a byte of version and class, three of flags,
 * the size, and then what the class needs.
 *
 * @param name names the dataset in messages
 */
record ItemTypeParser(GlobalHeap heap, String name) {
  private static final int INTEGER = 0;
  private static final int FLOAT = 1;
  private static final int STRING = 3;
  private static final int COMPOUND = 6;
  private static final int ENUMERATION = 8;
  private static final int VARIABLE_LENGTH = 9;

  private static final int LARGEST_ITEM = 1 << 26;

  ItemType parse(ByteBuffer message) {
    return next(message.slice().order(LITTLE_ENDIAN));
  }

  private ItemType next(ByteBuffer in) {
    ByteBuffer whole = in.slice().order(LITTLE_ENDIAN);
    int head = in.getInt();
    int version = head >> 4 & 0xF;
    int flags = head >>> 8;
    int size = in.getInt();
    FieldReader.require(size > 0 && size <= LARGEST_ITEM, "A type has no sensible size");
    return switch (head & 0xF) {
      case INTEGER, FLOAT -> {
        skip(in, (head & 0xF) == INTEGER ? 4 : 12);
        yield ItemType.Numeric.of(DataTypes.element(whole).orElseThrow(this::unknown), false);
      }
      case STRING -> ItemType.Text.padded(size, UTF_8);
      case ENUMERATION -> {
        ItemType base = next(in);
        Set<String> names = new HashSet<>();
        for (int member = 0; member < (flags & 0xFFFF); member++) {
          names.add(name(in, version));
        }
        skip(in, (flags & 0xFFFF) * size);
        boolean isBoolean = size == 1 && names.contains("FALSE") && names.contains("TRUE");
        yield isBoolean && names.size() == 2
            ? new ItemType.Numeric(ValueType.BOOL, LITTLE_ENDIAN)
            : base;
      }
      case VARIABLE_LENGTH -> {
        if ((flags & 0xF) != 1 || size < 12 || size > 16) {
          throw unknown();
        }
        next(in);
        yield new ItemType.Text(size, heap::text);
      }
      case COMPOUND -> {
        List<ItemType.Member> members = new ArrayList<>();
        for (int member = 0; member < (flags & 0xFFFF); member++) {
          members.add(member(in, version, size));
        }
        yield new ItemType.Compound(size, members);
      }
      default -> throw unknown();
    };
  }

  private ItemType.Member member(ByteBuffer in, int version, int recordBytes) {
    String field = name(in, version);
    int offset = 0;
    for (int i = 0; i < (version < 3 ? 4 : FieldReader.log2(recordBytes) / 8 + 1); i++) {
      offset |= Byte.toUnsignedInt(in.get()) << (8 * i);
    }
    if (version == 1) {
      if (in.get() != 0) {
        throw unknown(); // The member is an array.
      }
      skip(in, 27);
    }
    ItemType type = next(in);
    FieldReader.require(
        offset >= 0 && offset <= recordBytes - type.bytes(), "A member lies outside its record");
    return new ItemType.Member(field, offset, type);
  }

  /** Before version 3, a name and its closing zero are padded to a multiple of 8 bytes. */
  private static String name(ByteBuffer in, int version) {
    int length = 0;
    while (in.get(in.position() + length) != 0) {
      length++;
    }
    String text = UTF_8.decode(in.slice(in.position(), length)).toString();
    skip(in, version < 3 ? (length + 8) & -8 : length + 1);
    return text;
  }

  private static void skip(ByteBuffer in, int bytes) {
    in.position(in.position() + bytes);
  }

  private ZigguratException unknown() {
    return StoredArrays.unsupported(name, "a type other than plain numbers, strings and records");
  }
}
