package org.ziggurat.format.pieces;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.ReadMeter;

/** How a piece's samples are got from its file. The defaults are for raw samples with no header. */
public interface PieceEncoding {
  PieceEncoding RAW = new PieceEncoding() {};

  /** Where a piece's pixels lie in its file. */
  record Range(long position, long length) {}

  /**
   * What kind of picture each piece is.
   *
   * @param ycbcr whether three samples are YCbCr, where a picture itself does not say
   */
  record Pictures(CodedTiles.Codec codec, boolean ycbcr) {}

  /** A decoder's state. It serves one thread at a time. */
  interface Decoder extends AutoCloseable {
    /** Fills {@code samples}, which has {@link SampleLayout#bytes} bytes. Both are off the heap. */
    void decode(Piece piece, MemorySegment stored, MemorySegment samples) throws DecodeException;

    @Override
    default void close() {}
  }

  /**
   * Finds a piece's pixels, when they are first wanted.
   *
   * @param file is little-endian
   * @throws DecodeException if the piece's header is not what the file's index promised
   */
  default Range locate(BinaryInput file, Piece piece) throws DecodeException {
    return new Range(piece.position(), piece.storedBytes());
  }

  /** A compressed piece's bytes without any framing of the file's own. It may work in place. */
  default MemorySegment unwrap(MemorySegment stored) throws DecodeException {
    return stored;
  }

  /** Whether any part of a piece can be read alone. If not, {@link #newDecoder} is used. */
  default boolean isRaw() {
    return true;
  }

  /**
   * Present if each piece's {@link Range} is one whole picture, which decodes to exactly its
   * voxels. A grid of such pieces is offered as {@link CodedTiles}, which an OME-TIFF copies.
   */
  default Optional<Pictures> pictures() {
    return Optional.empty();
  }

  default Decoder newDecoder() {
    throw new IllegalStateException("Raw samples have no decoder");
  }

  /** For a decoder that opens a piece's file itself, and so must count what it reads. */
  default Decoder newDecoder(ReadMeter meter) {
    return newDecoder();
  }

  /** The most that a decoder holds for a piece, besides the two buffers that it is given. */
  default long decoderBytes(Piece piece) {
    return 0;
  }
}
