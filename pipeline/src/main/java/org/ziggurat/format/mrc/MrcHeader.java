package org.ziggurat.format.mrc;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.format.volume.StoredRun;

/** The 1024 bytes that start an MRC or DeltaVision file. Axes count from 0 for x or columns. */
record MrcHeader(ByteBuffer bytes) {
  static final int LENGTH = 1024;

  /** MRCZ adds 1000 times its codec's number to the mode. */
  private static final int HIGHEST_MODE = 9999;

  /**
   * A file's header, in the byte order in which its sizes make sense. The stamp that should tell
   * the order is often missing or wrong, and so decides only where both orders do.
   */
  static Optional<MrcHeader> of(ByteBuffer bytes) {
    MrcHeader little = new MrcHeader(bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN));
    MrcHeader big = new MrcHeader(bytes.duplicate().order(ByteOrder.BIG_ENDIAN));
    if (little.isPlausible() && big.isPlausible()) {
      boolean isBig =
          big.isDeltaVision() || big.hasAxes() || (bytes.get(212) == 0x11 && !little.hasAxes());
      return Optional.of(isBig ? big : little);
    }
    return Stream.of(little, big).filter(MrcHeader::isPlausible).findFirst();
  }

  private boolean isPlausible() {
    return IntStream.range(0, 3).allMatch(axis -> size(axis) > 0)
        && mode() >= 0
        && mode() <= HIGHEST_MODE
        && extensionBytes() >= 0;
  }

  static boolean hasSignature(ByteBuffer bytes) {
    return HeaderFields.text(bytes, 208, 4).equals("MAP");
  }

  boolean isDeltaVision() {
    return bytes.getShort(96) == -16224;
  }

  int size(int axis) {
    return bytes.getInt(4 * axis);
  }

  int mode() {
    return bytes.getInt(12);
  }

  /** Whether columns, rows and sections are said to run along the cell's axes in some order. */
  boolean hasAxes() {
    return IntStream.of(64, 68, 72)
        .map(bytes::getInt)
        .sorted()
        .boxed()
        .toList()
        .equals(List.of(1, 2, 3));
  }

  /** The axis of the cell that columns, rows or sections run along. */
  int cellAxis(int axis) {
    return hasAxes() ? bytes.getInt(64 + 4 * axis) - 1 : axis;
  }

  int extensionBytes() {
    return bytes.getInt(92);
  }

  long voxelOffset() {
    return (long) LENGTH + extensionBytes();
  }

  /** The integers in each section's record of the extended header. */
  int recordIntegers() {
    return bytes.getShort(128);
  }

  /** The floats that follow them. */
  int recordFloats() {
    return bytes.getShort(130);
  }

  double real(int offset) {
    return HeaderFields.decimal(bytes, offset);
  }

  /** The ten lines of free text, which may name a person. */
  Map<String, String> labels() {
    Map<String, String> labels = new LinkedHashMap<>();
    for (int line = 0; line < 10; line++) {
      labels.put("label " + (line + 1), HeaderFields.text(bytes, 224 + 80 * line, 80));
    }
    labels.values().removeIf(String::isEmpty);
    return labels;
  }

  /**
   * A record of the extended header for each section, as far as their facts can be kept; none if it
   * has too few.
   */
  List<ByteBuffer> records(StoredRun file, int recordBytes) {
    long length = (long) recordBytes * size(2);
    if (recordBytes <= 0
        || length > Math.min(extensionBytes(), Limits.METADATA_BYTES)
        || size(2) > Limits.DESCRIBED_PLANES) {
      return List.of();
    }
    ByteBuffer all = file.after(LENGTH).read((int) length);
    return IntStream.range(0, size(2))
        .mapToObj(i -> all.slice(i * recordBytes, recordBytes).order(bytes.order()))
        .toList();
  }
}
