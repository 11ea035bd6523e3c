package org.ziggurat.format.pieces;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/**
 * An image made of pieces. They may lie anywhere, and where they overlap the later is on top. What
 * none covers is background, so a format must first have refused or noted any that are missing.
 */
public final class PieceSource implements Source {
  private final ImageInfo info;
  private final List<Piece> pieces;
  private final List<Long> background;
  private final Supplier<List<Source>> reductions;
  private final Supplier<PieceIndex> index;
  private final Supplier<PieceCosts> costs;
  private final PieceCache cache = new PieceCache();

  /** An image whose background is zero, and which has no stored levels. */
  public PieceSource(ImageInfo info, List<Piece> pieces) {
    this(info, pieces, 0, List::of);
  }

  /**
   * An image of some pieces, which are not looked at until it is planned or read.
   *
   * @param pieces is not copied, so it may make each piece when asked
   * @param background the bits of a voxel that no piece covers
   * @param reductions is called at most once
   */
  public PieceSource(
      ImageInfo info, List<Piece> pieces, long background, Supplier<List<Source>> reductions) {
    this(info, pieces, List.of(background), reductions);
  }

  /** The same, with a background for each sample of a colour, which the channels take in turn. */
  public PieceSource(
      ImageInfo info,
      List<Piece> pieces,
      List<Long> background,
      Supplier<List<Source>> reductions) {
    this.info = info;
    this.pieces = pieces;
    this.background =
        Set.copyOf(background).size() == 1
            ? List.of(background.getFirst())
            : List.copyOf(background);
    this.reductions = new Lazy<>(reductions);
    index = new Lazy<>(() -> new PieceIndex(pieces, info.bounds()));
    costs = new Lazy<>(this::measure);
  }

  private PieceCosts measure() {
    for (Piece piece : pieces) {
      if (!piece.encoding().isRaw() && piece.samples().bytes() > Limits.CODED_BYTES) {
        throw ZigguratException.unsupported(
            piece.file(),
            "a compressed plane or tile of more than " + (Limits.CODED_BYTES >> 20) + " MiB");
      }
    }
    return PieceCosts.of(pieces, index.get(), info.shape());
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    return costs.get().layout();
  }

  @Override
  public List<Source> reductions() {
    return reductions.get();
  }

  @Override
  public Optional<CodedTiles> codedTiles() {
    // An output fills an absent tile with one value, and so cannot make a coloured one.
    return PieceTiles.of(pieces, index, info.bounds(), background.getFirst())
        .filter(tiles -> background.size() == 1 || tiles.background().isEmpty());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return new BlockAssembler(index.get(), costs.get(), cache, background, meter);
  }
}
