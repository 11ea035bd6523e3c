package org.ziggurat.format.tiff.write;

import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.ziggurat.format.ReducingReader;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.downsample.Reducer;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.settings.Downsample;

/**
 * Copies JPEG tiles, and decodes each at half its size for level 1. libjpeg then averages within
 * its inverse transform, which differs from the mean of the decoded pixels by less than the JPEG of
 * level 1 loses anyway.
 */
final class HalvingCopier implements ReducingReader {
  private static final Coords HALF = Coords.zyx(1, 2, 2);

  private final TileCopier copier;

  /** Made when first needed, so that copying need not wait for its kernel to be compiled. */
  private final Supplier<Reducer> reducer =
      new Lazy<>(() -> Reducer.fastest(VoxelType.UINT8, Downsample.MEAN));

  HalvingCopier(TileCopier copier) {
    this.copier = copier;
  }

  static boolean suits(Pyramid pyramid, TileCopy copy) {
    return copy.codec() == CodedTiles.Codec.JPEG
        && copy.reductions().isLossy()
        && pyramid.method() == Downsample.MEAN
        && pyramid.levels().size() > 1
        && pyramid.step(0).equals(HALF);
  }

  @Override
  public long storeAndReduce(Box chunk, MemorySegment scratch, Block coarse) {
    Block half = new Block(chunk.cells(HALF), VoxelType.UINT8, scratch);
    OptionalLong halved = copier.copyHalved(chunk, half);
    if (halved.isPresent()) {
      coarse.copyFrom(half);
      return halved.getAsLong();
    }
    Block whole = new Block(chunk, VoxelType.UINT8, scratch);
    long stored = copier.copy(whole);
    reducer.get().reduce(whole, chunk, HALF, coarse);
    return stored;
  }

  @Override
  public void read(Block into) {
    copier.read(into);
  }

  @Override
  public void close() {
    copier.close();
  }
}
