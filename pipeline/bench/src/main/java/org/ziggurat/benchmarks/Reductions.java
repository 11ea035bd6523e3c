package org.ziggurat.benchmarks;

import java.lang.foreign.Arena;
import java.util.Locale;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.downsample.Reducer;
import org.ziggurat.settings.Downsample;
import org.ziggurat.util.simd.VectorSwitch;

/** Halves one chunk along z, y and x. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Reductions {
  private static final Coords STEP = Coords.zyx(2, 2, 2);

  /** A method and a voxel type. A long job is one that repays compiling the Vector API. */
  @Param({
    "mean-uint8",
    "mean-uint8-long",
    "mean-uint16",
    "mean-uint16-long",
    "mean-uint32-long",
    "mean-float32",
    "mean-float32-long",
    "max-uint16",
    "mode-uint32"
  })
  public String kind;

  private Block fine;
  private Block coarse;
  private Reducer reducer;

  @Setup
  public void prepare() {
    String[] words = kind.split("-", -1);
    VoxelType type = KernelInputs.type(words[1]);
    if (words.length > 2) {
      VectorSwitch.expect(Long.MAX_VALUE);
    }
    fine = KernelInputs.lightSheet(KernelInputs.CHUNK, type);
    coarse = Block.allocate(fine.box().cells(STEP), type, Arena.global());
    reducer = Reducer.fastest(type, Downsample.valueOf(words[0].toUpperCase(Locale.ROOT)));
  }

  @Benchmark
  public Block reduce() {
    reducer.reduce(fine, fine.box(), STEP, coarse);
    return coarse;
  }
}
