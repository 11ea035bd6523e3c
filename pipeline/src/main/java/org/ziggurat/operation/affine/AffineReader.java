package org.ziggurat.operation.affine;

import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.DeviceException;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;

/**
 * Cuts a box into tiles, and gives a resampler each tile's footprint: the source voxels that it is
 * computed from.
 */
final class AffineReader implements Source.Reader {
  private final Sampling sampling;
  private final CacheGrid cells;
  private final Source.Reader source;
  private final CellCache cache;
  private final DeviceChoice device;
  private Backend backend;
  private @Nullable Resampler resampler;
  private boolean closed;

  AffineReader(
      Sampling sampling,
      CacheGrid cells,
      Source.Reader source,
      CellCache cache,
      DeviceChoice device) {
    this.sampling = sampling;
    this.cells = cells;
    this.source = source;
    this.cache = cache;
    this.device = device;
    backend = device.backend();
    cache.addReader();
  }

  @Override
  public void read(Block into) {
    try {
      resample(into);
    } catch (DeviceException failure) {
      backend = device.after(failure);
      resample(into);
    }
  }

  private void resample(Block into) {
    resampler = resampler == null ? backend.newResampler() : resampler;
    boolean done = false;
    try {
      Coords shape = into.box().shape();
      Coords size = backend.tile();
      // Channels come innermost, since a cell may hold several.
      for (Coords index :
          Box.of(Coords.zyx(shape.z(), shape.y(), shape.x()).ceilDiv(size)).positions()) {
        for (Coords volume : Box.of(new Coords(shape.t(), shape.c(), 1, 1, 1)).positions()) {
          Box tile = Box.cell(index.plus(volume), size).translate(into.box().min());
          submit(resampler, tile.intersect(into.box()), into);
        }
      }
      resampler.finish();
      done = true;
    } finally {
      if (!done) {
        // A device must not go on writing to the block after this call has failed.
        dropResampler();
      }
    }
  }

  private void submit(Resampler worker, Box tile, Block into) {
    Box needed = sampling.footprint(tile);
    if (needed.intersect(cells.bounds()).isEmpty()) {
      into.clear(tile);
      return;
    }
    Block footprint = new Block(needed, into.type(), worker.staging());
    if (!cells.bounds().contains(needed)) {
      footprint.voxels().fill((byte) 0);
    }
    cache.copyInto(footprint, source);
    worker.submit(footprint, tile, into);
  }

  private void dropResampler() {
    Resampler old = resampler;
    resampler = null;
    if (old != null) {
      old.close();
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try (source) {
        dropResampler();
      } finally {
        cache.removeReader();
      }
    }
  }
}
