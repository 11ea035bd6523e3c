package org.ziggurat.format.hdf5.write;

import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.VoxelType;
import org.ziggurat.table.ValueType;

/** A version 1 object header: the messages that say what a group or a dataset is. */
final class Header {
  private static final int DATASPACE = 0x01;
  private static final int DATATYPE = 0x03;
  private static final int FILL_VALUE = 0x05;
  private static final int LAYOUT = 0x08;
  private static final int FILTERS = 0x0B;
  private static final int ATTRIBUTE = 0x0C;
  private static final int SYMBOL_TABLE = 0x11;

  private static final int ALLOCATE_LATE = 2;
  private static final int ALLOCATE_BY_CHUNK = 3;

  private final Bytes messages = new Bytes();
  private int count;

  /** A message does not fit the 16 bits of its size. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  Header group(long tree, long heap) {
    return add(SYMBOL_TABLE, new Bytes().put(8, tree, heap));
  }

  /** A dataset whose values lie in one piece. */
  Header contiguous(VoxelType type, long[] shape, long address, long bytes) {
    return contiguous(DataTypeMessages.of(ValueType.of(type)), shape, address, bytes);
  }

  /** A dataset with the null dataspace, which has no values and no shape. */
  Header empty(Bytes type) {
    return dataset(type, new Bytes().put(1, 2, 0, 0, 2), ALLOCATE_LATE)
        .add(LAYOUT, new Bytes().put(1, 3, 1).put(8, Tree.UNDEFINED, 0));
  }

  Header contiguous(Bytes type, long[] shape, long address, long bytes) {
    return dataset(type, dataspace(shape), ALLOCATE_LATE)
        .add(LAYOUT, new Bytes().put(1, 3, 1).put(8, address, bytes));
  }

  /** A dataset in chunks, of which those that the tree lacks are zeros. */
  Header chunked(VoxelType type, long[] shape, long[] chunk, long tree) {
    return chunked(DataTypeMessages.of(ValueType.of(type)), type.bytes(), shape, chunk, tree);
  }

  Header chunked(Bytes type, int valueBytes, long[] shape, long[] chunk, long tree) {
    Bytes layout =
        new Bytes().put(1, 3, 2, chunk.length + 1L).put(8, tree).put(4, chunk).put(4, valueBytes);
    return dataset(type, dataspace(shape), ALLOCATE_BY_CHUNK).add(LAYOUT, layout);
  }

  /** One filter: number 1, with a name of 8 bytes, optional, and with one parameter. */
  Header deflated(int level) {
    return add(
        FILTERS,
        new Bytes().put(1, 1, 1).padTo(8).put(2, 1, 8, 1, 1).put("deflate\0").put(4, level));
  }

  /** An attribute that is one string. */
  Header attribute(String name, String value) {
    Bytes type = new Bytes().put(4, 0x13, value.length() + 1L);
    return attribute(name, type, new long[0], new Bytes().put(value + "\0").toArray());
  }

  Header attribute(String name, Bytes type, long[] shape, byte[] values) {
    Bytes space = dataspace(shape);
    byte[] spelled = new Bytes().put(name + "\0").toArray();
    Bytes attribute = new Bytes().put(1, 1, 0).put(2, spelled.length, type.size(), space.size());
    attribute.put(spelled).padTo(8).put(type.toArray()).padTo(8).put(space.toArray());
    return add(ATTRIBUTE, attribute.put(values));
  }

  /** Returns the object's address. */
  long writeTo(Tail tail) {
    tail.align();
    return tail.put(
        new Bytes()
            .put(2, 1, count)
            .put(4, 1, messages.size())
            .padTo(8)
            .put(messages.toArray())
            .toArray());
  }

  private Header dataset(Bytes type, Bytes space, int allocation) {
    return add(DATASPACE, space)
        .add(DATATYPE, type)
        .add(FILL_VALUE, new Bytes().put(1, 2, allocation, 2, 1).put(4, 0));
  }

  private static Bytes dataspace(long... shape) {
    return new Bytes().put(1, 1, shape.length).padTo(8).put(8, shape);
  }

  private Header add(int type, Bytes message) {
    if (message.padTo(8).size() > 0xFFFF) {
      throw new TooLarge();
    }
    messages.put(2, type, message.size()).padTo(8).put(message.toArray());
    count++;
    return this;
  }
}
