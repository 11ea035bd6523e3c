package org.ziggurat.operation.affine;

import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.SplittableRandom;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;

/** Compares a device's speed and results with the CPU's, on one tile of noise. */
final class DeviceSelfTest {
  /** Long enough for the CPU's kernels to be compiled. */
  private static final Duration TIME_FOR_EACH = Duration.ofMillis(400);

  /** How a device compares with all the CPU's threads, its transfers included. */
  enum Verdict {
    FASTER,
    SLOWER,
    DIFFERENT
  }

  private DeviceSelfTest() {}

  static Verdict compare(Sampling sampling, Backend device, Backend cpu, int threads) {
    Box box = Box.of(device.tile().max(cpu.tile()));
    try (Arena arena = Arena.ofConfined()) {
      Block noise = Block.allocate(sampling.footprint(box), sampling.type(), arena);
      SplittableRandom random = new SplittableRandom(0);
      for (long i = 0; i < noise.box().volume(); i++) {
        boolean isFloat = sampling.type() == VoxelType.FLOAT32;
        sampling
            .type()
            .setBits(
                noise.voxels(),
                i,
                isFloat ? Float.floatToIntBits(random.nextFloat()) : random.nextLong());
      }
      Block onDevice = Block.allocate(box, sampling.type(), arena);
      Block onCpu = Block.allocate(box, sampling.type(), arena);
      long deviceNanos = bestNanos(sampling, device, noise, onDevice);
      long cpuNanos = bestNanos(sampling, cpu, noise, onCpu);
      if (onDevice.voxels().mismatch(onCpu.voxels()) >= 0) {
        return Verdict.DIFFERENT;
      }
      return deviceNanos < cpuNanos / threads ? Verdict.FASTER : Verdict.SLOWER;
    }
  }

  /** Gathering footprints is not timed: the CPU's threads do that for any device. */
  private static long bestNanos(Sampling sampling, Backend backend, Block noise, Block into) {
    long best = Long.MAX_VALUE;
    try (Resampler resampler = backend.newResampler()) {
      long end = System.nanoTime() + TIME_FOR_EACH.toNanos();
      for (int round = 0; round < 2 || System.nanoTime() - end < 0; round++) {
        long nanos = 0;
        for (Coords index : into.box().cells(backend.tile()).positions()) {
          Box tile = Box.cell(index, backend.tile()).intersect(into.box());
          Block footprint = new Block(sampling.footprint(tile), into.type(), resampler.staging());
          footprint.copyFrom(noise);
          long start = System.nanoTime();
          resampler.submit(footprint, tile, into);
          resampler.finish();
          nanos += System.nanoTime() - start;
        }
        best = Math.min(best, nanos);
      }
    }
    return best;
  }
}
