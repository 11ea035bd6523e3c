package org.ziggurat.operation;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/** Reads any box of a source through one buffer of fixed size, without cutting a stored block. */
final class PieceReader implements AutoCloseable {
  private static final long USUAL_BYTES = 1 << 20;

  @SuppressWarnings("MustBeClosedChecker") // Closed with the reader.
  private final Arena arena = Arena.ofShared();

  private final Source.Reader reader;
  private final VoxelType type;
  private final Layout layout;
  private final Coords piece;
  private @Nullable MemorySegment buffer;

  PieceReader(Source source, ReadMeter meter) {
    reader = source.newReader(meter);
    type = source.info().type();
    layout = source.layout();
    piece = pieceOf(source);
  }

  /** The memory of one instance, its source's reader included. */
  static long memoryBytes(Source source) {
    return source.layout().readerBytes() + pieceOf(source).volume() * source.info().type().bytes();
  }

  private static Coords pieceOf(Source source) {
    Coords piece = source.layout().block();
    Coords blocks = source.info().shape().ceilDiv(piece);
    for (Axis axis : Axis.SPATIAL.reversed()) {
      long room = USUAL_BYTES / source.info().type().bytes() / piece.volume();
      piece = piece.with(axis, piece.get(axis) * Math.clamp(room, 1, blocks.get(axis)));
    }
    return piece;
  }

  /** Reads straight into a block. */
  void read(Block into) {
    reader.read(into);
  }

  /** Gives the box piece by piece. Each is valid only during its call. */
  void read(Box box, Consumer<Block> onPiece) {
    if (buffer == null) {
      buffer = arena.allocate(piece.volume() * type.bytes(), 64);
    }
    Coords corner =
        box.min()
            .minus(layout.origin())
            .floorDiv(layout.block())
            .times(layout.block())
            .plus(layout.origin());
    for (Coords index : Box.of(box.max().minus(corner)).cells(piece).positions()) {
      Block block =
          new Block(Box.cell(index, piece).translate(corner).intersect(box), type, buffer);
      reader.read(block);
      onPiece.accept(block);
    }
  }

  @Override
  public void close() {
    try (arena) {
      reader.close();
    }
  }
}
