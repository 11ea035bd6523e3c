package org.ziggurat.format.tiff;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** Reads where each plane of an NDTiff lies, on axes that have names. */
final class NdTiffIndex {
  static final String NAME = "NDTiff.index";

  private static final int LONGEST_TEXT = 1 << 16;

  /** The pixels' offset, width, height, type and compression, and three numbers for the JSON. */
  private static final int NUMBERS_BYTES = 32;

  /**
   * One plane.
   *
   * @param axes a number or a text for each axis that the plane has
   */
  record Entry(Map<String, Object> axes, Page page) {}

  private NdTiffIndex() {}

  /** The entries in the order of acquisition; at least one. Adds their files to the dataset. */
  static List<Entry> read(StoragePath index, DatasetBuilder builder) {
    List<Entry> entries = new ArrayList<>();
    Map<String, Map<Long, Page>> files = new HashMap<>();
    try (BinaryInput input = new BinaryInput(index, ByteOrder.LITTLE_ENDIAN)) {
      // An index that was never closed ends in the zeros that were reserved for it.
      for (long at = 0; at < input.size() && input.number(at, 4) != 0; ) {
        byte[] axes = text(input, at);
        byte[] name = text(input, at + 4 + axes.length);
        at += 8L + axes.length + name.length;
        input.require(at, NUMBERS_BYTES);
        String member = new String(name, StandardCharsets.UTF_8);
        Page page =
            files
                .computeIfAbsent(member, _ -> pages(index, member, builder))
                .get(input.number(at, 4));
        if (page == null
            || page.encoding().width != input.number(at + 4, 4)
            || page.encoding().height != input.number(at + 8, 4)) {
          throw input.damaged("it lists a plane that " + member + " does not hold");
        }
        if (entries.size() == Page.MOST) {
          throw Page.tooMany(index);
        }
        entries.add(new Entry(axes(Json.read(axes, index)), page));
        at += NUMBERS_BYTES;
      }
      if (entries.isEmpty()) {
        throw input.damaged("it lists no planes");
      }
    }
    long unlisted = files.values().stream().mapToLong(Map::size).sum() - entries.size();
    if (unlisted > 0) {
      builder.note("Left out because the index does not list them: " + Page.count(unlisted) + ".");
    }
    return entries;
  }

  /** The entries that one file's pages state for themselves; none unless they all do. */
  static List<Entry> ofPages(TiffFile file) {
    List<Entry> entries = new ArrayList<>();
    for (Page page : file.pages()) {
      String axes =
          MetadataText.between(
              file.optionalText(file.ifd(page.ifd()), Tag.MICRO_MANAGER), "\"Axes\":", "}");
      if (!axes.startsWith("{")) {
        return List.of();
      }
      entries.add(
          new Entry(
              axes(Json.read((axes + "}").getBytes(StandardCharsets.UTF_8), file.path())), page));
    }
    return entries;
  }

  private static Map<String, Object> axes(JsonValue json) {
    Map<String, Object> axes = new HashMap<>();
    for (String name : json.keys()) {
      JsonValue value = json.get(name);
      axes.put(
          name.intern(),
          value.raw() instanceof String text ? text.intern() : (Object) value.asLong());
    }
    return Map.copyOf(axes);
  }

  private static byte[] text(BinaryInput input, long position) {
    long length = input.number(position, 4);
    if (length > LONGEST_TEXT) {
      throw input.damaged("one of its entries is corrupt");
    }
    return input.bytes(position + 4, (int) length).array();
  }

  /** A member's pages, by the offset of their pixels. */
  private static Map<Long, Page> pages(StoragePath index, String name, DatasetBuilder builder) {
    // The index comes with the data, so it may not lead anywhere else.
    if (name.isEmpty() || name.chars().anyMatch(c -> c < ' ' || "/\\:".indexOf(c) >= 0)) {
      throw ZigguratException.damaged(index, "it names a file outside its folder");
    }
    StoragePath member = index.resolveSibling(name);
    if (!member.isRegularFile()) {
      throw new ZigguratException(
          index + " lists " + name + ", which is missing; restore it to that folder.");
    }
    builder.addFile(member);
    Map<Long, Page> pages = new HashMap<>();
    try (TiffFile file = TiffFile.open(member)) {
      file.pages().forEach(page -> pages.put(page.start(), page));
    }
    return pages;
  }
}
