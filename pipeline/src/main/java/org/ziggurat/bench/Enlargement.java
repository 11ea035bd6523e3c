package org.ziggurat.bench;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.settings.Interpolation;

/** A block of 16-bit noise, enlarged twofold along each axis, from memory to memory. */
final class Enlargement {
  private final Block input;
  private final Block output;

  Enlargement(Coords shape, Arena arena) {
    input = Block.allocate(Box.of(shape), VoxelType.UINT16, arena);
    output = Block.allocate(Box.of(shape.times(Coords.zyx(2, 2, 2))), VoxelType.UINT16, arena);
    SplittableRandom random = new SplittableRandom(4);
    for (long i = 0; i < shape.volume(); i++) {
      VoxelType.UINT16.setBits(input.voxels(), i, random.nextInt(2000));
    }
  }

  Block input() {
    return input;
  }

  Block output() {
    return output;
  }

  Sampling sampling(Interpolation interpolation) {
    return new Sampling(
        Affine.scaling(0.5, 0.5, 0.5), output.box().shape(), interpolation, output.type());
  }

  /**
   * Makes the whole output with a thread for each resampler. Returns the busiest one's nanoseconds.
   */
  long compute(Sampling sampling, Coords tile, List<Resampler> resamplers, ExecutorService pool) {
    AtomicLong next = new AtomicLong();
    List<CompletableFuture<Long>> shares =
        resamplers.stream()
            .map(
                each ->
                    CompletableFuture.supplyAsync(
                        () -> share(sampling, tile, each, next, () -> {}), pool))
            .toList();
    try {
      CompletableFuture.allOf(shares.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
    return shares.stream().mapToLong(CompletableFuture::join).max().orElseThrow();
  }

  /** Makes the whole output, with never more than one tile under way. */
  void computeInTurn(Sampling sampling, Coords tile, Resampler resampler) {
    share(sampling, tile, resampler, new AtomicLong(), resampler::finish);
  }

  /** Takes tiles until none is left, and returns the nanoseconds spent in the resampler. */
  private long share(
      Sampling sampling, Coords size, Resampler resampler, AtomicLong next, Runnable afterEach) {
    Coords tiles = output.box().shape().ceilDiv(size);
    long nanos = 0;
    for (long index = next.getAndIncrement();
        index < tiles.volume();
        index = next.getAndIncrement()) {
      Box tile = Box.cell(tiles.positionOf(index), size).intersect(output.box());
      Block footprint = new Block(sampling.footprint(tile), input.type(), resampler.staging());
      if (!input.box().contains(footprint.box())) {
        footprint.voxels().fill((byte) 0);
      }
      footprint.copyFrom(input);
      long start = System.nanoTime();
      resampler.submit(footprint, tile, output);
      nanos += System.nanoTime() - start;
      afterEach.run();
    }
    resampler.finish();
    return nanos;
  }
}
