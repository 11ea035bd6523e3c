package org.ziggurat.bench;

import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.error.CancelledException;
import org.ziggurat.image.Coords;
import org.ziggurat.operation.affine.cpu.CpuBackend;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.DeviceException;
import org.ziggurat.operation.affine.kernel.Resampler;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.opencl.ClBackend;
import org.ziggurat.operation.affine.opencl.ClDevice;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;

/**
 * Times an enlargement from 120 × 160 × 160 to 240 × 320 × 320 in each interpolation, on the CPU
 * and on the best OpenCL device. One thread runs it, and any other may cancel it.
 */
public final class AffineBenchmark {
  private static final Coords INPUT = Coords.zyx(120, 160, 160);

  /** Long enough for the kernels to be compiled, and then timed a few times. */
  private static final Duration TIME_FOR_EACH = Duration.ofSeconds(2);

  private final Coords shape;
  private final int threads;
  private final Duration timeForEach;
  private final JobControl control = new JobControl();

  private record Step(Interpolation interpolation, Optional<ClDevice> device) {
    String deviceName() {
      return device.map(each -> "OpenCL: " + each.name()).orElse("CPU");
    }
  }

  AffineBenchmark(Coords shape, int threads, Duration timeForEach) {
    this.shape = shape;
    this.threads = threads;
    this.timeForEach = timeForEach;
  }

  /** The settings may give threads. */
  public static AffineBenchmark of(Settings settings) {
    return new AffineBenchmark(INPUT, ResourceDefaults.threads(settings), TIME_FOR_EACH);
  }

  /**
   * Runs every step. An OpenCL device that is missing or fails is noted in the results.
   *
   * @throws CancelledException after {@link #cancel}
   */
  public AffineResults run(Listener listener) {
    try (Arena arena = Arena.ofShared()) {
      return run(new Enlargement(shape, arena), listener);
    }
  }

  AffineResults run(Enlargement work, Listener listener) {
    List<Step> steps = new ArrayList<>(stepsOn(Optional.empty()));
    Optional<String> withoutOpenCl = Optional.empty();
    try {
      steps.addAll(stepsOn(Optional.of(ClDevice.best())));
    } catch (DeviceException e) {
      withoutOpenCl = Optional.of(e.reason());
    }
    List<AffineTiming> timings = new ArrayList<>();
    try {
      for (Step step : steps) {
        listener.starting(
            step.deviceName() + ", " + step.interpolation, timings.size(), steps.size());
        timings.add(time(work, step));
        listener.timed(timings.getLast());
      }
    } catch (DeviceException e) {
      withoutOpenCl = Optional.of(e.reason());
    }
    return new AffineResults(
        shape, work.output().box().shape(), threads, List.copyOf(timings), withoutOpenCl);
  }

  private static List<Step> stepsOn(Optional<ClDevice> device) {
    return Stream.of(Interpolation.values()).map(each -> new Step(each, device)).toList();
  }

  private AffineTiming time(Enlargement work, Step step) {
    Sampling sampling = work.sampling(step.interpolation);
    Coords output = work.output().box().shape();
    Backend backend =
        step.device
            .<Backend>map(device -> new ClBackend(device, sampling, output, threads))
            .orElseGet(() -> CpuBackend.forPass(sampling, output));
    List<Resampler> resamplers = new ArrayList<>();
    long kernel = Long.MAX_VALUE;
    long total = Long.MAX_VALUE;
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      IntStream.range(0, threads).forEach(_ -> resamplers.add(backend.newResampler()));
      long end = System.nanoTime() + timeForEach.toNanos();
      for (int round = 0; round < 2 || System.nanoTime() - end < 0; round++) {
        control.checkpoint();
        long start = System.nanoTime();
        kernel = Math.min(kernel, work.compute(sampling, backend.tile(), resamplers, pool));
        total = Math.min(total, System.nanoTime() - start);
      }
      if (backend instanceof ClBackend cl) {
        // Kernels that share the device would each count the others' time.
        kernel = Long.MAX_VALUE;
        for (int round = 0; round < 2; round++) {
          control.checkpoint();
          long before = cl.kernelNanos();
          work.computeInTurn(sampling, backend.tile(), resamplers.getFirst());
          kernel = Math.min(kernel, cl.kernelNanos() - before);
        }
      }
    } finally {
      resamplers.forEach(Resampler::close);
    }
    return new AffineTiming(
        step.interpolation, step.deviceName(), (double) kernel / 1e6, (double) total / 1e6);
  }

  /** Makes {@link #run} stop at the end of a round. */
  public void cancel() {
    control.cancel();
  }
}
