package org.ziggurat.format.hdf5.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ItemType;
import org.ziggurat.table.ValueType;

/**
 * The attributes of a table's element, as JSON's values. jHDF cannot parse the booleans of HDF5's
 * newer files, such as the one that says that categories are ordered.
 */
record H5adAttributes(BoundedStorage storage, GlobalHeap heap) {
  private static final int SHARED_MESSAGE = 2;
  private static final int NULL_DATASPACE = 2;

  Map<String, @Nullable Object> of(ObjectHeader header) {
    Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
    for (ObjectHeader.Entry entry : Attributes.entries(header, storage)) {
      FieldReader in = storage.fields(entry.bytes());
      int version = in.nextByte();
      boolean sharesAPart = in.nextByte() != 0 && version > 1;
      FieldReader.require(
          !sharesAPart && (entry.flags() & SHARED_MESSAGE) == 0, "An attribute is shared");
      long nameBytes = in.number(2);
      long typeBytes = in.number(2);
      long spaceBytes = in.number(2);
      in.skip(version == 3 ? 1 : 0); // The name's character set, which UTF-8 covers.
      String name = UTF_8.decode(part(in, nameBytes, version)).toString().replace("\0", "");
      ByteBuffer type = part(in, typeBytes, version);
      attributes.put(name, value(type, storage.fields(part(in, spaceBytes, version)), in));
    }
    return attributes;
  }

  /** Version 1 pads each part to a multiple of 8 bytes. */
  private static ByteBuffer part(FieldReader in, long bytes, int version) {
    ByteBuffer part = in.take(bytes);
    in.skip(version == 1 ? -bytes & 7 : 0);
    return part;
  }

  /** Null for a type that no table needs, such as a reference to an object. */
  private @Nullable Object value(ByteBuffer typeMessage, FieldReader space, FieldReader data) {
    int version = space.nextByte();
    int rank = space.nextByte();
    long count = space.skip(1).nextByte() == NULL_DATASPACE && version > 1 ? 0 : 1;
    space.skip(version == 1 ? 4 : 0);
    for (int d = 0; d < rank; d++) {
      count *= space.length();
    }
    if (count == 0) {
      return List.of();
    }
    FieldReader.require(count > 0, "An attribute has no sensible size");
    ItemType type;
    try {
      type = new ItemTypeParser(heap, "An attribute").parse(typeMessage);
    } catch (ZigguratException _) {
      return null;
    }
    List<Object> values = new ArrayList<>();
    while (values.size() < count) {
      MemorySegment item = MemorySegment.ofBuffer(data.take(type.bytes()));
      switch (type) {
        case ItemType.Text text -> values.add(text.decoder().apply(item));
        case ItemType.Numeric(ValueType kind, ByteOrder order) ->
            values.add(number(kind, order, item));
        case ItemType.Compound _ -> {
          return null;
        }
      }
    }
    return rank == 0 ? values.getFirst() : values;
  }

  private static Object number(ValueType type, ByteOrder order, MemorySegment item) {
    byte[] bytes = new byte[type.bytes()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] =
          item.get(ValueLayout.JAVA_BYTE, order == ByteOrder.BIG_ENDIAN ? bytes.length - 1 - i : i);
    }
    MemorySegment value = MemorySegment.ofArray(bytes);
    if (type == ValueType.BOOL) {
      return bytes[0] != 0;
    }
    return type.isInteger() ? (Object) type.getLong(value, 0) : (Object) type.getDouble(value, 0);
  }
}
