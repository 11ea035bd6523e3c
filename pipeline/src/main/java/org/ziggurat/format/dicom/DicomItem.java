package org.ziggurat.format.dicom;

import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The known attributes of a header, of a frame, or of an item in a sequence. */
final class DicomItem {
  static final DicomItem EMPTY = new DicomItem(null);

  private final Map<DicomTag, Object> values = new EnumMap<>(DicomTag.class);
  private final @Nullable DicomItem fallback;

  private record Sequence(List<DicomItem> items) {}

  /** An empty item, for the parser to fill. What it lacks is looked up in {@code fallback}. */
  DicomItem(@Nullable DicomItem fallback) {
    this.fallback = fallback;
  }

  /** Stores a value, whose representation is the tag's own unless the file states another. */
  void put(DicomTag tag, String statedVr, ByteBuffer value) {
    String vr = statedVr.isEmpty() || statedVr.equals("UN") ? tag.vr : statedVr;
    if (tag.vr.startsWith("O")) {
      values.put(tag, DicomValues.bytes(value, vr));
    } else if (DicomValues.width(tag.vr) > 0 || tag.vr.equals("DS") || tag.vr.equals("IS")) {
      values.put(tag, DicomValues.numbers(value, vr));
    } else {
      values.put(tag, DicomValues.text(value));
    }
  }

  void put(DicomTag tag, List<DicomItem> items) {
    values.put(tag, new Sequence(items));
  }

  private @Nullable Object get(DicomTag tag) {
    Object value = values.get(tag);
    return value == null && fallback != null ? fallback.get(tag) : value;
  }

  boolean has(DicomTag tag) {
    return get(tag) != null;
  }

  /** Empty if it is absent, as with the other kinds of value. */
  String text(DicomTag tag) {
    return get(tag) instanceof String text ? text : "";
  }

  /** One of several values of a text, counted from 0. */
  String text(DicomTag tag, int index) {
    String[] parts = text(tag).split("\\\\", -1);
    return index < parts.length ? parts[index].strip() : "";
  }

  double[] numbers(DicomTag tag) {
    return get(tag) instanceof double[] numbers ? numbers : new double[0];
  }

  /** NaN if it is absent or not finite. */
  double number(DicomTag tag, int index) {
    double[] numbers = numbers(tag);
    return index < numbers.length && Double.isFinite(numbers[index]) ? numbers[index] : Double.NaN;
  }

  double number(DicomTag tag) {
    return number(tag, 0);
  }

  /** The number under a tag, or else under another that means the same. */
  double number(DicomTag tag, DicomTag other) {
    return Double.isNaN(number(tag)) ? number(other) : number(tag);
  }

  int integer(DicomTag tag, int otherwise) {
    return Double.isNaN(number(tag)) ? otherwise : (int) number(tag);
  }

  byte[] bytes(DicomTag tag) {
    return get(tag) instanceof byte[] bytes ? bytes : new byte[0];
  }

  List<DicomItem> items(DicomTag tag) {
    return get(tag) instanceof Sequence(List<DicomItem> items) ? items : List.of();
  }

  DicomItem firstItem(DicomTag tag) {
    return items(tag).isEmpty() ? EMPTY : items(tag).getFirst();
  }
}
