package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;

/**
 * Sorts a scene's reduced sub-blocks into levels. The file names no levels, and a sub-block's own
 * factor is distorted by the rounding of its stored size, the more the smaller that is.
 */
final class CziPyramid {
  private static final int MOST_LEVELS = 32;

  private CziPyramid() {}

  /** The levels that cover an image, largest first. */
  static List<Source> levels(CziImage image, ImageInfo info, long background) {
    CziLayer layer = image.layer;
    if (image.isTile || layer.scaleX() != 1 || layer.scaleY() != 1) {
      return List.of();
    }
    List<SubBlock> blocks = new ArrayList<>(layer.pyramid());
    blocks.removeIf(
        block -> block.encoding().pixels() != layer.pixels() || image.channelOf(block) < 0);
    blocks.sort(Comparator.comparingLong(CziPyramid::storedSide).reversed());
    NavigableMap<Double, List<SubBlock>> levels = new TreeMap<>();
    for (SubBlock block : blocks) {
      levels.computeIfAbsent(factorOf(block, levels.keySet()), _ -> new ArrayList<>()).add(block);
      if (levels.size() > MOST_LEVELS) {
        return List.of();
      }
    }
    List<Source> sources = new ArrayList<>();
    for (Map.Entry<Double, List<SubBlock>> level : levels.tailMap(1.0, false).entrySet()) {
      double factor = level.getKey();
      Coords full = info.shape();
      Coords shape =
          full.with(Axis.Y, Math.max(1, (long) (full.y() / factor)))
              .with(Axis.X, Math.max(1, (long) (full.x() / factor)));
      List<Piece> pieces = new ArrayList<>();
      for (SubBlock block : SubBlock.lowestFirst(level.getValue())) {
        Coords at = image.corner(block);
        Coords corner =
            at.with(Axis.Y, (long) Math.floor(at.y() / factor))
                .with(Axis.X, (long) Math.floor(at.x() / factor));
        pieces.add(block.encoding().piece(block, corner));
      }
      pieces.removeIf(piece -> piece.place().intersect(Box.of(shape)).isEmpty());
      if (covers(pieces, factor, image)) {
        sources.add(
            new PieceSource(Spacings.downsampled(info, shape), pieces, background, List::of));
      }
    }
    return sources;
  }

  /** A level may have been made for only some planes or a corner, and would then mislead. */
  private static boolean covers(List<Piece> pieces, double factor, CziImage image) {
    Set<Coords> planes = new HashSet<>();
    double area = 0;
    for (Piece piece : pieces) {
      planes.add(piece.place().min().with(Axis.Y, 0).with(Axis.X, 0));
      area += piece.place().shape().y() * factor * piece.place().shape().x() * factor;
    }
    Coords shape = image.shape;
    double acquired =
        image.blocks.stream().mapToDouble(block -> block.encoding().shape().volume()).sum();
    return planes.size() >= shape.t() * shape.c() * shape.z() - image.incompletePlanes
        && 2 * area >= Math.min(acquired, (double) shape.volume());
  }

  /** The nearest factor that could have given this size: a known one, or else a power of 2 or 3. */
  private static double factorOf(SubBlock block, Set<Double> known) {
    Coords stored = block.encoding().shape();
    double covered = stored.x() >= stored.y() ? block.width() : block.height();
    double side = (double) storedSide(block);
    double own = covered / side;
    List<Double> usual = List.of(nearestPower(2, own), nearestPower(3, own));
    for (Iterable<Double> factors : List.of(known, usual, List.of(Math.rint(own)))) {
      double best = 0;
      for (double factor : factors) {
        if (Math.abs(covered / factor - side) <= 2
            && Math.abs(factor - own) < Math.abs(best - own)) {
          best = factor;
        }
      }
      if (best > 0) {
        return best;
      }
    }
    return own;
  }

  private static double nearestPower(int base, double value) {
    return Math.pow(base, Math.rint(Math.log(value) / Math.log(base)));
  }

  private static long storedSide(SubBlock block) {
    return Math.max(block.encoding().shape().x(), block.encoding().shape().y());
  }
}
