package org.ziggurat.format.tiff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Spacing;

/**
 * The record in an LSM's first page that has its sizes, and the offsets of its other metadata. It
 * has grown with each release, and what an older one lacks reads as 0.
 */
final class LsmInfo {
  // The places in the record of the offsets of other blocks.
  static final int CHANNEL_COLOURS = 108;
  static final int SCAN_INFORMATION = 124;
  static final int TIME_STAMPS = 132;
  static final int NEXT_RECORDING = 148;
  static final int CHANNEL_WAVELENGTHS = 204;
  static final int TILE_POSITIONS = 336;
  static final int POSITIONS = 376;

  private static final List<Integer> SIGNATURES = List.of(0x0300494C, 0x0400494C);
  private static final int KNOWN_BYTES = 380;

  private final TiffFile file;
  private final ByteBuffer fields = ByteBuffer.allocate(KNOWN_BYTES).order(ByteOrder.LITTLE_ENDIAN);

  LsmInfo(TiffFile file, TagValues tag) {
    this.file = file;
    BinaryInput input = file.input();
    long length = tag.count() * tag.width();
    if (length < 8
        || !input.order().equals(ByteOrder.LITTLE_ENDIAN)
        || !SIGNATURES.contains((int) input.number(tag.position(), 4))) {
      throw variant("of an unknown release");
    }
    fields.put(
        input.bytes(
            tag.position(), (int) Math.min(KNOWN_BYTES, input.number(tag.position() + 4, 4))));
    Limits.checkShape(file.path(), shape());
    Limits.checkCount(file.path(), positions() * tiles());
  }

  /** {@code clause} follows "an LSM file". */
  UnreadVariantException variant(String clause) {
    return new UnreadVariantException(file.path(), "a Zeiss LSM file " + clause);
  }

  /** Of one tile at one position. */
  Coords shape() {
    return new Coords(count(24), count(20), count(16), count(12), count(8));
  }

  long positions() {
    return count(264);
  }

  long tiles() {
    return count(268);
  }

  /** An axis that a scan does not have may be given as 0. */
  private long count(int field) {
    return Math.max(1, fields.getInt(field));
  }

  /** The axis along which a page's rows follow one another, which depends on the kind of scan. */
  Axis rowAxis() {
    int scanType = fields.getChar(88);
    return switch (scanType) {
      case 0, 3, 6, 7 -> Axis.Y;
      case 1, 4, 8, 9 -> Axis.Z; // Sections along a line or a curve, once or in time.
      case 2, 5, 10 -> Axis.T; // A line, the means of some regions, or a point, in time.
      default -> throw variant("of scan type " + scanType);
    };
  }

  /** The steps that the file states. It has a meaningless one along z for a single plane. */
  Calibration calibration() {
    Coords shape = shape();
    return Calibration.micrometres(
            shape.z() > 1 ? fields.getDouble(56) * 1e6 : Double.NaN,
            fields.getDouble(48) * 1e6,
            fields.getDouble(40) * 1e6)
        .with(Axis.T, Spacing.of(shape.t() > 1 ? fields.getDouble(112) : Double.NaN));
  }

  /** Where another block starts in the file; 0 if there is none. */
  long offset(int field) {
    return Integer.toUnsignedLong(fields.getInt(field));
  }

  /**
   * Reads a block that the pixels do not depend on, given where it starts; nothing if it is absent,
   * or, with a note, damaged.
   */
  <T> Optional<T> block(int field, String what, LongFunction<T> reader) {
    long start = offset(field);
    if (start == 0) {
      return Optional.empty();
    }
    Optional<T> read = file.input().unlessDamaged(() -> reader.apply(start));
    if (read.isEmpty()) {
      file.noteDamaged(what);
    }
    return read;
  }

  /**
   * A block that is a count of rows, and then the rows; empty unless it has the number expected.
   *
   * @param countAt the bytes in the block before the count
   */
  double[] table(int field, String what, int countAt, long rows, int columns) {
    BinaryInput input = file.input();
    return block(
            field,
            what,
            start -> {
              if (input.number(start + countAt, 4) != rows) {
                return new double[0];
              }
              DoubleBuffer stored =
                  input
                      .metadata(start + countAt + 4, rows * columns * Double.BYTES, what)
                      .asDoubleBuffer();
              double[] values = new double[stored.remaining()];
              stored.get(values);
              return values;
            })
        .orElse(new double[0]);
  }
}
