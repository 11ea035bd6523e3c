package org.ziggurat.format.hdf5.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.table.Element;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.ValueType;

/** HDF5's descriptions of the types that tables hold, as h5py makes them. */
final class DataTypeMessages {
  /** A string's length, the address of its heap collection, and its number there. */
  static final int TEXT_BYTES = 16;

  private DataTypeMessages() {}

  /** A boolean is an enumeration of two members. */
  static Bytes of(ValueType type) {
    if (type == ValueType.BOOL) {
      return new Bytes()
          .put(1, 0x18, 2, 0, 0)
          .put(4, 1)
          .put(of(ValueType.INT8).toArray())
          .put("FALSE\0\0\0TRUE\0\0\0\0")
          .put(1, 0, 1);
    }
    // Class and flags, size, the place of the bits, and for a float IEEE 754's fields and bias.
    int bits = 8 * type.bytes();
    if (!type.isFloat()) {
      return new Bytes()
          .put(1, 0x10, type.bits().isUnsigned() ? 0 : 0x08, 0, 0)
          .put(4, type.bytes())
          .put(2, 0, bits);
    }
    int mantissa = bits == 16 ? 10 : bits == 32 ? 23 : 52;
    int exponent = bits - 1 - mantissa;
    return new Bytes()
        .put(1, 0x11, 0x20, bits - 1, 0)
        .put(4, type.bytes())
        .put(2, 0, bits)
        .put(1, mantissa, exponent, 0, mantissa)
        .put(4, (1L << (exponent - 1)) - 1);
  }

  /** UTF-8 of any length. */
  static Bytes text() {
    return new Bytes().put(1, 0x19, 1, 1, 0).put(4, TEXT_BYTES).put(of(ValueType.UINT8).toArray());
  }

  /** A compound of version 1, whose fields follow each other without gaps. */
  static Bytes of(Mapping fields) {
    Bytes members = new Bytes();
    int offset = 0;
    for (String name : fields.names()) {
      Element field = fields.get(name);
      members.put(new Bytes().put(name.getBytes(UTF_8)).put(1, 0).padTo(8).toArray());
      members.put(4, offset).put(new byte[28]);
      members.put((field instanceof NumberArray numbers ? of(numbers.type()) : text()).toArray());
      offset += bytes(field);
    }
    return new Bytes()
        .put(1, 0x16)
        .put(3, fields.names().size())
        .put(4, offset)
        .put(members.toArray());
  }

  /** The size of one value of an array of numbers or of strings. */
  static int bytes(Element array) {
    return array instanceof NumberArray numbers ? numbers.type().bytes() : TEXT_BYTES;
  }
}
