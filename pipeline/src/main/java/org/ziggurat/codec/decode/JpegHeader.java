package org.ziggurat.codec.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * What a JPEG stream says before its first scan.
 *
 * @param process the frame's marker, such as 0xC0 for baseline
 * @param ycbcr whether three samples are YCbCr; absent if nothing in the stream tells
 * @param segments the tables and the frame, without application markers and comments
 * @param annotations the comments and the applications' segments, such as EXIF
 * @param scanOffset where the first scan's marker is
 */
public record JpegHeader(
    int process,
    int bits,
    int width,
    int height,
    int samples,
    Optional<Boolean> ycbcr,
    List<MemorySegment> segments,
    List<MemorySegment> annotations,
    long scanOffset) {

  static final int END_OF_IMAGE = 0xD9;
  static final int NUMBER_OF_LINES = 0xDC;

  private static final int START_OF_IMAGE = 0xD8;
  private static final int START_OF_SCAN = 0xDA;
  private static final int JFIF = 0xE0;
  private static final int ADOBE = 0xEE;
  private static final int MOST_SEGMENTS = 1000;

  /** The two sequential Huffman frames, both kinds of table, and the restart interval. */
  private static final Set<Integer> SEQUENTIAL_MARKERS = Set.of(0xC0, 0xC1, 0xC4, 0xDB, 0xDD);

  /** Parses a stream, or a stream of nothing but tables, whose size is then zero. */
  public static JpegHeader parse(MemorySegment stream) throws DecodeException {
    if (at(stream, 0) != 0xFF || at(stream, 1) != START_OF_IMAGE) {
      throw new DecodeException("it does not start as JPEG does");
    }
    List<MemorySegment> segments = new ArrayList<>();
    List<MemorySegment> annotations = new ArrayList<>();
    MemorySegment frame = null;
    Optional<Boolean> ycbcr = Optional.empty();
    long offset = 2;
    long fill = 0;
    while (true) {
      int marker = at(stream, offset + 1);
      if (at(stream, offset) != 0xFF || marker == 0xFF || marker == 0) {
        // Much more than padding is a lost table, in whose place libjpeg would use its own.
        fill += at(stream, offset) == 0xFF ? 0 : 1;
        if (fill > JpegWarnings.MOST_PADDING) {
          throw JpegWarnings.corrupt("its header holds bytes that belong to no segment");
        }
        offset++;
        continue;
      }
      if (marker == START_OF_SCAN || marker == END_OF_IMAGE) {
        break;
      }
      long length = 2L + word(stream, offset + 2);
      if (length < 4 || length > stream.byteSize() - offset || segments.size() > MOST_SEGMENTS) {
        throw cut();
      }
      MemorySegment segment = stream.asSlice(offset, length);
      if (marker < JFIF) {
        segments.add(segment);
      } else if (annotations.size() < MOST_SEGMENTS) {
        annotations.add(segment);
      }
      if (isFrame(marker)) {
        if (frame != null) {
          throw new DecodeException("its JPEG stream has two frames");
        }
        frame = segment;
      } else if (marker == JFIF && isNamed(segment, "JFIF")) {
        ycbcr = Optional.of(true);
      } else if (marker == ADOBE && isNamed(segment, "Adobe") && ycbcr.isEmpty()) {
        ycbcr = Optional.of(at(segment, 15) != 0);
      }
      offset += length;
    }
    if (frame == null) {
      return new JpegHeader(0, 0, 0, 0, 0, ycbcr, segments, annotations, offset);
    }
    return new JpegHeader(
        at(frame, 1),
        at(frame, 4),
        word(frame, 7),
        word(frame, 5),
        at(frame, 9),
        ycbcr.isPresent() ? ycbcr : ycbcrByComponents(frame),
        segments,
        annotations,
        offset);
  }

  /** The kind of JPEG, as a phrase, if it is one that cannot be decoded. */
  public Optional<String> unsupportedKind() {
    if ((process & 7) > 2) {
      return Optional.of("lossless or hierarchical JPEG");
    }
    if (samples == 4 && ycbcr.orElse(false)) {
      return Optional.of("JPEG in the YCCK colour space");
    }
    return bits == 12 ? Optional.of("12-bit JPEG") : Optional.empty();
  }

  /** Where the stream's last end marker stops; padding or a camera's trailer may follow it. */
  public long end(MemorySegment stream) throws DecodeException {
    for (long offset = stream.byteSize() - 2; offset > scanOffset; offset--) {
      if (word(stream, offset) == (0xFF00 | END_OF_IMAGE)) {
        return offset + 2;
      }
    }
    throw cut();
  }

  /**
   * Where the coded pixels start, if they are one sequential Huffman scan after nothing but the
   * frame and its tables; otherwise 0.
   */
  int bytesBeforeOnlyScan(MemorySegment stream) throws DecodeException {
    for (MemorySegment segment : segments) {
      if (!SEQUENTIAL_MARKERS.contains(at(segment, 1))) {
        return 0;
      }
    }
    long end = scanOffset + 8 + 2L * samples;
    boolean isOnlyScan =
        end < stream.byteSize()
            && at(stream, scanOffset + 1) == START_OF_SCAN
            && at(stream, scanOffset + 4) == samples;
    return isOnlyScan ? (int) end : 0;
  }

  /** Where the first marker is in a part of a scan. FF 00 is a coded FF, and FF FF is fill. */
  static long nextMarker(MemorySegment part) throws DecodeException {
    long offset = 0;
    while (word(part, offset) <= 0xFF00 || word(part, offset) == 0xFFFF) {
      offset++;
    }
    return offset;
  }

  /** Where the first end marker is in a part of a scan. */
  static long nextEnd(MemorySegment part) throws DecodeException {
    long offset = 0;
    while (word(part, offset) != (0xFF00 | END_OF_IMAGE)) {
      offset++;
    }
    return offset;
  }

  /** Components may be named R, G and B; and only chroma is ever subsampled. */
  private static Optional<Boolean> ycbcrByComponents(MemorySegment frame) throws DecodeException {
    if (at(frame, 9) != 3) {
      return Optional.empty();
    }
    if (at(frame, 10) == 'R' && at(frame, 13) == 'G' && at(frame, 16) == 'B') {
      return Optional.of(false);
    }
    return at(frame, 11) != at(frame, 14) ? Optional.of(true) : Optional.empty();
  }

  private static boolean isFrame(int marker) {
    return marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
  }

  private static boolean isNamed(MemorySegment segment, String name) {
    MemorySegment expected = MemorySegment.ofArray(name.getBytes(UTF_8));
    return segment.byteSize() >= 16 && segment.asSlice(4, name.length()).mismatch(expected) < 0;
  }

  private static int word(MemorySegment stream, long offset) throws DecodeException {
    return at(stream, offset) << 8 | at(stream, offset + 1);
  }

  static int at(MemorySegment stream, long offset) throws DecodeException {
    if (offset >= stream.byteSize()) {
      throw cut();
    }
    return Byte.toUnsignedInt(SegmentCopies.getByte(stream, offset));
  }

  private static DecodeException cut() {
    return new DecodeException("its JPEG stream is cut");
  }
}
