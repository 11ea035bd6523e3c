package org.ziggurat.operation.affine.cpu;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.kernel.TileSizer;
import org.ziggurat.util.simd.Simd;

/** Resamples on the calling thread. */
public final class CpuBackend implements Backend {
  /** A footprint this small stays in the processor's cache. */
  private static final long USUAL_VOXELS = 1 << 17;

  /** An oblique tile fills less of its footprint the smaller it is. */
  private static final long OBLIQUE_VOXELS = 1 << 19;

  /** A small footprint would be mostly the prefilter's halo. */
  private static final long CUBIC_VOXELS = 1 << 21;

  // Only this many voxels repay compiling the Vector API's kernels. The cubic ones are few, are
  // compiled early, and save far more on each voxel.
  private static final long LINEAR_WORTH_VECTORS = 1L << 33;
  private static final long CUBIC_WORTH_VECTORS = 1L << 23;

  private final Sampling sampling;
  private final Coords tile;
  private final Kernels kernels;

  /** The ways to do the arithmetic, all of which give the same bits. */
  public enum Kernels {
    /** The plain definition, and the only way in double precision. */
    SCALAR,
    /** Loops that the JIT vectorises by itself, which are soon at full speed. */
    LOOPS,
    /** The Vector API, where it can be loaded. It is the fastest once it has been compiled. */
    VECTORS
  }

  public CpuBackend(Sampling sampling, Coords outputShape, Kernels wanted) {
    this.sampling = sampling;
    boolean lacksVectors = wanted == Kernels.VECTORS && !Simd.AVAILABLE;
    kernels = !sampling.isSingle() ? Kernels.SCALAR : lacksVectors ? Kernels.LOOPS : wanted;
    long linear =
        sampling.direction() == Sampling.Direction.OBLIQUE ? OBLIQUE_VOXELS : USUAL_VOXELS;
    tile =
        TileSizer.choose(sampling, outputShape, sampling.mostTaps() == 4 ? CUBIC_VOXELS : linear);
  }

  /** For computing all of an image: with the Vector API if there is enough work to repay it. */
  public static CpuBackend forPass(Sampling sampling, Coords outputShape) {
    long enough = sampling.mostTaps() == 4 ? CUBIC_WORTH_VECTORS : LINEAR_WORTH_VECTORS;
    boolean pays = sampling.mostTaps() > 1 && outputShape.volume() >= enough;
    return new CpuBackend(sampling, outputShape, pays ? Kernels.VECTORS : Kernels.LOOPS);
  }

  @Override
  public Coords tile() {
    return tile;
  }

  @Override
  public long resamplerBytes() {
    if (samplesPairs()) {
      return stagingBytes() + PairSampler.memoryBytes(sampling, tile);
    }
    return stagingBytes()
        + (sampling.mostTaps() == 1 || blendsRows() ? 0 : Interpolator.memoryBytes(sampling, tile));
  }

  private boolean blendsRows() {
    return kernels != Kernels.SCALAR && RowBlender.applies(sampling);
  }

  private boolean samplesPairs() {
    return kernels != Kernels.SCALAR && PairSampler.applies(sampling, tile);
  }

  private TileKernel newKernel(Arena arena) {
    if (sampling.mostTaps() == 1) {
      return new NearestSampler(sampling);
    }
    if (blendsRows()) {
      return new RowBlender(sampling);
    }
    return samplesPairs()
        ? new PairSampler(sampling, tile)
        : new Interpolator(sampling, tile, kernels, arena);
  }

  private long stagingBytes() {
    return sampling.largestFootprint(tile).volume() * sampling.type().bytes();
  }

  @Override
  public Resampler newResampler() {
    return new Resampler() {
      @SuppressWarnings("MustBeClosedChecker") // Closed with the resampler.
      private final Arena arena = Arena.ofShared();

      private final MemorySegment staging = arena.allocate(stagingBytes(), 64);
      private final TileKernel kernel = newKernel(arena);

      @Override
      public MemorySegment staging() {
        return staging;
      }

      @Override
      public void submit(Block footprint, Box part, Block into) {
        kernel.compute(footprint, part, into);
      }

      @Override
      public void close() {
        arena.close();
      }
    };
  }
}
