package org.ziggurat.format.hdf5.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.ziggurat.format.chunked.StoredType;

/** The HDF5 types that are voxels. */
final class DataTypes {
  private static final int INTEGER = 0;
  private static final int FLOAT = 1;
  private static final int ENUMERATION = 8;
  private static final int BASE_TYPE_AT = 8;

  private DataTypes() {}

  /** Whether a datatype message is of numbers, even if they are of a kind that cannot be read. */
  static boolean isNumeric(ByteBuffer message) {
    return List.of(INTEGER, FLOAT, ENUMERATION).contains(classOf(message));
  }

  /** An enumeration is read as its numbers. h5py makes one of two members for booleans. */
  static Optional<StoredType> element(ByteBuffer message) {
    if (!isNumeric(message)) {
      return Optional.empty();
    }
    boolean named = classOf(message) == ENUMERATION;
    ByteBuffer plain =
        message.duplicate().position(named ? BASE_TYPE_AT : 0).slice().order(LITTLE_ENDIAN);
    Optional<StoredType> element = element(DataType.readDataType(plain));
    boolean booleans =
        named && message.getShort(1) == 2 && element.filter(each -> each.bytes() == 1).isPresent();
    return booleans ? StoredType.of('b', 1, LITTLE_ENDIAN) : element;
  }

  private static int classOf(ByteBuffer message) {
    return message.get(0) & 0x0F;
  }

  /** Whole integers, unsigned ones with zeros above their bits, and IEEE floats. */
  static Optional<StoredType> element(DataType type) {
    int bits = 8 * type.getSize();
    return switch (type) {
      case FixedPoint whole
          when whole.getBitOffset() == 0
              && (whole.getBitPrecision() == bits
                  || (!whole.isSigned() && !whole.isHighPadding())) ->
          StoredType.of(whole.isSigned() ? 'i' : 'u', type.getSize(), whole.getByteOrder());
      case FloatingPoint real when real.getBitPrecision() == bits && isIeee(real, bits) ->
          StoredType.of('f', type.getSize(), real.getByteOrder());
      default -> Optional.empty();
    };
  }

  private static boolean isIeee(FloatingPoint real, int bits) {
    int exponent = bits == 16 ? 5 : bits == 32 ? 8 : 11;
    return real.getExponentSize() == exponent
        && real.getExponentBias() == (1 << (exponent - 1)) - 1
        && real.getMantissaSize() == bits - 1 - exponent
        && real.getMantissaLocation() == 0;
  }
}
