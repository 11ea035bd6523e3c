package org.ziggurat.format.czi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.codec.decode.Unshuffle;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;

/** Decodes sub-blocks that are compressed as plain bytes. */
final class SubBlockStreams implements PieceEncoding.Decoder {
  private final Decompressor decompressor;
  private final boolean hasHeader;
  private final GrowingBuffer shuffled = new GrowingBuffer();

  SubBlockStreams(Decompressor decompressor, boolean hasHeader) {
    this.decompressor = decompressor;
    this.hasHeader = hasHeader;
  }

  /**
   * A header starts with its own length. The bytes 3, 1, 1 say that 16-bit samples come as all
   * their low bytes and then all their high bytes.
   */
  @Override
  public void decode(Piece piece, MemorySegment stored, MemorySegment samples)
      throws DecodeException {
    int header = hasHeader && stored.byteSize() > 3 ? stored.get(JAVA_BYTE, 0) : 0;
    if (hasHeader && header != 1 && (header != 3 || stored.get(JAVA_BYTE, 1) != 1)) {
      throw new DecodeException("its zstd header is corrupt or of a new kind");
    }
    boolean isShuffled = header == 3 && (stored.get(JAVA_BYTE, 2) & 1) != 0;
    if (!isShuffled) {
      decompressor.decompressExactly(stored.asSlice(header), samples);
    } else if (piece.samples().sampleBytes() == 2) {
      MemorySegment halves = shuffled.take(samples.byteSize());
      decompressor.decompressExactly(stored.asSlice(header), halves);
      Unshuffle.bytes(halves, samples, 2);
    } else {
      throw new DecodeException("it parts high and low bytes, but is not of 16 bits");
    }
  }

  @Override
  public void close() {
    decompressor.close();
    shuffled.close();
  }
}
