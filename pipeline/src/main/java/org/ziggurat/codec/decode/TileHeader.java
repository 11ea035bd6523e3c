package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalInt;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;

/**
 * What a JPEG or JPEG 2000 tile says of itself, as far as a file that takes it must repeat that.
 *
 * @param stream the tile without any JP2 wrapper
 * @param shape its c is the number of samples in a pixel
 * @param bytes the size of a decoded sample
 * @param ycbcr whether it holds YCbCr; absent if nothing in the tile tells
 * @param chromaStep how many pixels share one sample of colour, along y and x
 * @param isCommon whether it is of the kind that every decoder takes: sequential JPEG, or unsigned
 *     JPEG 2000 of Part 1, with its colour at most halved
 * @param isReversible whether its transform can keep every bit
 */
public record TileHeader(
    MemorySegment stream,
    Coords shape,
    int bytes,
    Optional<Boolean> ycbcr,
    Coords chromaStep,
    boolean isCommon,
    boolean isReversible) {
  private static final int BASELINE = 0xC0;
  private static final int EXTENDED_SEQUENTIAL = 0xC1;
  private static final int QUANTISATION_TABLES = 0xDB;
  private static final int CODING_STYLE = 0xFF52;

  /** The sum of the luminance table of ITU-T T.81, Annex K, which libjpeg's quality scales. */
  private static final double STANDARD_TABLE_SUM = 3688;

  public static TileHeader parse(CodedTiles.Codec codec, MemorySegment tile)
      throws DecodeException {
    return switch (codec) {
      case JPEG -> ofJpeg(tile);
      case JPEG_2000 -> ofJpeg2000(tile);
    };
  }

  private static TileHeader ofJpeg(MemorySegment tile) throws DecodeException {
    JpegHeader header = JpegHeader.parse(tile);
    MemorySegment frame =
        segment(header, header.process())
            .orElseThrow(() -> new DecodeException("its JPEG stream has no frame"));
    int sampling = JpegHeader.at(frame, 11);
    boolean isCommon =
        (header.process() == BASELINE || header.process() == EXTENDED_SEQUENTIAL)
            && header.bits() == 8
            && (sampling == 0x11
                || (header.samples() == 3 && (sampling == 0x21 || sampling == 0x22)));
    for (int sample = 1; sample < header.samples(); sample++) {
      isCommon &= JpegHeader.at(frame, 11 + 3L * sample) == 0x11;
    }
    return new TileHeader(
        tile,
        new Coords(1, header.samples(), 1, header.height(), header.width()),
        1,
        header.ycbcr(),
        Coords.zyx(1, sampling & 15, sampling >> 4),
        isCommon,
        false);
  }

  private static TileHeader ofJpeg2000(MemorySegment tile) throws DecodeException {
    Jpeg2000Header header = Jpeg2000Header.parse(tile);
    MemorySegment stream = header.codestream();
    long style = 2;
    while (word(stream, style) != CODING_STYLE) {
      style += 2 + word(stream, style + 2);
    }
    // The two highest bits of Rsiz announce Part 2's extensions and high-throughput coding.
    boolean isPart1 = word(stream, 6) < 0x4000;
    int depth = JpegHeader.at(stream, 42);
    long chroma = header.samples() == 3 ? 46 : 43;
    Coords step = Coords.zyx(1, JpegHeader.at(stream, chroma + 1), JpegHeader.at(stream, chroma));
    return new TileHeader(
        stream,
        new Coords(1, header.samples(), 1, header.height(), header.width()),
        depth / 8 + 1,
        header.ycbcr(),
        step,
        isPart1 && depth < 16 && step.fitsIn(Coords.zyx(1, 2, 2)),
        JpegHeader.at(stream, style + 13) == 1);
  }

  /** The quality, from 1 to 100, at which libjpeg would about give a stream's first table. */
  public static OptionalInt jpegQuality(MemorySegment stream) throws DecodeException {
    MemorySegment table = segment(JpegHeader.parse(stream), QUANTISATION_TABLES).orElse(null);
    if (table == null || JpegHeader.at(table, 4) >= 0x10) {
      return OptionalInt.empty();
    }
    int sum = 0;
    for (int i = 0; i < 64; i++) {
      sum += JpegHeader.at(table, 5 + i);
    }
    double percent = 100 * sum / STANDARD_TABLE_SUM;
    return OptionalInt.of(
        Math.clamp(Math.round(percent <= 100 ? 100 - percent / 2 : 5000 / percent), 1, 100));
  }

  private static Optional<MemorySegment> segment(JpegHeader header, int marker) {
    return header.segments().stream()
        .filter(segment -> segment.get(JAVA_BYTE, 1) == (byte) marker)
        .findFirst();
  }

  private static int word(MemorySegment stream, long offset) throws DecodeException {
    return JpegHeader.at(stream, offset) << 8 | JpegHeader.at(stream, offset + 1);
  }
}
