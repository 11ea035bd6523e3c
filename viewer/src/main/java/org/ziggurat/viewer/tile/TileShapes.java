package org.ziggurat.viewer.tile;

import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.geometry.Plane;

/**
 * Chooses a grid's tile shape. A tile keeps all that one stored block decodes to, as far as memory
 * allows: its other channels, and a slab of neighbouring slices. It then grows across the screen
 * while it stays quick to load, so that a slow slice fills in piece by piece.
 */
final class TileShapes {
  private static final long TILE_BYTES = 16L << 20;
  private static final long SLAB_BYTES = 64L << 20;
  private static final long SCREEN_SAMPLES = 2048L * 2048;
  private static final long TILE_SAMPLES = 256L * 256;
  private static final double DECODED_VOXELS = 1 << 22;
  private static final long TILE_CHANNELS = 8;

  /** Narrow enough that a window's sum of 16-bit voxels fits an int. */
  private static final long WIDEST_WINDOW = 64;

  /** The window when blocks are skipped, so that a view of any plane reads a bounded amount. */
  private static final long SPARSE_WINDOW = 4;

  private final Plane plane;
  private final Coords stride;
  private final Coords window;
  private final Coords block;
  private final Coords shape;
  private final int voxelBytes;

  TileShapes(Source source, Plane plane, Coords stride, Coords window) {
    this.window = window;
    this.plane = plane;
    this.stride = stride;
    block = source.layout().block();
    shape = source.info().shape().ceilDiv(stride);
    voxelBytes = source.info().type().bytes();
  }

  /**
   * The voxels that are averaged into a sample, so that fine detail does not alias. Labels and
   * palette indices are never averaged, nor 64-bit integers, which a double cannot hold.
   */
  static Coords window(Source source, Coords stride) {
    ImageInfo info = source.info();
    boolean averages =
        (info.kind() == ImageInfo.Kind.INTENSITY || info.kind() == ImageInfo.Kind.RGB)
            && (info.type().isFloat() || info.type().bytes() < Long.BYTES);
    return averages
        ? stride.combine(
            source.layout().block(),
            (step, block) ->
                skipsBlocks(step, SPARSE_WINDOW, block)
                    ? SPARSE_WINDOW
                    : Math.min(step, WIDEST_WINDOW))
        : Coords.ONES;
  }

  /** Whether the samples along an axis are so far apart that the blocks between go unread. */
  static boolean skipsBlocks(long stride, long window, long block) {
    return stride >= 4 * Math.max(window, block);
  }

  /** How many voxels are decoded to load a tile of this shape. */
  static double cost(Coords tile, Coords stride, Coords window, Coords block) {
    double voxels = 1;
    for (Axis axis : Axis.ALL) {
      long side = block.get(axis);
      long blocks =
          skipsBlocks(stride.get(axis), window.get(axis), side)
              ? tile.get(axis) * Math.ceilDiv(window.get(axis), side)
              : Math.ceilDiv(tile.get(axis) * stride.get(axis), side);
      voxels *= (double) blocks * (double) side;
    }
    return voxels;
  }

  Coords choose() {
    Coords tile = block.ceilDiv(stride).min(shape).with(Axis.T, 1);
    tile = tile.with(Axis.C, Math.min(tile.c(), TILE_CHANNELS));
    double screenBytes =
        Math.min(area(shape), SCREEN_SAMPLES) * voxelBytes * (double) Math.min(shape.c(), 8);
    while (tile.get(plane.depth()) > 1
        && (screenBytes * (double) tile.get(plane.depth()) > SLAB_BYTES || isTooLarge(tile))) {
      tile = halve(tile, plane.depth());
    }
    while (isTooLarge(tile)) {
      tile = halve(tile, isWide(tile) ? plane.across() : plane.down());
    }
    while (area(tile) < TILE_SAMPLES) {
      Coords grown = grow(tile);
      double allowed = Math.max(DECODED_VOXELS, cost(tile, stride, window, block));
      if (grown.equals(tile) || isTooLarge(grown) || cost(grown, stride, window, block) > allowed) {
        break;
      }
      tile = grown;
    }
    return tile;
  }

  /** Doubles the shorter side, or the other once that spans the image. */
  private Coords grow(Coords tile) {
    Coords wider = tile.with(plane.across(), 2 * tile.get(plane.across())).min(shape);
    Coords taller = tile.with(plane.down(), 2 * tile.get(plane.down())).min(shape);
    return wider.equals(tile) || (isWide(tile) && !taller.equals(tile)) ? taller : wider;
  }

  private static Coords halve(Coords tile, Axis axis) {
    return tile.with(axis, Math.ceilDiv(tile.get(axis), 2));
  }

  private boolean isWide(Coords tile) {
    return tile.get(plane.across()) > tile.get(plane.down());
  }

  private boolean isTooLarge(Coords tile) {
    return area(tile) * (double) (tile.c() * tile.get(plane.depth()) * voxelBytes) > TILE_BYTES;
  }

  private double area(Coords sides) {
    return (double) sides.get(plane.across()) * (double) sides.get(plane.down());
  }
}
