package org.ziggurat.operation.affine.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.lwjgl.opencl.CL10.CL_DEVICE_AVAILABLE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_ENDIAN_LITTLE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_GLOBAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_NAME;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_GPU;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.Library;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.operation.affine.kernel.DeviceException;
import org.ziggurat.operation.affine.kernel.Spline;
import org.ziggurat.util.natives.NativeFolders;

/** A device, with the context and the built programs that last as long as the process. */
public final class ClDevice {
  private static final int MOST_LISTED = 32;
  private static @Nullable ClDevice best;

  private final long id;
  private final String name;
  private final long context;
  private final Map<String, Long> programs = new HashMap<>();

  private ClDevice(long id) {
    this.id = id;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      ByteBuffer text = stack.calloc(1024);
      CL10.clGetDeviceInfo(id, CL_DEVICE_NAME, text, null);
      name = MemoryUtil.memUTF8(MemoryUtil.memAddress(text)).strip();
    }
    context = create("open a context", status -> CL10.clCreateContext(null, id, null, 0, status));
  }

  /**
   * A GPU if there is one: a card before one in the processor, then the one with the most memory.
   *
   * @throws DeviceException if there is no driver or no device
   */
  public static synchronized ClDevice best() {
    if (best == null) {
      loadBinding();
      try {
        best =
            new ClDevice(
                list().stream()
                    .filter(
                        id ->
                            number(id, CL_DEVICE_AVAILABLE) != 0
                                && number(id, CL_DEVICE_ENDIAN_LITTLE) != 0)
                    .max(
                        Comparator.<Long, Boolean>comparing(ClDevice::isGpu)
                            .thenComparing(
                                id -> number(id, CL11.CL_DEVICE_HOST_UNIFIED_MEMORY) == 0)
                            .thenComparingLong(id -> number(id, CL_DEVICE_GLOBAL_MEM_SIZE)))
                    .orElseThrow(
                        () -> new DeviceException("no OpenCL driver offers a device", null)));
      } catch (LinkageError | IllegalStateException e) {
        throw new DeviceException("no OpenCL driver is installed", e);
      }
    }
    return best;
  }

  /**
   * Unless it is given a folder, LWJGL would fall back on the working folder, and leave its library
   * there.
   */
  private static void loadBinding() {
    if (Configuration.SHARED_LIBRARY_EXTRACT_PATH.get() != null) {
      return;
    }
    try {
      NativeFolders.load(
          "OpenCL",
          folder -> {
            Configuration.SHARED_LIBRARY_EXTRACT_PATH.set(folder.toString());
            Library.initialize();
            return folder;
          });
    } catch (ZigguratException e) {
      throw new DeviceException(
          "the library for OpenCL does not load from the temporary folder "
              + System.getProperty("java.io.tmpdir")
              + ", in whose place TMPDIR may name another",
          e);
    }
  }

  private static List<Long> list() {
    if (Platform.get() == Platform.LINUX && Configuration.OPENCL_LIBRARY_NAME.get() == null) {
      // The name without a version comes only with the headers.
      Configuration.OPENCL_LIBRARY_NAME.set("libOpenCL.so.1");
    }
    List<Long> ids = new ArrayList<>();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer platforms = stack.callocPointer(MOST_LISTED);
      CL10.clGetPlatformIDs(platforms, (IntBuffer) null);
      for (int p = 0; p < MOST_LISTED && platforms.get(p) != 0; p++) {
        PointerBuffer devices = stack.callocPointer(MOST_LISTED);
        CL10.clGetDeviceIDs(platforms.get(p), CL_DEVICE_TYPE_ALL, devices, (IntBuffer) null);
        for (int d = 0; d < MOST_LISTED && devices.get(d) != 0; d++) {
          ids.add(devices.get(d));
        }
      }
    }
    return ids;
  }

  /** A property of 4 or 8 bytes; 0 if the driver does not report it. */
  private static long number(long id, int property) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      ByteBuffer value = stack.calloc(Long.BYTES);
      CL10.clGetDeviceInfo(id, property, value, null);
      return value.getLong(0);
    }
  }

  private static boolean isGpu(long id) {
    return (number(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
  }

  public boolean isGpu() {
    return isGpu(id);
  }

  /** Whether float32 values under 1e-38 are computed with, and not taken for zero. */
  public boolean keepsTinyFloats() {
    return (number(id, CL10.CL_DEVICE_SINGLE_FP_CONFIG) & CL10.CL_FP_DENORM) != 0;
  }

  public String name() {
    return name;
  }

  long memoryBytes() {
    return number(id, CL_DEVICE_GLOBAL_MEM_SIZE);
  }

  long context() {
    return context;
  }

  long newQueue() {
    return create(
        "open a queue",
        status -> CL10.clCreateCommandQueue(context, id, CL10.CL_QUEUE_PROFILING_ENABLE, status));
  }

  synchronized long program(String options) {
    return programs.computeIfAbsent(options, this::build);
  }

  private long build(String options) {
    long program =
        create(
            "load the kernels",
            status -> CL10.clCreateProgramWithSource(context, source(), status));
    int status = CL10.clBuildProgram(program, id, options, null, 0);
    if (status != CL_SUCCESS) {
      CL10.clReleaseProgram(program);
    }
    check("build the kernels", status);
    return program;
  }

  /** The spline's constants come from the CPU's code, in hexadecimal so that no bit is lost. */
  private static String source() {
    double[] prefilter = Spline.prefilter(true);
    float[] terms = Spline.coefficients();
    double[] spline = IntStream.range(0, terms.length).mapToDouble(i -> terms[i]).toArray();
    try (InputStream text = requireNonNull(ClDevice.class.getResourceAsStream("resample.cl"))) {
      return "#define RADIUS "
          + (prefilter.length - 1)
          + "\n"
          + constants("PREFILTER", prefilter)
          + constants("SPLINE", spline)
          + new String(text.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String constants(String name, double[] values) {
    return Arrays.stream(values)
        .mapToObj(value -> Float.toHexString((float) value) + "f")
        .collect(Collectors.joining(", ", "__constant float " + name + "[] = {", "};\n"));
  }

  /** Makes a call that returns a handle, and leaves its status in a buffer. */
  long create(String action, ToLongFunction<IntBuffer> call) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      IntBuffer status = stack.callocInt(1);
      long handle = call.applyAsLong(status);
      check(action, status.get(0));
      return handle;
    }
  }

  void check(String action, int status) {
    if (status != CL_SUCCESS) {
      throw new DeviceException(
          name + " failed to " + action + " (OpenCL error " + status + ")", null);
    }
  }
}
