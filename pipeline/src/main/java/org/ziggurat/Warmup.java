package org.ziggurat;

import java.util.concurrent.CompletableFuture;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.resample.Reducer;
import org.ziggurat.settings.Compression;
import org.ziggurat.simd.VectorPayoff;

/**
 * Has a plan's vector kernels loaded and compiled on a thread of its own. That takes a fifth of a
 * second, which this way passes while the output is claimed and the first tiles are read.
 */
final class Warmup {
  private Warmup() {}

  /** A worker that needs a kernel sooner waits for it, or prepares it itself. */
  static void start(Plan plan) {
    plan.pyramids().forEach(pyramid -> VectorPayoff.expect(pyramid.info().bytes()));
    Thread.Builder thread = Thread.ofPlatform().name("ziggurat-warm-up").daemon();
    // A failure is dropped: if it matters, the conversion meets it too.
    CompletableFuture<?> _ =
        CompletableFuture.runAsync(
            () -> prepare(plan.pyramids().getFirst(), plan.compression()), thread::start);
  }

  /** The range is left to the workers, which need it first. */
  private static void prepare(Pyramid pyramid, Compression compression) {
    VoxelType type = pyramid.info().type();
    if (VectorPayoff.isReached()) {
      if (pyramid.levels().size() > 1) {
        Reducer.fastest(type, pyramid.method());
      }
      Encoder.prime(compression, type);
    }
  }
}
