package org.ziggurat.format.dicom;

import static org.ziggurat.util.simd.LittleEndian.INT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;

/**
 * Compressed pixels are a table of offsets, which may be empty, and then fragments, each behind 8
 * bytes of tag and length. A frame is one or more whole fragments (PS3.5, A.4).
 */
final class Fragments {
  static final int HEAD_BYTES = 8;

  // The two tags as little-endian numbers.
  private static final int ITEM = Integer.rotateLeft(ElementInput.ITEM, 16);
  private static final int END = Integer.rotateLeft(ElementInput.SEQUENCE_END, 16);

  private Fragments() {}

  /**
   * Where each frame's first fragment starts, and then where the last one ends.
   *
   * @param start where the table's own tag is
   * @param extended the table of 64-bit offsets that the header may have instead
   */
  static long[] locate(BinaryInput file, long start, int frames, byte[] extended) {
    long first = next(file, start);
    ByteBuffer table =
        extended.length > 0
            ? ByteBuffer.wrap(extended).order(ByteOrder.LITTLE_ENDIAN)
            : file.metadata(start + HEAD_BYTES, first - start - HEAD_BYTES, "offset table");
    int width = extended.length > 0 ? 8 : 4;
    if (table.limit() == (long) frames * width) {
      long[] starts = new long[frames + 1];
      for (int frame = 0; frame < frames; frame++) {
        starts[frame] = first + BinaryInput.number(table, frame * width, width);
      }
      // A table of 32-bit offsets wraps round in a file of over 4 GiB.
      long last = starts[frames - 1];
      if (starts[0] == first
          && IntStream.range(1, frames).allMatch(frame -> starts[frame] > starts[frame - 1])
          && hasTag(file, last, ITEM)) {
        long[] rest = walk(file, last);
        starts[frames] = rest[rest.length - 1];
        return starts;
      }
    }
    return withoutTable(file, walk(file, first), frames);
  }

  private static long[] withoutTable(BinaryInput file, long[] fragments, int frames) {
    int count = fragments.length - 1;
    long[] starts =
        count <= frames
            ? fragments
            : IntStream.rangeClosed(0, count)
                .filter(
                    i -> i == 0 || i == count || (frames > 1 && startsPicture(file, fragments[i])))
                .mapToLong(i -> fragments[i])
                .toArray();
    if (starts.length - 1 != frames) {
      throw file.damaged("it holds " + (starts.length - 1) + " of its " + frames + " frames");
    }
    return starts;
  }

  /** Whether a fragment starts as JPEG, JPEG-LS or JPEG 2000 does, which coded data never can. */
  private static boolean startsPicture(BinaryInput file, long fragment) {
    if (file.number(fragment + 4, 4) < 4) {
      return false;
    }
    int first = Integer.reverseBytes((int) file.number(fragment + HEAD_BYTES, 4));
    return first >>> 8 == 0xFFD8FF || first == 0xFF4FFF51;
  }

  /** The start of each fragment from one onwards, and then the end of the last. */
  private static long[] walk(BinaryInput file, long from) {
    LongStream.Builder starts = LongStream.builder().add(from);
    long count = 0;
    for (long at = from; at != file.size() && !hasTag(file, at, END); ) {
      at = next(file, at);
      starts.add(at);
      Limits.checkPieces(file.path(), ++count);
    }
    return starts.build().toArray();
  }

  private static long next(BinaryInput file, long fragment) {
    if (!file.holds(fragment, HEAD_BYTES)
        || !file.holds(fragment + HEAD_BYTES, file.number(fragment + 4, 4))) {
      throw file.damaged("it is cut short");
    }
    if (!hasTag(file, fragment, ITEM)) {
      throw file.damaged("no fragment of its pixels starts at byte " + fragment);
    }
    return fragment + HEAD_BYTES + file.number(fragment + 4, 4);
  }

  private static boolean hasTag(BinaryInput file, long at, int tag) {
    return file.holds(at, 4) && (int) file.number(at, 4) == tag;
  }

  /** A frame's bytes. Later fragments are moved up to the first, over the heads between them. */
  static MemorySegment join(MemorySegment fragments) throws DecodeException {
    long end = HEAD_BYTES;
    for (long at = 0; at < fragments.byteSize(); ) {
      long room = fragments.byteSize() - at - HEAD_BYTES;
      long length = room < 0 ? 0 : Integer.toUnsignedLong(fragments.get(INT, at + 4));
      if (length > room || fragments.get(INT, at) != ITEM) {
        throw new DecodeException("its fragments are not where the offset table says");
      }
      if (at > 0) {
        MemorySegment.copy(fragments, at + HEAD_BYTES, fragments, end, length);
      }
      end += length;
      at += HEAD_BYTES + length;
    }
    return fragments.asSlice(HEAD_BYTES, end - HEAD_BYTES);
  }
}
