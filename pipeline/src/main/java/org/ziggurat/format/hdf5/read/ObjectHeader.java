package org.ziggurat.format.hdf5.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.jhdf.exceptions.UnsupportedHdfException;
import io.jhdf.object.message.Message;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The messages that describe an object. Each is parsed only when it is wanted, so one that jHDF
 * does not know does no harm to the others.
 */
record ObjectHeader(List<Entry> entries, boolean checksummed) {
  static final int DATASPACE = 1;
  static final int LINK_INFO = 2;
  static final int DATATYPE = 3;
  static final int OLD_FILL_VALUE = 4;
  static final int FILL_VALUE = 5;
  static final int LINK = 6;
  static final int EXTERNAL_FILES = 7;
  static final int LAYOUT = 8;
  static final int FILTERS = 11;
  static final int ATTRIBUTE = 12;
  static final int SYMBOL_TABLE = 17;
  static final int ATTRIBUTE_INFO = 21;

  private static final int CONTINUATION = 16;
  private static final int SHARED = 0x02;
  private static final int MOST_MESSAGES = 1 << 17;

  /** One message, still as bytes. */
  record Entry(int type, int flags, ByteBuffer bytes) {
    <T extends Message> T parse(Class<T> kind, BoundedStorage storage) {
      ByteBuffer framed = ByteBuffer.allocate(4 + bytes.remaining()).order(LITTLE_ENDIAN);
      framed
          .put((byte) type)
          .putShort((short) bytes.remaining())
          .put((byte) flags)
          .put(bytes.duplicate());
      return kind.cast(Message.readObjectHeaderV2Message(framed.flip(), storage, false));
    }
  }

  static ObjectHeader read(BoundedStorage storage, long address) {
    FieldReader start = storage.fields(address, FieldReader.PREFIX_BYTES);
    boolean modern = start.startsWith("OHDR");
    int flags = modern ? start.at(5).nextByte() : 0;
    Deque<FieldReader> blocks = new ArrayDeque<>();
    if (modern) {
      int sizeAt =
          FieldReader.PREFIX_BYTES + ((flags & 0x20) != 0 ? 16 : 0) + ((flags & 0x10) != 0 ? 4 : 0);
      int width = 1 << (flags & 3);
      long size = storage.fields(address + sizeAt, width).number(width);
      blocks.add(
          checked(storage, address, sizeAt + width + size + FieldReader.CHECKSUM_BYTES, "OHDR")
              .skip(sizeAt + width));
    } else {
      FieldReader.require(start.nextByte() == 1, "An object header has no known version");
      blocks.add(storage.fields(address + 16, storage.fields(address + 8, 4).number(4)));
    }
    int padding = !modern ? 3 : (flags & 0x04) != 0 ? 2 : 0;
    int typeBytes = modern ? 1 : 2;
    List<Entry> entries = new ArrayList<>();
    for (FieldReader block = blocks.poll(); block != null; block = blocks.poll()) {
      while (block.remaining() >= typeBytes + 3 + padding) {
        int type = (int) block.number(typeBytes);
        long size = block.number(2);
        Entry entry = new Entry(type, block.nextByte(), block.skip(padding).take(size));
        entries.add(entry);
        FieldReader.require(entries.size() <= MOST_MESSAGES, "An object header has no end");
        if (type == CONTINUATION) {
          FieldReader next = storage.fields(entry.bytes);
          long at = next.address();
          blocks.add(
              modern
                  ? checked(storage, at, next.length(), "OCHK").skip(4)
                  : storage.fields(at, next.length()));
        }
      }
    }
    return new ObjectHeader(entries, modern);
  }

  /** A block without its checksum, once that has been checked. */
  private static FieldReader checked(
      BoundedStorage storage, long address, long length, String signature) {
    FieldReader block = storage.fields(address, length);
    FieldReader.signatureAndChecksum(signature).accept(block);
    return storage.fields(block.take(length - FieldReader.CHECKSUM_BYTES));
  }

  boolean has(int type) {
    return !all(type).isEmpty();
  }

  List<Entry> all(int type) {
    return entries.stream().filter(entry -> entry.type == type).toList();
  }

  /** The message of a type, fetched from another header if it is shared with that one. */
  Optional<Entry> find(int type, BoundedStorage storage) {
    Optional<Entry> found = all(type).stream().findFirst();
    if (found.isEmpty() || (found.get().flags & SHARED) == 0) {
      return found;
    }
    FieldReader pointer = storage.fields(found.get().bytes);
    int version = pointer.nextByte();
    if (pointer.nextByte() == 1 && version == 3) {
      throw new UnsupportedHdfException("a table of shared messages");
    }
    Entry shared = read(storage, pointer.skip(version == 1 ? 6 : 0).address()).all(type).getFirst();
    FieldReader.require((shared.flags & SHARED) == 0, "A shared message leads to another");
    return Optional.of(shared);
  }
}
