package org.ziggurat.format.hdf5.write;

import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.image.VoxelType;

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

  Header group(long tree, long heap) {
    return add(SYMBOL_TABLE, new Bytes().put(8, tree, heap));
  }

  /** A dataset whose values lie in one piece. */
  Header contiguous(VoxelType type, long[] shape, long address, long bytes) {
    return dataset(type, shape, ALLOCATE_LATE)
        .add(LAYOUT, new Bytes().put(1, 3, 1).put(8, address, bytes));
  }

  /** A dataset in chunks, of which those that the tree lacks are zeros. */
  Header chunked(VoxelType type, long[] shape, long[] chunk, long tree) {
    Bytes layout =
        new Bytes().put(1, 3, 2, chunk.length + 1L).put(8, tree).put(4, chunk).put(4, type.bytes());
    return dataset(type, shape, ALLOCATE_BY_CHUNK).add(LAYOUT, layout);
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
    Bytes space = dataspace();
    Bytes attribute =
        new Bytes().put(1, 1, 0).put(2, name.length() + 1L, type.size(), space.size());
    attribute.put(name + "\0").padTo(8).put(type.toArray()).put(space.toArray());
    return add(ATTRIBUTE, attribute.put(value + "\0"));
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

  private Header dataset(VoxelType type, long[] shape, int allocation) {
    return add(DATASPACE, dataspace(shape))
        .add(DATATYPE, datatype(type))
        .add(FILL_VALUE, new Bytes().put(1, 2, allocation, 2, 1).put(4, 0));
  }

  private static Bytes dataspace(long... shape) {
    return new Bytes().put(1, 1, shape.length).padTo(8).put(8, shape);
  }

  /** Class and flags, size, the place of the bits, and for a float IEEE 754's fields and bias. */
  private static Bytes datatype(VoxelType type) {
    int bits = 8 * type.bytes();
    if (!type.isFloat()) {
      return new Bytes()
          .put(1, 0x10, type.isUnsigned() ? 0 : 0x08, 0, 0)
          .put(4, type.bytes())
          .put(2, 0, bits);
    }
    int mantissa = type == VoxelType.FLOAT32 ? 23 : 52;
    int exponent = bits - 1 - mantissa;
    return new Bytes()
        .put(1, 0x11, 0x20, bits - 1, 0)
        .put(4, type.bytes())
        .put(2, 0, bits)
        .put(1, mantissa, exponent, 0, mantissa)
        .put(4, (1L << (exponent - 1)) - 1);
  }

  private Header add(int type, Bytes message) {
    messages.put(2, type, message.padTo(8).size()).padTo(8).put(message.toArray());
    count++;
    return this;
  }
}
