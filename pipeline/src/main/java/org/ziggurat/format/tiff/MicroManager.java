package org.ziggurat.format.tiff;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Coords;

/**
 * A Micro-Manager stack that lacks its OME-XML, which is written only when an acquisition finishes.
 * Pages are in the order of acquisition, and an index near the file's start gives each one's
 * position.
 */
final class MicroManager {
  private static final int INDEX_POINTER_MAGIC = 54_773_648;
  private static final int INDEX_MAGIC = 3_453_623;

  /** An entry is five 32-bit numbers: channel, slice, frame, position and the IFD's offset. */
  private static final int ENTRY_BYTES = 20;

  private MicroManager() {}

  static boolean hasIndex(TiffFile file) {
    return file.input().holds(8, 8) && file.input().number(8, 4) == INDEX_POINTER_MAGIC;
  }

  /** Null if the index does not account for every page. */
  static @Nullable DatasetBuilder read(TiffFile file) {
    BinaryInput input = file.input();
    long index = input.number(12, 4);
    List<Page> pages = file.pages();
    if (input.number(index, 4) != INDEX_MAGIC || input.number(index + 4, 4) < pages.size()) {
      return null;
    }
    Map<Long, Map<Coords, Page>> positions = new TreeMap<>();
    for (int i = 0; i < pages.size(); i++) {
      long entry = index + 8 + (long) i * ENTRY_BYTES;
      Coords plane =
          new Coords(
              input.number(entry + 8, 4), input.number(entry, 4), input.number(entry + 4, 4), 0, 0);
      Map<Coords, Page> planes =
          positions.computeIfAbsent(input.number(entry + 12, 4), _ -> new HashMap<>());
      if (input.number(entry + 16, 4) != pages.get(i).ifd()
          || planes.put(plane, pages.get(i)) != null) {
        return null;
      }
    }
    DatasetBuilder builder = file.newDataset("Micro-Manager TIFF");
    String second = file.first().text(file.first().field(Tag.DESCRIPTION, 1));
    ImageJ imageJ =
        new ImageJ(file, second.isEmpty() ? file.first().text(Tag.DESCRIPTION) : second, builder);
    for (Map<Coords, Page> planes : positions.values()) {
      List<Coords> places = List.copyOf(planes.keySet());
      imageJ.add(PageStack.placed(List.copyOf(planes.values()), places::get));
    }
    builder.note(
        "The acquisition has no OME-XML, so may have been cut short; only this file of it is"
            + " read.");
    return builder;
  }
}
