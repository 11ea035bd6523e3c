package org.ziggurat.format.dicom;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.MetadataText;

/** Reads an attribute's bytes as its value representation says (PS3.5, 6.2). */
final class DicomValues {
  private DicomValues() {}

  /** Numbers, with NaN for any that is malformed. */
  static double[] numbers(ByteBuffer value, String vr) {
    int width = width(vr);
    if (width == 0) {
      return Stream.of(text(value).split("\\\\", -1))
          .mapToDouble(word -> MetadataText.number(word.strip()))
          .toArray();
    }
    double[] numbers = new double[value.limit() / width];
    Arrays.setAll(
        numbers,
        index ->
            switch (vr) {
              case "SS" -> value.getShort(index * width);
              case "SL" -> value.getInt(index * width);
              case "FL" -> value.getFloat(index * width);
              case "FD" -> value.getDouble(index * width);
              default -> (double) BinaryInput.number(value, index * width, width);
            });
    return numbers;
  }

  /** The bytes of each number, for the representations that are binary numbers; otherwise 0. */
  static int width(String vr) {
    return switch (vr) {
      case "US", "SS" -> 2;
      case "UL", "SL", "FL" -> 4;
      case "FD", "UV", "SV" -> 8;
      default -> 0;
    };
  }

  /** Text without its padding. Several values are parted by backslashes. */
  static String text(ByteBuffer value) {
    return MetadataText.textOrBase64(bytes(value, "")).strip();
  }

  /** Binary data, with any 16-bit words made little-endian. */
  static byte[] bytes(ByteBuffer value, String vr) {
    byte[] bytes = new byte[value.limit()];
    value.get(0, bytes);
    if (vr.equals("OW") && value.order() == ByteOrder.BIG_ENDIAN) {
      StoredBits.swap(MemorySegment.ofArray(bytes), 2);
    }
    return bytes;
  }

  /** Any value, for people to read. */
  static String describe(ByteBuffer value, String vr) {
    return width(vr) == 0
        ? text(value)
        : Arrays.stream(numbers(value, vr))
            .mapToObj(DicomValues::spell)
            .collect(Collectors.joining("\\"));
  }

  /** A number, with no point if it is whole. */
  static String spell(double number) {
    String text = Double.toString(number);
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }
}
