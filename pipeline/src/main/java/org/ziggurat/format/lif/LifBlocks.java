package org.ziggurat.format.lif;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.nio.CharBuffer;
import java.util.HashMap;
import java.util.Map;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.PieceEncoding.Range;

/** The binary structure of LIF and LOF files: headers, each of which may be followed by data. */
final class LifBlocks {
  private static final int HEADER_MARK = 0x70;
  private static final int FIELD_MARK = 0x2A;
  private static final int LONGEST_ID = 1024;

  /** In a LOF, after the header that names the format and two version numbers. */
  private static final long LOF_LENGTH_FIELD = 53;

  private LifBlocks() {}

  /** The XML in the header at a position. */
  static String xml(BinaryInput file, long position) {
    if (!file.holds(position, 13)
        || file.number(position, 4) != HEADER_MARK
        || file.number(position + 8, 1) != FIELD_MARK) {
      throw file.damaged("its description is missing");
    }
    // It may run to many megabytes, which a charset's decoder takes several times as long over.
    CharBuffer units =
        file.metadata(position + 13, 2 * file.number(position + 9, 4), "description")
            .asCharBuffer();
    char[] text = new char[units.remaining()];
    units.get(text);
    return new String(text);
  }

  /** A LOF's only block. */
  static Range ofLof(BinaryInput file) {
    Range block = new Range(LOF_LENGTH_FIELD + 9, file.number(LOF_LENGTH_FIELD + 1, 8));
    if (file.number(LOF_LENGTH_FIELD, 1) != FIELD_MARK
        || !file.holds(block.position(), block.length())) {
      throw file.damaged("it ends before its pixels do");
    }
    return block;
  }

  /**
   * A LIF's blocks by name. They have no index, so each header leads to the next.
   *
   * @param lengthBytes 4 in version 1, and 8 since
   */
  static Map<String, Range> walk(BinaryInput file, int lengthBytes, DatasetBuilder builder) {
    Map<String, Range> blocks = new HashMap<>();
    long position = 13 + 2 * file.number(9, 4);
    for (int count = 1; position < file.size(); count++) {
      Limits.checkPieces(file.path(), count);
      long id = position + 14 + lengthBytes;
      if (id > file.size()
          || file.number(position, 4) != HEADER_MARK
          || file.number(position + 8, 1) != FIELD_MARK
          || file.number(id - 5, 1) != FIELD_MARK
          || file.number(id - 4, 4) > Math.min(LONGEST_ID, (file.size() - id) / 2)) {
        break; // An image whose block lies beyond is found to lack it.
      }
      long length = file.number(position + 9, lengthBytes);
      long start = id + 2 * file.number(id - 4, 4);
      if (!file.holds(start, length)) {
        builder.cutShort(file.path(), "it ends before its pixels do");
        length = file.size() - start;
      }
      blocks.put(file.text(id, start - id, UTF_16LE, "block's name"), new Range(start, length));
      position = start + length;
    }
    return blocks;
  }
}
