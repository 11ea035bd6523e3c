package org.ziggurat.table;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.Arrays;
import java.util.List;
import org.ziggurat.util.ParallelLoop;

/**
 * Reads chosen rows and columns of an array into memory. The array is cut into windows of whole
 * blocks, so that no block is decoded twice, whatever the order of the choice.
 */
final class Gather {
  /** A window stays in a core's own cache between being read and being copied. */
  private static final long WINDOW_BYTES = 256 << 10;

  /** A request to the system takes about as long as copying this much. */
  private static final long REQUEST_BYTES = 4 << 10;

  /** Starting a thread takes about as long as copying this much. */
  private static final long THREAD_BYTES = 1 << 20;

  private static final long MOST_SCRATCH_BYTES = 128 << 20;

  private static final Thread ANOTHER_THREAD = Thread.ofPlatform().unstarted(() -> {});

  private final NumberArray source;
  private final long[] shape;
  private final MemorySegment result;
  private final long resultColumns;

  /** The size of all that one row has in one column. */
  private final long cellBytes;

  private Gather(NumberArray source, long[] resultShape, SegmentAllocator memory) {
    this.source = source;
    shape = source.shape();
    result = memory.allocate(NumberArray.bytes(source.type(), resultShape), Long.BYTES);
    resultColumns = shape.length > 1 ? resultShape[1] : 1;
    cellBytes = Arrays.stream(shape).skip(2).reduce(source.type().bytes(), Math::multiplyExact);
  }

  /** An array of rank 1 has one column. */
  static NumberArray read(NumberArray source, Runs rows, Runs columns, SegmentAllocator memory) {
    long[] shape = source.shape();
    shape[0] = rows.rowCount();
    if (shape.length > 1) {
      shape[1] = columns.rowCount();
    }
    Gather gather = new Gather(source, shape, memory);
    if (gather.result.byteSize() > 0) {
      gather.fill(rows, columns);
    }
    return NumberArray.of(source.type(), gather.result, shape);
  }

  private void fill(Runs rows, Runs columns) {
    long[] block = source.block();
    long width = shape.length == 1 ? 1 : grown(block[1], block[0] * cellBytes, shape[1]);
    List<Runs.Window> bands = columns.windows(width);
    // Short rows are read whole, since neighbours then come in one request.
    boolean isWhole = block[0] == 1 && source.columnCount() * cellBytes <= REQUEST_BYTES;
    long widest = isWhole ? width : bands.stream().mapToLong(Runs.Window::span).max().orElseThrow();
    long height = grown(block[0], widest * cellBytes, shape[0]);
    List<Runs.Window> windows = rows.windows(height);
    long tallest = windows.stream().mapToLong(Runs.Window::span).max().orElseThrow();
    long scratchBytes = tallest * widest * cellBytes;
    long steps = (long) windows.size() * bands.size();
    long threads =
        Math.min(
            Math.min(MOST_SCRATCH_BYTES / scratchBytes, steps * scratchBytes / THREAD_BYTES),
            Runtime.getRuntime().availableProcessors());
    // Whole rows in one run need no scratch, if the system can read into the result.
    boolean isDirect =
        result.isNative()
            && bands.size() == 1
            && bands.getFirst().partCount() == 1
            && widest == resultColumns
            && windows.stream().allMatch(window -> window.partCount() == 1);
    ParallelLoop.run(
        steps,
        result.isAccessibleBy(ANOTHER_THREAD) ? (int) threads : 1,
        loop -> {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment scratch = arena.allocate(isDirect ? 0 : scratchBytes, 64);
            for (long step = loop.next(); step >= 0; step = loop.next()) {
              Runs.Window band = bands.get((int) (step % bands.size()));
              Band read =
                  isWhole ? new Band(band, 0, width) : new Band(band, band.first(), band.span());
              Runs.Window window = windows.get((int) (step / bands.size()));
              if (isDirect) {
                window.forEach(
                    (start, length, target) ->
                        read(start, length, read, result.asSlice(target * widest * cellBytes)));
              } else {
                fill(window, read, block[0] == 1, scratch);
              }
            }
          }
        });
  }

  /** The columns that are read, among which are those that are wanted. */
  private record Band(Runs.Window wanted, long first, long width) {}

  private static long grown(long block, long bytesEach, long most) {
    return Math.min(most, block * Math.max(1, WINDOW_BYTES / bytesEach / block));
  }

  private void fill(Runs.Window rows, Band band, boolean readsAnyRow, MemorySegment scratch) {
    long skipped = (rows.span() - rows.wantedRows()) * band.width * cellBytes;
    if (readsAnyRow && skipped > rows.partCount() * REQUEST_BYTES) {
      rows.forEach(
          (start, length, target) -> {
            read(start, length, band, scratch);
            copy(scratch, 0, length, band, target);
          });
    } else {
      read(rows.first(), rows.span(), band, scratch);
      rows.forEach(
          (start, length, target) -> copy(scratch, start - rows.first(), length, band, target));
    }
  }

  private void read(long firstRow, long rows, Band band, MemorySegment scratch) {
    long[] min = new long[shape.length];
    long[] size = shape.clone();
    min[0] = firstRow;
    size[0] = rows;
    if (shape.length > 1) {
      min[1] = band.first;
      size[1] = band.width;
    }
    source.read(min, size, scratch);
  }

  private void copy(MemorySegment scratch, long firstRow, long rows, Band band, long targetRow) {
    long fromStride = band.width * cellBytes;
    long toStride = resultColumns * cellBytes;
    band.wanted.forEach(
        (column, width, target) -> {
          long from = firstRow * fromStride + (column - band.first) * cellBytes;
          long to = targetRow * toStride + target * cellBytes;
          long bytes = width * cellBytes;
          if (bytes == fromStride && bytes == toStride) {
            MemorySegment.copy(scratch, from, result, to, rows * bytes);
            return;
          }
          for (long row = 0; row < rows; row++) {
            MemorySegment.copy(
                scratch, from + row * fromStride, result, to + row * toStride, bytes);
          }
        });
  }
}
