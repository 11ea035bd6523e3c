package org.ziggurat.format.dicom;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Decompressor;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.WholeFileEncoding;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.storage.StoragePath;

/**
 * A frame of a file that is deflated as a whole. No frame can be reached without inflating those
 * before it, so a decoder keeps all the pixels of the last file that it read.
 *
 * @param pixelBytes the size of those, in which a piece's position counts
 */
record DeflatedFileEncoding(NativeEncoding frame, long pixelBytes) implements WholeFileEncoding {
  private static final int STEP_BYTES = 64 << 10;

  @Override
  public long decoderBytes(Piece piece) {
    return pixelBytes + frame.storedBytes() + Decompressor.STATE_BYTES;
  }

  @Override
  public Decoder newDecoder(ReadMeter meter) {
    return new Decoder() {
      private final GrowingBuffer pixels = new GrowingBuffer();
      private final GrowingBuffer copy = new GrowingBuffer();
      private @Nullable StoragePath held;

      @Override
      public void decode(Piece piece, MemorySegment unused, MemorySegment samples)
          throws DecodeException {
        MemorySegment all = pixels.take(pixelBytes);
        if (!piece.file().equals(held)) {
          held = null; // In case the file does not inflate.
          meter.add(0, inflate(piece.file(), all));
          held = piece.file();
        }
        MemorySegment stored = all.asSlice(piece.position(), frame.storedBytes());
        frame.decode(copy.take(stored.byteSize()).copyFrom(stored), samples);
      }

      @Override
      public void close() {
        pixels.close();
        copy.close();
      }
    };
  }

  /** Returns the file's size. */
  private static long inflate(StoragePath file, MemorySegment pixels) {
    try (DicomParser parser = new DicomParser(file)) {
      parser.readHeader();
      for (long done = 0; done < pixels.byteSize(); done += STEP_BYTES) {
        long length = Math.min(STEP_BYTES, pixels.byteSize() - done);
        ByteBuffer part = parser.input().value(length, ByteOrder.LITTLE_ENDIAN);
        pixels.asSlice(done).copyFrom(MemorySegment.ofBuffer(part));
      }
      return parser.file().size();
    }
  }
}
