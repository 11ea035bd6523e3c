package org.ziggurat.format.dicom;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.dicom.ElementInput.Head;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.storage.StoragePath;

/** Reads one file's header, up to its pixels (PS3.10, 7; PS3.5, 7). */
final class DicomParser implements AutoCloseable {
  static final int PIXELS = 0x7FE00010;
  static final int FLOAT_PIXELS = 0x7FE00008;
  static final int DOUBLE_PIXELS = 0x7FE00009;

  private static final int PREAMBLE_BYTES = 128;
  private static final int PER_FRAME_GROUPS = 0x52009230;
  private static final int DEEPEST = 64;
  private static final int MOST_PRIVATE_BYTES = 16 << 20;

  /**
   * How the elements of one item are written.
   *
   * @param path the tags and item numbers that lead to it; null unless every attribute is wanted
   */
  private record Scope(boolean isExplicit, ByteOrder order, int depth, @Nullable String path) {}

  private final BinaryInput file;
  private final ElementInput input;
  private final DicomItem header = new DicomItem(null);
  private final Map<String, String> everything = new LinkedHashMap<>();
  private Scope top = new Scope(true, LITTLE_ENDIAN, 0, null);
  private @Nullable Consumer<DicomItem> onFrame;
  private long privateBytes;
  private boolean hasFrameGroups;
  private int lastTag;

  DicomParser(StoragePath path) {
    file = new BinaryInput(path, LITTLE_ENDIAN);
    try {
      boolean hasPreamble =
          file.holds(PREAMBLE_BYTES, 4)
              && file.text(PREAMBLE_BYTES, 4, StandardCharsets.ISO_8859_1, "start").equals("DICM");
      input = new ElementInput(file, hasPreamble ? PREAMBLE_BYTES + 4 : 0);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Whether a file starts as DICOM does. Old ones have no preamble, and start with an element. */
  static boolean recognises(String head) {
    if (head.startsWith("DICM", PREAMBLE_BYTES)) {
      return true;
    }
    boolean startsWithElement =
        head.length() > 8 && (head.startsWith("\2\0") || head.startsWith("\b\0"));
    return startsWithElement && head.charAt(3) == 0 && head.contains("1.2.840.10008.");
  }

  /** Reads no further than it takes to tell which series the file belongs to. */
  static DicomItem identify(StoragePath path) {
    try (DicomParser parser = new DicomParser(path)) {
      parser.readThrough(DicomTag.SERIES_UID.number);
      return parser.header;
    }
  }

  /** Gives each frame's own attributes in turn, since a slide has too many frames to keep those. */
  static void forEachFrame(StoragePath path, Consumer<DicomItem> action) {
    try (DicomParser parser = new DicomParser(path)) {
      parser.onFrame = action;
      parser.readThrough(PER_FRAME_GROUPS);
    }
  }

  /**
   * Every attribute but the frames' own, private or not, under names such as {@code (0010,0010)}.
   */
  static Map<String, String> allAttributes(StoragePath path) {
    try (DicomParser parser = new DicomParser(path)) {
      parser.top = new Scope(true, LITTLE_ENDIAN, 0, "");
      parser.readHeader();
      return parser.everything;
    }
  }

  /**
   * Leaves the input at the pixels' first byte, and gives their head; nothing if there are none.
   */
  Optional<Head> readHeader() {
    return readThrough(PIXELS);
  }

  private Optional<Head> readThrough(int last) {
    for (byte[] next = input.peek(); next.length > 1 && next[0] == 2 && next[1] == 0; ) {
      readValue(input.next(true, LITTLE_ENDIAN), header, top);
      next = input.peek();
    }
    TransferSyntax syntax = TransferSyntax.of(header).orElse(null);
    if (syntax == TransferSyntax.DEFLATED) {
      input.startInflating();
    }
    // The first element is a better witness than the stated syntax, which is at times wrong.
    boolean isExplicit = ElementInput.statesVr(input.peek());
    top =
        new Scope(
            isExplicit,
            syntax == TransferSyntax.BIG_ENDIAN ? BIG_ENDIAN : LITTLE_ENDIAN,
            0,
            top.path);
    while (input.peek().length > 0) {
      Head head = input.next(isExplicit, top.order);
      if (head.tag() == PIXELS || head.tag() == FLOAT_PIXELS || head.tag() == DOUBLE_PIXELS) {
        return Optional.of(head);
      }
      if (head.tag() == 0 && lastTag != 0) {
        break; // Zeros, which are padding or a part that was never written.
      }
      if (head.tag() > last && last != PIXELS) {
        break;
      }
      lastTag = head.tag();
      readValue(head, header, top);
    }
    return Optional.empty();
  }

  /** Reads or skips a value. Known attributes go into an item, unless that is null. */
  private void readValue(Head head, @Nullable DicomItem into, Scope scope) {
    DicomTag tag = into == null ? null : DicomTag.of(head.tag());
    if (head.tag() == PER_FRAME_GROUPS && scope.depth == 0) {
      hasFrameGroups = head.length() > 0;
      readFrameGroups(head, new Scope(scope.isExplicit, scope.order, 0, null));
    } else if (into != null && DicomTag.isFunctionalGroup(head.tag())) {
      readItems(head, scope, index -> index == 0 ? into : null, _ -> {});
    } else if (into != null && tag != null && tag.vr.equals("SQ")) {
      List<DicomItem> items = new ArrayList<>();
      readItems(
          head,
          scope,
          _ -> new DicomItem(null),
          item -> {
            items.add(item);
            Limits.checkChannels(file.path(), items.size());
          });
      into.put(tag, items);
    } else if (head.length() == ElementInput.UNDEFINED
        || (scope.path != null && head.vr().equals("SQ"))) {
      readItems(head, scope, _ -> null, _ -> {});
    } else {
      readPlain(head, tag, into, scope);
    }
  }

  private void readPlain(Head head, @Nullable DicomTag tag, @Nullable DicomItem into, Scope scope) {
    boolean isListed = scope.path != null && privateBytes + head.length() < MOST_PRIVATE_BYTES;
    if (head.length() == 0 || (tag == null && !isListed)) {
      input.skip(head.length());
      return;
    }
    ByteBuffer value = input.value(head.length(), scope.order);
    if (isListed) {
      String name = scope.path + name(head.tag());
      privateBytes += name.length() + head.length();
      everything.put(
          name,
          DicomValues.describe(value, head.vr().isEmpty() && tag != null ? tag.vr : head.vr()));
    }
    if (tag != null && into != null) {
      into.put(tag, head.vr(), value);
    }
  }

  private void readFrameGroups(Head head, Scope scope) {
    if (onFrame != null) {
      readItems(head, scope, _ -> new DicomItem(header), onFrame);
    } else if (head.length() == ElementInput.UNDEFINED) {
      readItems(head, scope, _ -> null, _ -> {});
    } else {
      input.skip(head.length());
    }
  }

  /**
   * Reads a sequence.
   *
   * @param targets gives what each item is read into, or null to pass over it
   */
  private void readItems(
      Head sequence,
      Scope outer,
      IntFunction<@Nullable DicomItem> targets,
      Consumer<DicomItem> onItem) {
    if (outer.depth > DEEPEST) {
      throw file.damaged("its sequences nest more than " + DEEPEST + " deep");
    }
    // A sequence that its writer did not know is always implicit and little-endian.
    boolean isUnknown = sequence.vr().equals("UN");
    ByteOrder order = isUnknown ? LITTLE_ENDIAN : outer.order;
    long end = endOf(sequence);
    for (int index = 0; input.position() < end; index++) {
      Head item = input.next(false, order);
      if (item.tag() == ElementInput.SEQUENCE_END) {
        return;
      }
      if (item.tag() != ElementInput.ITEM) {
        throw file.damaged("a sequence holds something other than items");
      }
      DicomItem into = targets.apply(index);
      // The items of an icon's compressed pixels are bytes, not elements.
      boolean isWanted = into != null || (outer.path != null && sequence.tag() != PIXELS);
      if (isWanted || item.length() == ElementInput.UNDEFINED) {
        String path =
            outer.path == null ? null : outer.path + name(sequence.tag()) + "[" + index + "]";
        readItem(
            item, into, new Scope(outer.isExplicit && !isUnknown, order, outer.depth + 1, path));
      } else {
        input.skip(item.length());
      }
      if (into != null) {
        onItem.accept(into);
      }
    }
  }

  private void readItem(Head item, @Nullable DicomItem into, Scope scope) {
    long end = endOf(item);
    while (input.position() < end) {
      Head head = input.next(scope.isExplicit, scope.order);
      if (head.tag() == ElementInput.ITEM_END) {
        return;
      }
      if (head.tag() == 0) {
        throw file.damaged("a sequence is broken off");
      }
      readValue(head, into, scope);
    }
  }

  private long endOf(Head head) {
    return head.length() == ElementInput.UNDEFINED
        ? Long.MAX_VALUE
        : input.position() + head.length();
  }

  private static String name(int tag) {
    return "(%04X,%04X)".formatted(tag >>> 16, tag & 0xFFFF);
  }

  DicomItem header() {
    return header;
  }

  BinaryInput file() {
    return file;
  }

  ElementInput input() {
    return input;
  }

  boolean hasFrameGroups() {
    return hasFrameGroups;
  }

  /** The group of the last element that was read. */
  int lastGroup() {
    return lastTag >>> 16;
  }

  @Override
  public void close() {
    input.close();
    file.close();
  }
}
