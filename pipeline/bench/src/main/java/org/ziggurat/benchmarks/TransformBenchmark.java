package org.ziggurat.benchmarks;

import java.lang.foreign.Arena;
import java.util.Locale;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.cpu.CpuBackend;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.settings.Interpolation;

/**
 * Computes one chunk of a transformed stack on one thread, with the gathering of its footprints.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class TransformBenchmark {
  @Param({"scale", "shear", "rotate"})
  public String map;

  @Param({"nearest", "linear", "cubic"})
  public String interpolation;

  private Block input;
  private Block output;
  private Sampling sampling;
  private Coords tile;
  private Resampler resampler;

  @Setup
  public void prepare() {
    Affine toSource =
        switch (map) {
          case "scale" -> Affine.scaling(0.5, 0.5, 0.5);
          case "shear" -> Affine.IDENTITY.with(Sampling.X, Sampling.Z, 1.7);
          default ->
              Affine.rotation(Sampling.Y, Sampling.X, 20)
                  .then(Affine.rotation(Sampling.Z, Sampling.X, 3));
        };
    Coords shape = KernelInputs.CHUNK;
    sampling =
        new Sampling(
            toSource,
            shape,
            Interpolation.valueOf(interpolation.toUpperCase(Locale.ROOT)),
            VoxelType.UINT16);
    output = Block.allocate(Box.of(shape), VoxelType.UINT16, Arena.global());
    Box needed = sampling.footprint(output.box());
    input = KernelInputs.lightSheet(needed.shape(), VoxelType.UINT16).translate(needed.min());
    Backend backend = CpuBackend.forPass(sampling, shape);
    tile = backend.tile();
    resampler = backend.newResampler();
  }

  @Benchmark
  public Block transform() {
    for (Coords index : output.box().cells(tile).positions()) {
      Box part = Box.cell(index, tile).intersect(output.box());
      Block footprint = new Block(sampling.footprint(part), input.type(), resampler.staging());
      footprint.copyFrom(input);
      resampler.submit(footprint, part, output);
    }
    resampler.finish();
    return output;
  }

  @TearDown
  public void close() {
    resampler.close();
  }
}
