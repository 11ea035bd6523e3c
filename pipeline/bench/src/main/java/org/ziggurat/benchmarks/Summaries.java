package org.ziggurat.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.kernel.statistics.Summary;

/** Takes the range, the histogram and the checksum of one chunk of a 256 × 2048 × 2048 stack. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Summaries {
  @Param({"uint16", "float32"})
  public String type;

  private ImageInfo info;
  private Block chunk;

  @Setup
  public void prepare() {
    chunk = KernelInputs.lightSheet(KernelInputs.CHUNK, KernelInputs.type(type));
    info = ImageInfo.of("stack", Coords.zyx(256, 2048, 2048), chunk.type());
  }

  @Benchmark
  public Summary summarise() {
    Summary summary = new Summary();
    summary.addVoxels(info, chunk, chunk.box());
    summary.addChecksum(0, Checksum.ofChunk(0, chunk.voxels()));
    return summary;
  }
}
