package org.ziggurat.transform;

import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.transform.cpu.CpuBackend;
import org.ziggurat.transform.kernel.Affine;
import org.ziggurat.transform.kernel.Backend;
import org.ziggurat.transform.kernel.DeviceException;
import org.ziggurat.transform.kernel.Resampler;
import org.ziggurat.transform.kernel.Sampling;
import org.ziggurat.transform.opencl.ClBackend;
import org.ziggurat.transform.opencl.ClDevice;

/** Times a twofold enlargement of 16-bit noise in memory, once the kernels are warm. */
public final class AffineBenchmark {
  public static final Coords INPUT = Coords.zyx(120, 160, 160);
  public static final Coords OUTPUT = INPUT.times(Coords.zyx(2, 2, 2));

  /**
   * The fastest round of one interpolation on one device.
   *
   * @param kernelSeconds the arithmetic alone: the busiest thread's on the CPU, and by the device's
   *     own clock under OpenCL
   * @param totalSeconds from the input in memory to the output in memory, with all transfers
   */
  public record Result(
      Interpolation interpolation, String device, double kernelSeconds, double totalSeconds) {}

  private final Block input;
  private final Block output;
  private final int threads;
  private final Duration turn;

  private AffineBenchmark(Arena arena, int threads, Duration turn) {
    this.threads = threads;
    this.turn = turn;
    input = Block.allocate(Box.of(INPUT), VoxelType.UINT16, arena);
    output = Block.allocate(Box.of(OUTPUT), VoxelType.UINT16, arena);
    SplittableRandom random = new SplittableRandom(4);
    for (long i = 0; i < INPUT.volume(); i++) {
      VoxelType.UINT16.setBits(input.voxels(), i, random.nextInt(2000));
    }
  }

  public static void main(String[] args) {
    int threads = Runtime.getRuntime().availableProcessors();
    run(threads, Duration.ofSeconds(5)).forEach(System.out::println);
  }

  /**
   * Runs each interpolation on the CPU, and then on the best OpenCL device if there is one.
   *
   * @param turn how long each is repeated
   */
  public static List<Result> run(int threads, Duration turn) {
    List<Result> results = new ArrayList<>();
    try (Arena arena = Arena.ofShared()) {
      AffineBenchmark benchmark = new AffineBenchmark(arena, threads, turn);
      for (Interpolation each : Interpolation.values()) {
        results.add(benchmark.time(each, "CPU", CpuBackend.forPass(sampling(each), OUTPUT)));
      }
      findDevice()
          .ifPresent(
              device -> {
                for (Interpolation each : Interpolation.values()) {
                  results.add(
                      benchmark.time(
                          each,
                          device.name(),
                          new ClBackend(device, sampling(each), OUTPUT, threads)));
                }
              });
    }
    return results;
  }

  private static Optional<ClDevice> findDevice() {
    try {
      return Optional.of(ClDevice.best());
    } catch (DeviceException _) {
      return Optional.empty();
    }
  }

  private static Sampling sampling(Interpolation interpolation) {
    return new Sampling(Affine.scaling(0.5, 0.5, 0.5), OUTPUT, interpolation, VoxelType.UINT16);
  }

  private Result time(Interpolation interpolation, String device, Backend backend) {
    Sampling sampling = sampling(interpolation);
    List<Resampler> resamplers = new ArrayList<>();
    long kernel = Long.MAX_VALUE;
    long total = Long.MAX_VALUE;
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      IntStream.range(0, threads).forEach(_ -> resamplers.add(backend.newResampler()));
      long end = System.nanoTime() + turn.toNanos();
      do {
        AtomicLong next = new AtomicLong();
        long start = System.nanoTime();
        List<CompletableFuture<Long>> shares =
            resamplers.stream()
                .map(
                    each ->
                        CompletableFuture.supplyAsync(
                            () -> share(sampling, backend.tile(), each, next, /* overlaps= */ true),
                            pool))
                .toList();
        CompletableFuture.allOf(shares.toArray(CompletableFuture<?>[]::new)).join();
        total = Math.min(total, System.nanoTime() - start);
        kernel =
            Math.min(
                kernel, shares.stream().mapToLong(CompletableFuture::join).max().orElseThrow());
      } while (System.nanoTime() - end < 0);
      if (backend instanceof ClBackend cl) {
        // Kernels that share the device would each count the others' time, so these run one by one.
        long before = cl.kernelNanos();
        share(
            sampling,
            backend.tile(),
            resamplers.getFirst(),
            new AtomicLong(),
            /* overlaps= */ false);
        kernel = cl.kernelNanos() - before;
      }
    } catch (CompletionException e) {
      throw e.getCause() instanceof DeviceException failure ? failure : e;
    } finally {
      resamplers.forEach(Resampler::close);
    }
    return new Result(interpolation, device, (double) kernel / 1e9, (double) total / 1e9);
  }

  /** Takes tiles until none is left, and says how long the resampler had the thread. */
  private long share(
      Sampling sampling, Coords size, Resampler resampler, AtomicLong next, boolean overlaps) {
    Coords tiles = OUTPUT.ceilDiv(size);
    long nanos = 0;
    for (long index = next.getAndIncrement();
        index < tiles.volume();
        index = next.getAndIncrement()) {
      Box tile = Box.cell(tiles.positionOf(index), size).intersect(output.box());
      Block footprint = new Block(sampling.footprint(tile), input.type(), resampler.staging());
      footprint.voxels().fill((byte) 0);
      footprint.copyFrom(input);
      long start = System.nanoTime();
      resampler.submit(footprint, tile, output);
      nanos += System.nanoTime() - start;
      if (!overlaps) {
        resampler.finish();
      }
    }
    resampler.finish();
    return nanos;
  }
}
