package org.ziggurat.format.tiff;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.kit.BinaryInput;

/** Fetches the wanted strips or tiles that lie side by side in a remote file with one request. */
final class AdjacentBlockReader implements AutoCloseable {
  static final long BYTES = 2 << 20;

  /** The largest gap between adjacent blocks. Writers pad blocks, or put a length before each. */
  private static final long LONGEST_GAP = 64;

  @SuppressWarnings("MustBeClosedChecker") // Closed with the run.
  private final Arena arena = Arena.ofShared();

  private final MemorySegment buffer = arena.allocate(BYTES, 64);
  private @Nullable BinaryInput held;
  private long start;
  private long length;

  /** Fills a buffer with a block, given that those before {@code end} will be wanted next. */
  void read(BinaryInput file, BlockTable table, long block, long end, MemorySegment into) {
    long offset = table.offset(block);
    if (into.byteSize() > BYTES) {
      file.read(offset, into);
      return;
    }
    if (held != file || offset < start || offset + into.byteSize() > start + length) {
      held = null;
      start = offset;
      length = into.byteSize();
      for (long next = block + 1; next < end; next++) {
        long gap = table.offset(next) - start - length;
        long added = table.length(next);
        if (gap < 0 || gap > LONGEST_GAP || added < 0 || added > BYTES - length - gap) {
          break;
        }
        length += gap + added;
      }
      file.read(start, buffer.asSlice(0, length));
      held = file;
    }
    into.copyFrom(buffer.asSlice(offset - start, into.byteSize()));
  }

  @Override
  public void close() {
    arena.close();
  }
}
