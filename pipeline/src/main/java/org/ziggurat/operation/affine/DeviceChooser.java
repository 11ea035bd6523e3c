package org.ziggurat.operation.affine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.operation.affine.cpu.CpuBackend;
import org.ziggurat.operation.affine.kernel.Backend;
import org.ziggurat.operation.affine.kernel.DeviceException;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.operation.affine.opencl.ClBackend;
import org.ziggurat.operation.affine.opencl.ClDevice;
import org.ziggurat.settings.Device;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;

/** Chooses the device for a conversion. OpenCL is not loaded unless it may well be used. */
final class DeviceChooser {
  /** Starting a driver and building kernels takes about as long as a CPU needs for this many. */
  private static final long VOXELS_WORTH_A_GPU = 1L << 29;

  /** One of these exists wherever Linux lets a program reach a GPU. */
  private static final List<String> LINUX_GPU_FILES =
      List.of("/dev/dri", "/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "/dev/mali0");

  /** Plans are made often, and a self-test takes most of a second. */
  private static final Map<String, DeviceSelfTest.Verdict> VERDICTS = new ConcurrentHashMap<>();

  private DeviceChooser() {}

  static DeviceChoice choose(Sampling sampling, Coords shape, Settings settings) {
    Backend cpu = CpuBackend.forPass(sampling, shape);
    Device asked = settings.get(Options.DEVICE).orElse(Device.AUTO);
    int threads = ResourceDefaults.threads(settings);
    if (asked == Device.CPU) {
      return DeviceChoice.on(cpu, List.of());
    }
    if (!ClBackend.canCompute(sampling)) {
      return onCpu(cpu, sampling.type() + " needs double precision");
    }
    if (asked == Device.OPENCL) {
      ClDevice device = ClDevice.best();
      return DeviceChoice.on(
          new ClBackend(device, sampling, shape, threads), runsOn(device.name()));
    }
    if (System.getProperty("os.name").equals("Linux")
        && LINUX_GPU_FILES.stream().noneMatch(file -> Files.exists(Path.of(file)))) {
      return onCpu(cpu, "there is no GPU");
    }
    if (shape.volume() < VOXELS_WORTH_A_GPU / sampling.mostTaps()) {
      return onCpu(cpu, "it is too small to gain from a GPU");
    }
    try {
      ClDevice device = ClDevice.best();
      if (!device.isGpu()) {
        return onCpu(cpu, "no GPU has an OpenCL driver");
      }
      if (sampling.type() == VoxelType.FLOAT32 && !device.keepsTinyFloats()) {
        return onCpu(cpu, device.name() + " takes the smallest float32 values for zero");
      }
      ClBackend gpu = new ClBackend(device, sampling, shape, threads);
      String kind = gpu.buildOptions() + " " + sampling.direction() + " " + threads;
      DeviceSelfTest.Verdict verdict =
          VERDICTS.computeIfAbsent(kind, _ -> DeviceSelfTest.compare(sampling, gpu, cpu, threads));
      return switch (verdict) {
        case FASTER -> new DeviceChoice(gpu, cpu, runsOn(device.name()));
        case SLOWER -> onCpu(cpu, "that is faster than " + device.name());
        case DIFFERENT -> onCpu(cpu, device.name() + " gives other results");
      };
    } catch (DeviceException e) {
      return onCpu(cpu, e.reason());
    }
  }

  private static List<String> runsOn(String device) {
    return List.of("The transform runs on " + device + ", through OpenCL.");
  }

  private static DeviceChoice onCpu(Backend cpu, String reason) {
    return DeviceChoice.on(cpu, List.of("The transform runs on the CPU, because " + reason + "."));
  }
}
