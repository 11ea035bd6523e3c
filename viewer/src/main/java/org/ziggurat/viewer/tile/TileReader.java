package org.ziggurat.viewer.tile;

import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** Fills tiles on one thread, with readers and a scratch buffer of its own. */
final class TileReader implements AutoCloseable {
  private static final long SCRATCH_BYTES = 128L << 20;

  private final ReadMeter meter;
  private final IdentityHashMap<Source, Source.Reader> readers = new IdentityHashMap<>();
  private final Sampler sampler = new Sampler();
  private @Nullable NativeBuffer scratch;

  TileReader(ReadMeter meter) {
    this.meter = meter;
  }

  Block read(TileKey key, NativeBuffer into) {
    TileGrid grid = key.grid();
    Source.Reader reader = readers.computeIfAbsent(grid.source(), each -> each.newReader(meter));
    Block tile = new Block(grid.boxOf(key.index()), grid.source().info().type(), into.memory());
    Coords stride = grid.stride();
    if (stride.equals(Coords.ONES)) {
      reader.read(tile);
      return tile;
    }
    Coords piece = pieceOf(tile, grid);
    for (Coords index : Box.of(tile.box().shape().ceilDiv(piece)).positions()) {
      Box samples = Box.cell(index, piece).translate(tile.box().min()).intersect(tile.box());
      Box voxels =
          Box.at(samples.min().times(stride), span(samples.shape(), grid))
              .intersect(grid.source().info().bounds());
      Block dense = new Block(voxels, tile.type(), scratch(voxels.volume() * tile.type().bytes()));
      reader.read(dense);
      sampler.fill(tile, samples, dense, grid);
    }
    return tile;
  }

  /** The shape, in samples, of what one call to the source gets. */
  private static Coords pieceOf(Block tile, TileGrid grid) {
    Coords block = grid.source().layout().block();
    Coords stride = grid.stride();
    Coords whole = tile.box().shape();
    Coords piece =
        Coords.of(
            a ->
                TileShapes.skipsBlocks(stride.get(a), grid.window().get(a), block.get(a))
                    ? 1
                    : whole.get(a));
    for (Axis axis : Axis.SPATIAL) {
      while (piece.get(axis) > 1
          && span(piece, grid).volume() > SCRATCH_BYTES / tile.type().bytes()) {
        piece = piece.with(axis, Math.ceilDiv(piece.get(axis), 2));
      }
    }
    return piece;
  }

  /** How many voxels lie from the first of some samples to the last. */
  private static Coords span(Coords samples, TileGrid grid) {
    return samples.minus(Coords.ONES).times(grid.stride()).plus(grid.window());
  }

  private MemorySegment scratch(long bytes) {
    if (scratch == null || scratch.bytes() < bytes) {
      freeScratch();
      scratch = new NativeBuffer(bytes);
    }
    return scratch.memory();
  }

  private void freeScratch() {
    if (scratch != null) {
      scratch.close();
      scratch = null;
    }
  }

  @Override
  public void close() {
    freeScratch();
    readers.values().forEach(Source.Reader::close);
  }
}
