package org.ziggurat.operation.affine.opencl;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.DeviceException;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.kernel.TileSizer;

/** An OpenCL device, with its kernels built for one sampling and tiles that fit its memory. */
public final class ClBackend implements Backend {
  private static final long USUAL_VOXELS = 1 << 19;
  private static final long CUBIC_VOXELS = 1 << 21;

  /** What one working voxel may take on the device, in a thread's two slots together. */
  private static final long MOST_BYTES_PER_VOXEL = 32;

  private final ClDevice device;
  private final Sampling sampling;
  private final Coords tile;
  private final long program;
  private final LongAdder kernelNanos = new LongAdder();

  /**
   * Builds the kernels. All the threads together keep to half of the device's memory.
   *
   * @throws DeviceException if the driver cannot build them
   */
  public ClBackend(ClDevice device, Sampling sampling, Coords outputShape, int threads) {
    this.device = device;
    this.sampling = sampling;
    long fitting = device.memoryBytes() / 2 / threads / MOST_BYTES_PER_VOXEL;
    tile =
        TileSizer.choose(
            sampling,
            outputShape,
            Math.min(fitting, sampling.mostTaps() == 4 ? CUBIC_VOXELS : USUAL_VOXELS));
    program = device.program(buildOptions());
  }

  /** Many GPUs have no double precision, and most of the others are slow at it. */
  public static boolean canCompute(Sampling sampling) {
    return sampling.isSingle() || sampling.mostTaps() == 1;
  }

  /** The compiler's options, which also identify the built program. */
  public String buildOptions() {
    VoxelType type = sampling.type();
    boolean copies = sampling.mostTaps() == 1;
    String integer =
        List.of("char", "short", "int", "long").get(Integer.numberOfTrailingZeros(type.bytes()));
    return String.format(
        Locale.ROOT,
        "-D VOXEL=%s -D IS_FLOAT=%d -D TAPS_Z=%d -D TAPS_Y=%d -D TAPS_X=%d -D X_FIRST=%d",
        type.isFloat() && !copies ? "float" : (type.isUnsigned() || copies ? "u" : "") + integer,
        type.isFloat() && !copies ? 1 : 0,
        sampling.taps(Sampling.Z),
        sampling.taps(Sampling.Y),
        sampling.taps(Sampling.X),
        sampling.direction() == Sampling.Direction.SCALE ? 1 : 0);
  }

  @Override
  public Coords tile() {
    return tile;
  }

  @Override
  public long resamplerBytes() {
    return 2 * ClTileSlot.memoryBytes(sampling, tile);
  }

  /** The time that kernels have run so far, by the device's own clock. */
  public long kernelNanos() {
    return kernelNanos.sum();
  }

  @Override
  public Resampler newResampler() {
    ClTileSlot first = newSlot();
    try {
      return new Alternating(first, newSlot());
    } catch (DeviceException e) {
      first.close();
      throw e;
    }
  }

  private ClTileSlot newSlot() {
    return new ClTileSlot(device, program, sampling, tile, kernelNanos);
  }

  /** While the device works on one slot, the other is emptied, filled and sent. */
  private static final class Alternating implements Resampler {
    private ClTileSlot next;
    private ClTileSlot last;

    Alternating(ClTileSlot next, ClTileSlot last) {
      this.next = next;
      this.last = last;
    }

    @Override
    public MemorySegment staging() {
      next.collect();
      return next.staging();
    }

    @Override
    public void submit(Block footprint, Box tile, Block into) {
      ClTileSlot started = next;
      started.start(footprint, tile, into);
      next = last;
      last = started;
    }

    @Override
    public void finish() {
      next.collect();
      last.collect();
    }

    @Override
    public void close() {
      next.close();
      last.close();
    }
  }
}
