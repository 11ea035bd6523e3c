package org.ziggurat.convert;

import java.lang.foreign.Arena;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.codec.encode.JpegEncoder;
import org.ziggurat.codec.quick.QuickCoder;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.kernel.downsample.Reducer;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.util.simd.VectorSwitch;

/**
 * Puts one small chunk through a plan's range, reduction, shuffle and codec, on a thread of its
 * own. Loading and compiling them takes a fifth of a second, for which every worker would wait.
 * That time now overlaps with the start, while samples are compressed, the output is claimed and
 * the first tiles are read. Only the first job of a process does this, since later ones find most
 * of it done.
 */
final class KernelWarmup implements AutoCloseable {
  private static final AtomicBoolean HAS_RUN = new AtomicBoolean();

  private final Plan plan;
  private @Nullable CompletableFuture<?> done;

  KernelWarmup(Plan plan) {
    this.plan = plan;
  }

  /** Begins, unless it has begun before. */
  synchronized KernelWarmup start() {
    if (done != null) {
      return this;
    }
    plan.pyramids().forEach(pyramid -> VectorSwitch.expect(pyramid.info().bytes()));
    Thread.Builder thread = Thread.ofPlatform().name("ziggurat-warm-up").daemon();
    Pyramid first = plan.pyramids().getFirst();
    done =
        HAS_RUN.getAndSet(true)
            ? CompletableFuture.completedFuture(null)
            : CompletableFuture.runAsync(
                () -> run(first, first.compression(plan.compression())), thread::start);
    return this;
  }

  private static void run(Pyramid pyramid, Compression compression) {
    ImageInfo info = ImageInfo.of("warm-up", Coords.zyx(2, 2, 128), pyramid.info().type());
    try (Arena arena = Arena.ofConfined()) {
      Block chunk = Block.allocate(info.bounds(), info.type(), arena);
      // The workers begin with the codec's library and the range, so those come last here.
      if (pyramid.levels().size() > 1) {
        Coords step = pyramid.step(0);
        Block parent = Block.allocate(info.bounds().cells(step), info.type(), arena);
        Reducer.fastest(info.type(), pyramid.method()).reduce(chunk, chunk.box(), step, parent);
      }
      if (compression.isLossy()) {
        new JpegEncoder(compression.level(), info.bytes(), arena).encode(chunk.voxels(), 32, 16);
      } else {
        try (Encoder encoder = new Encoder(compression, info.type(), info.bytes(), arena)) {
          encoder.encode(chunk);
        }
      }
      if (compression.codec() == Compression.Codec.BLOSC_LZ4
          || compression.codec() == Compression.Codec.BLOSC_ZSTD) {
        QuickCoder.prime(); // The chunk is too small to reach QuickCoder.
      }
      // Copied JPEG tiles are mostly decoded at half their size, and then have no range taken.
      if (pyramid.copy().isEmpty()) {
        new Summary().addVoxels(info, chunk, chunk.box());
      }
    }
  }

  /**
   * Waits, so that a process which ends now leaves no library half unpacked. A failure is dropped:
   * if it matters, the conversion meets it too.
   */
  @Override
  public synchronized void close() {
    if (done != null) {
      done.exceptionally(_ -> null).join();
    }
  }
}
