package org.ziggurat.format.nifti;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.format.volume.StoredRun;

/**
 * The header's fields. Analyze and NIfTI-1 have 348 bytes; NIfTI-2 has the same fields, wider and
 * in another order, in 540.
 */
record NiftiHeader(ByteBuffer bytes, Version version) {
  /** The three layouts. */
  enum Version {
    ANALYZE("Analyze 7.5", 348),
    ONE("NIfTI-1", 348),
    TWO("NIfTI-2", 540);

    final String title;
    final int length;

    Version(String title, int length) {
      this.title = title;
      this.length = length;
    }
  }

  /** The header that a file starts with. Analyze has no signature beyond its stated length. */
  static Optional<NiftiHeader> of(Probe file) {
    ByteBuffer start = StoredRun.head(file, Version.ONE.length).orElse(null);
    if (start == null) {
      return Optional.empty();
    }
    ByteOrder order = start.get(0) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    int length = start.order(order).getInt(0);
    if (length == Version.ONE.length) {
      boolean isNifti = HeaderFields.text(start, 344, 4).matches("n[+i]1");
      return Optional.of(new NiftiHeader(start, isNifti ? Version.ONE : Version.ANALYZE));
    }
    return length == Version.TWO.length && HeaderFields.text(start, 4, 4).matches("n[+i]2")
        ? Optional.of(new NiftiHeader(StoredRun.of(file).read(length).order(order), Version.TWO))
        : Optional.empty();
  }

  /** Whether the voxels follow in the same file. */
  boolean isAttached() {
    return version != Version.ANALYZE && bytes.get(isWide() ? 5 : 345) == '+';
  }

  /** The number of dimensions at 0, and their sizes from 1 to 7. */
  long dim(int index) {
    return isWide() ? bytes.getLong(16 + 8 * index) : bytes.getShort(40 + 2 * index);
  }

  int datatype() {
    return bytes.getShort(isWide() ? 12 : 70);
  }

  int intent() {
    return version == Version.ANALYZE ? 0 : code(68, 504);
  }

  /** The handedness of the qform at 0, and the steps from 1 on. */
  double pixdim(int index) {
    return real(76, 104, index);
  }

  /** In one file, the voxels start no sooner than after the header and its four further bytes. */
  long voxelOffset() {
    long stated = isWide() ? bytes.getLong(168) : (long) bytes.getFloat(108);
    return isAttached() ? Math.max(stated, version.length + 4) : stated;
  }

  /** SPM keeps a slope and an intercept in Analyze's unused fields, where NIfTI then put them. */
  double slope() {
    return real(112, 176, 0);
  }

  double intercept() {
    return real(112, 176, 1);
  }

  double displayMax() {
    return real(124, 192, 0);
  }

  double displayMin() {
    return real(124, 192, 1);
  }

  double timeOffset() {
    return version == Version.ANALYZE ? 0 : real(136, 216, 0);
  }

  /** Analyze's steps are in millimetres, unless it names another unit. */
  String lengthUnit() {
    if (version == Version.ANALYZE) {
      String named = HeaderFields.text(bytes, 56, 4).replace(".", "");
      return Double.isNaN(Units.micrometres(1, named)) ? "mm" : named;
    }
    return switch (units() & 0x07) {
      case 1 -> "m";
      case 2 -> "mm";
      case 3 -> "um";
      default -> "";
    };
  }

  /** Empty for Analyze, whose writers do not agree on it. */
  String timeUnit() {
    return switch (version == Version.ANALYZE ? 0 : units() & 0x38) {
      case 8 -> "s";
      case 16 -> "ms";
      case 24 -> "us";
      default -> "";
    };
  }

  /** The space that the quaternion leads to; 0 for none. */
  int qformCode() {
    return version == Version.ANALYZE ? 0 : code(252, 344);
  }

  /** The space that the matrix leads to; 0 for none. */
  int sformCode() {
    return version == Version.ANALYZE ? 0 : code(254, 348);
  }

  /** The quaternion's b, c and d, and then the first voxel's x, y and z. */
  double qform(int index) {
    return real(256, 352, index);
  }

  /** An entry of the matrix, with x first. */
  double sform(int row, int column) {
    return real(280, 400, 4 * row + column);
  }

  /** The fields of free text, which may name a patient. */
  Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("descrip", HeaderFields.text(bytes, isWide() ? 240 : 148, 80));
    texts.put("aux_file", HeaderFields.text(bytes, isWide() ? 320 : 228, 24));
    texts.put("db_name", isWide() ? "" : HeaderFields.text(bytes, 14, 18));
    if (version != Version.ANALYZE) {
      texts.put("intent_name", HeaderFields.text(bytes, isWide() ? 508 : 328, 16));
    }
    texts.values().removeIf(String::isEmpty);
    return texts;
  }

  private int units() {
    return isWide() ? bytes.getInt(500) : bytes.get(123);
  }

  private int code(int narrow, int wide) {
    return isWide() ? bytes.getInt(wide) : bytes.getShort(narrow);
  }

  private double real(int narrow, int wide, int index) {
    return isWide()
        ? bytes.getDouble(wide + 8 * index)
        : HeaderFields.decimal(bytes, narrow + 4 * index);
  }

  private boolean isWide() {
    return version == Version.TWO;
  }
}
