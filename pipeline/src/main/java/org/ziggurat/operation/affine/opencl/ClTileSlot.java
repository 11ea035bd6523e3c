package org.ziggurat.operation.affine.opencl;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opencl.CL10.CL_MAP_READ;
import static org.lwjgl.opencl.CL10.CL_MAP_WRITE;
import static org.lwjgl.opencl.CL10.CL_MEM_ALLOC_HOST_PTR;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.ziggurat.operation.affine.kernel.Sampling.X;
import static org.ziggurat.operation.affine.kernel.Sampling.Y;
import static org.ziggurat.operation.affine.kernel.Sampling.Z;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryStack;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.operation.affine.kernel.DeviceException;
import org.ziggurat.operation.affine.kernel.Sampling;

/**
 * What a device needs to work on one tile: a queue of its own, buffers on the device, and pinned
 * buffers on the host, which a device can copy while it computes.
 */
final class ClTileSlot implements AutoCloseable {
  /** Rows are launched in multiples of this, so that the driver can form full work groups. */
  private static final long GROUP = 32;

  private final ClDevice device;
  private final Sampling sampling;
  private final LongAdder kernelNanos;
  private final Deque<Runnable> releases = new ArrayDeque<>();
  private final List<Long> events = new ArrayList<>();
  private final long queue;
  private final long resample;
  private final long footprintBuffer;
  private final long tileBuffer;
  private final ByteBuffer hostFootprint;
  private final ByteBuffer hostTile;

  // For cubic interpolation only.
  private final long[] coefficients = new long[2];
  private long widen;
  private long prefilter;

  private @Nullable Pending pending;

  private record Pending(Box tile, Block into) {}

  ClTileSlot(ClDevice device, long program, Sampling sampling, Coords tile, LongAdder kernelNanos) {
    this.device = device;
    this.sampling = sampling;
    this.kernelNanos = kernelNanos;
    long voxels = sampling.largestFootprint(tile).volume();
    queue = device.newQueue();
    try {
      resample = kernel(program, "resample");
      footprintBuffer = buffer(voxels * sampling.type().bytes(), 0);
      tileBuffer = buffer(tile.volume() * sampling.type().bytes(), 0);
      hostFootprint = pinned(voxels * sampling.type().bytes());
      hostTile = pinned(tile.volume() * sampling.type().bytes());
      if (sampling.mostTaps() == 4) {
        widen = kernel(program, "widen");
        prefilter = kernel(program, "prefilter");
        Arrays.setAll(coefficients, _ -> buffer(voxels * Float.BYTES, 0));
      }
    } catch (DeviceException e) {
      close();
      throw e;
    }
  }

  static long memoryBytes(Sampling sampling, Coords tile) {
    long voxels = sampling.largestFootprint(tile).volume();
    return 2 * (voxels + tile.volume()) * sampling.type().bytes()
        + (sampling.mostTaps() == 4 ? 2 * voxels * Float.BYTES : 0);
  }

  private long kernel(long program, String name) {
    long kernel =
        device.create("find a kernel", status -> CL10.clCreateKernel(program, name, status));
    releases.push(() -> CL10.clReleaseKernel(kernel));
    return kernel;
  }

  private long buffer(long bytes, long flags) {
    long buffer =
        device.create(
            "allocate memory",
            status ->
                CL10.clCreateBuffer(device.context(), CL_MEM_READ_WRITE | flags, bytes, status));
    releases.push(() -> CL10.clReleaseMemObject(buffer));
    return buffer;
  }

  private ByteBuffer pinned(long bytes) {
    long buffer = buffer(bytes, CL_MEM_ALLOC_HOST_PTR);
    int[] status = new int[1];
    ByteBuffer mapped =
        CL10.clEnqueueMapBuffer(
            queue, buffer, true, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, null, null, status, null);
    device.check("map memory", status[0]);
    releases.push(
        () -> {
          CL10.clEnqueueUnmapMemObject(queue, buffer, requireNonNull(mapped), null, null);
          CL10.clFinish(queue);
        });
    return requireNonNull(mapped);
  }

  MemorySegment staging() {
    return MemorySegment.ofBuffer(hostFootprint);
  }

  /** Queues the upload, the kernels and the download, and returns without waiting for any. */
  void start(Block footprint, Box tile, Block into) {
    Coords shape = footprint.box().shape();
    ByteBuffer upload = hostFootprint.slice(0, (int) footprint.voxels().byteSize());
    device.check(
        "take a tile",
        CL10.clEnqueueWriteBuffer(queue, footprintBuffer, false, 0, upload, null, null));
    long samples = sampling.mostTaps() == 4 ? prefilter(shape) : footprintBuffer;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      LongBuffer map = stack.callocLong(16);
      for (int axis = Z; axis <= X; axis++) {
        map.put(sampling.step(axis, Z))
            .put(sampling.step(axis, Y))
            .put(sampling.step(axis, X))
            .put(sampling.start(axis, tile));
      }
      device.check("take a matrix", CL10.clSetKernelArg(resample, 6, map.clear()));
    }
    launch(resample, samples, tileBuffer, shape, tile.shape(), sampling.bits());
    ByteBuffer download = hostTile.slice(0, (int) tile.volume() * sampling.type().bytes());
    device.check(
        "return a tile",
        CL10.clEnqueueReadBuffer(queue, tileBuffer, false, 0, download, null, null));
    device.check("start", CL10.clFlush(queue));
    pending = new Pending(tile, into);
  }

  /** Gives the buffer that holds the spline's coefficients. */
  private long prefilter(Coords shape) {
    launch(widen, footprintBuffer, coefficients[0], shape, shape, 0);
    int current = 0;
    Coords valid = shape;
    for (int axis = Z; axis <= X; axis++) {
      if (sampling.halo(axis) > 0) {
        Axis along = Axis.SPATIAL.get(axis);
        valid = valid.with(along, valid.get(along) - 2L * sampling.halo(axis));
        long stride = shape.indexOf(Coords.ZEROS.with(along, 1));
        launch(prefilter, coefficients[current], coefficients[1 - current], shape, valid, stride);
        current = 1 - current;
      }
    }
    return coefficients[current];
  }

  /** Every kernel's arguments start alike, and each work item makes one voxel of {@code range}. */
  private void launch(
      long kernel, long from, long to, Coords footprint, Coords range, long number) {
    String action = "run a kernel";
    device.check(action, CL10.clSetKernelArg1p(kernel, 0, from));
    device.check(action, CL10.clSetKernelArg1p(kernel, 1, to));
    long[] numbers = {footprint.y() * footprint.x(), footprint.x(), range.x(), number};
    for (int i = 0; i < numbers.length; i++) {
      device.check(action, CL10.clSetKernelArg1i(kernel, 2 + i, (int) numbers[i]));
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer items =
          stack.pointers(Math.ceilDiv(range.x(), GROUP) * GROUP, range.y(), range.z());
      PointerBuffer event = stack.callocPointer(1);
      PointerBuffer group = device.isGpu() ? null : stack.pointers(GROUP, 1, 1);
      device.check(
          action, CL10.clEnqueueNDRangeKernel(queue, kernel, 3, null, items, group, null, event));
      events.add(event.get(0));
    }
  }

  /** Waits for the tile in flight, if there is one, and copies it to its block. */
  void collect() {
    Pending done = pending;
    pending = null;
    if (done != null) {
      device.check("finish a tile", CL10.clFinish(queue));
      for (long event : events) {
        int[] state = new int[1];
        device.check(
            "report",
            CL10.clGetEventInfo(event, CL10.CL_EVENT_COMMAND_EXECUTION_STATUS, state, null));
        device.check("finish a kernel", state[0]);
        kernelNanos.add(
            clock(event, CL10.CL_PROFILING_COMMAND_END)
                - clock(event, CL10.CL_PROFILING_COMMAND_START));
      }
      releaseEvents();
      done.into.copyFrom(new Block(done.tile, sampling.type(), MemorySegment.ofBuffer(hostTile)));
    }
  }

  private static long clock(long event, int moment) {
    long[] nanos = new long[1];
    CL10.clGetEventProfilingInfo(event, moment, nanos, null);
    return nanos[0];
  }

  private void releaseEvents() {
    events.forEach(CL10::clReleaseEvent);
    events.clear();
  }

  /** Statuses are ignored: this also runs after the device has failed. */
  @Override
  public void close() {
    CL10.clFinish(queue);
    releaseEvents();
    while (!releases.isEmpty()) {
      releases.pop().run();
    }
    CL10.clReleaseCommandQueue(queue);
  }
}
