package org.ziggurat.format.pieces;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;

/**
 * What reading some pieces costs.
 *
 * @param slots how many decoded pieces each reader adds to the {@link PieceCache}; 0 if none is
 *     needed, as no compressed piece lies in two blocks
 */
record PieceCosts(Layout layout, int slots) {
  private static final long CACHE_BYTES = 128 << 20;
  private static final int MOST_SLOTS = 256;

  /** A block of a raw mosaic is this many tiles wide. Only rows that its sides cut are reread. */
  private static final int TILES_ACROSS = 8;

  static PieceCosts of(List<Piece> pieces, PieceIndex index, Coords shape) {
    long stored = 0;
    long longest = 0;
    long decoded = 0;
    long band = 0;
    Coords block = Coords.ONES;
    Map<PieceEncoding, Long> decoders = new HashMap<>();
    SampleLayout seen = null;
    for (Piece piece : pieces) {
      SampleLayout samples = piece.samples();
      if (piece.encoding().isRaw()) {
        stored += piece.place().volume() * samples.sampleBytes();
        if (!samples.equals(seen)) {
          seen = samples;
          block = block.max(rawBlock(piece, index));
          band = piece.file().hasHighLatency() ? RawReader.REMOTE_BAND_BYTES : RawReader.BAND_BYTES;
        }
      } else {
        stored += piece.storedBytes();
        longest = Math.max(longest, piece.storedBytes());
        decoded = Math.max(decoded, samples.bytes());
        decoders.merge(piece.encoding(), piece.encoding().decoderBytes(piece), Math::max);
      }
    }
    block = decoded > 0 ? index.cell() : block.min(shape);
    int slots =
        decoded == 0 || index.isGrid()
            ? 0
            : Math.min(pieces.size(), Math.clamp(CACHE_BYTES / decoded, 1, MOST_SLOTS));
    long readerBytes =
        BinaryInput.WINDOW_BYTES
            + band
            + GrowingBuffer.bound(longest)
            + Math.max(1, slots) * decoded;
    for (long bytes : decoders.values()) {
      readerBytes += bytes;
    }
    return new PieceCosts(Layout.of(block, stored, readerBytes), slots);
  }

  /** One row, with its neighbours along any axis that is stored within a plane. */
  private static Coords rawBlock(Piece piece, PieceIndex index) {
    SampleLayout samples = piece.samples();
    Coords size = piece.place().shape();
    Box whole = Box.of(size);
    long inPlane = Math.max(samples.step(Axis.Y, whole), samples.step(Axis.X, whole));
    Coords block = Coords.ONES.with(Axis.X, index.cell().x());
    for (Axis axis : List.of(Axis.T, Axis.C, Axis.Z, Axis.Y)) {
      long step = samples.step(axis, whole);
      if (step > 0 && step < inPlane) {
        long parts = Math.ceilDiv(size.get(axis), Math.ceilDiv(RawReader.BAND_BYTES, step));
        block = block.with(axis, Math.ceilDiv(size.get(axis), parts));
      }
    }
    if (index.isGrid()) {
      return block;
    }
    long rows = RawReader.BAND_BYTES / Math.max(1, samples.steps().y());
    return block.with(Axis.Y, Math.clamp(rows, 1, 256)).with(Axis.X, block.x() * TILES_ACROSS);
  }
}
