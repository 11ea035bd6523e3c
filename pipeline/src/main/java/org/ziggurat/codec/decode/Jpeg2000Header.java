package org.ziggurat.codec.decode;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * What a JPEG 2000 codestream, bare or in a JP2 wrapper, says of itself.
 *
 * @param tiles how many tiles of its own the picture is cut into
 * @param ycbcr whether the decoded samples are YCbCr; absent if nothing in the stream tells
 */
record Jpeg2000Header(
    MemorySegment codestream,
    long width,
    long height,
    int samples,
    double tiles,
    Optional<Boolean> ycbcr) {

  private static final int START_AND_SIZE = 0xFF4FFF51;
  private static final int CODING_STYLE = 0xFF52;
  private static final int HEADER_BOX = 0x6A703268;
  private static final int COLOUR_BOX = 0x636F6C72;
  private static final int CODESTREAM_BOX = 0x6A703263;
  private static final int SYCC = 18;

  static Jpeg2000Header parse(MemorySegment input) throws DecodeException {
    try {
      ByteBuffer bytes = input.asByteBuffer();
      Optional<Boolean> ycbcr = Optional.empty();
      int offset = 0;
      while (bytes.getInt(offset) != START_AND_SIZE) {
        int type = bytes.getInt(offset + 4);
        int length = bytes.getInt(offset);
        if (type == COLOUR_BOX && bytes.get(offset + 8) == 1) {
          ycbcr = Optional.of(bytes.getInt(offset + 11) == SYCC);
        }
        boolean enter = type == HEADER_BOX || type == CODESTREAM_BOX;
        offset += enter ? (length == 1 ? 16 : 8) : Math.max(length, 8);
      }
      return parseCodestream(input.asSlice(offset), ycbcr);
    } catch (IndexOutOfBoundsException e) {
      throw new DecodeException("its JPEG 2000 header is corrupt", e);
    }
  }

  private static Jpeg2000Header parseCodestream(MemorySegment stream, Optional<Boolean> stated) {
    ByteBuffer bytes = stream.asByteBuffer();
    long right = Integer.toUnsignedLong(bytes.getInt(8));
    long bottom = Integer.toUnsignedLong(bytes.getInt(12));
    int samples = bytes.getChar(40);
    double tiles =
        Math.ceil((double) (right - bytes.getInt(32)) / Integer.toUnsignedLong(bytes.getInt(24)))
            * Math.ceil(
                (double) (bottom - bytes.getInt(36)) / Integer.toUnsignedLong(bytes.getInt(28)));
    int offset = 2;
    while (bytes.getChar(offset) != CODING_STYLE) {
      offset += 2 + bytes.getChar(offset + 2);
    }
    // A stream with a component transform of its own decodes to RGB; only chroma is subsampled.
    boolean transformed = bytes.get(offset + 8) != 0;
    boolean subsampled = samples == 3 && bytes.getChar(43) != bytes.getChar(46);
    return new Jpeg2000Header(
        stream,
        right - Integer.toUnsignedLong(bytes.getInt(16)),
        bottom - Integer.toUnsignedLong(bytes.getInt(20)),
        samples,
        tiles,
        transformed || subsampled ? Optional.of(subsampled) : stated);
  }
}
