package org.ziggurat.format.nd2;

import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;

/** A frame of a modern ND2: a chunk that holds a time, and then rows. */
enum FrameEncoding implements PieceEncoding {
  UNCOMPRESSED,
  ZLIB;

  static final int TIME_BYTES = 8;

  @Override
  public Range locate(BinaryInput file, Piece piece) throws DecodeException {
    Nd2Chunks.Header chunk = Nd2Chunks.Header.at(file, piece.position());
    if (chunk == null || !chunk.name().startsWith(Nd2Chunks.FRAME)) {
      throw new DecodeException("no frame starts there");
    }
    return new Range(chunk.start() + TIME_BYTES, chunk.length() - TIME_BYTES);
  }

  @Override
  public boolean isRaw() {
    return this == UNCOMPRESSED;
  }

  @Override
  public Decoder newDecoder() {
    Decompressor zlib = Decompressor.zlib();
    return new Decoder() {
      @Override
      public void decode(Piece piece, MemorySegment stored, MemorySegment samples)
          throws DecodeException {
        zlib.decompressExactly(stored, samples);
      }

      @Override
      public void close() {
        zlib.close();
      }
    };
  }

  @Override
  public long decoderBytes(Piece piece) {
    return Decompressor.STATE_BYTES;
  }
}
