package org.ziggurat.format.anndata;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;
import org.ziggurat.format.chunked.StoredType;
import org.ziggurat.table.ValueType;

/** How one value of a stored array is laid out. */
public sealed interface ItemType {
  /** Its size, which is 0 for a Zarr string of any length. */
  int bytes();

  /** A number or a boolean. */
  record Numeric(ValueType type, ByteOrder order) implements ItemType {
    public static Numeric of(StoredType stored, boolean isBoolean) {
      return new Numeric(
          isBoolean
              ? ValueType.BOOL
              : stored.isHalfFloat() ? ValueType.FLOAT16 : ValueType.of(stored.type()),
          stored.order());
    }

    @Override
    public int bytes() {
      return type.bytes();
    }
  }

  /** A string, or in HDF5 a reference to one. */
  record Text(int bytes, Function<MemorySegment, String> decoder) implements ItemType {
    /** A string that is padded with zeros to a fixed size. */
    public static Text padded(int bytes, Charset charset) {
      return new Text(
          bytes,
          item -> {
            String text = new String(item.toArray(ValueLayout.JAVA_BYTE), charset);
            int end = text.length();
            while (end > 0 && text.charAt(end - 1) == 0) {
              end--;
            }
            return text.substring(0, end);
          });
    }
  }

  /** A record of numbers and strings. */
  record Compound(int bytes, List<Member> members) implements ItemType {}

  /** One field of a record. */
  record Member(String name, int offset, ItemType type) {}
}
