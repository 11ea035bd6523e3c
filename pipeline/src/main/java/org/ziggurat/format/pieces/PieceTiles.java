package org.ziggurat.format.pieces;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;

/** Reads pieces that are a grid of JPEG or JPEG 2000 tiles without decoding them. */
record PieceTiles(PieceIndex index, Box bounds, Coords shape, PieceLoader loader)
    implements CodedTiles.Reader {

  /** Nothing unless all pieces are pictures of one kind, each in a cell of its own. */
  static Optional<CodedTiles> of(
      List<Piece> pieces, Supplier<PieceIndex> index, Box bounds, long background) {
    PieceEncoding encoding = pieces.isEmpty() ? PieceEncoding.RAW : pieces.getFirst().encoding();
    if (encoding.pictures().isEmpty() || !index.get().isGrid()) {
      return Optional.empty();
    }
    Coords shape = pieces.getFirst().place().shape();
    long present = 0;
    for (Piece piece : pieces) {
      Box cell = Box.cell(piece.place().min().floorDiv(shape), shape);
      if (!piece.encoding().equals(encoding)
          || !piece.place().intersect(bounds).equals(cell.intersect(bounds))) {
        return Optional.empty();
      }
      present += cell.intersect(bounds).isEmpty() ? 0 : 1;
    }
    PieceEncoding.Pictures pictures = encoding.pictures().get();
    boolean isComplete = present == bounds.cells(shape).volume();
    return Optional.of(
        new CodedTiles(
            pictures.codec(),
            shape,
            pictures.ycbcr(),
            isComplete ? OptionalLong.empty() : OptionalLong.of(background),
            meter -> new PieceTiles(index.get(), bounds, shape, new PieceLoader(meter))));
  }

  @Override
  public Optional<MemorySegment> read(Coords place) {
    int[] found = index.touching(Box.cell(place, shape).intersect(bounds));
    return found.length == 0 ? Optional.empty() : Optional.of(loader.stored(index.get(found[0])));
  }

  @Override
  public void close() {
    loader.close();
  }
}
