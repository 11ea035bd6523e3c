package org.ziggurat.format.fluoview;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.volume.InnerFile;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** Bytes that lie scattered in a file, as a stream of a compound file does. */
final class FileRuns {
  private final StoragePath file;

  /** Where each unbroken run starts, among these bytes and in the file. */
  private final long[] starts;

  private final long[] offsets;
  private final long size;

  private FileRuns(StoragePath file, long[] starts, long[] offsets, long size) {
    this.file = file;
    this.starts = starts;
    this.offsets = offsets;
    this.size = size;
  }

  /** The first {@code size} bytes of the sectors at some offsets. */
  static FileRuns of(StoragePath file, long[] sectors, int sectorBytes, long size) {
    int[] breaks =
        IntStream.range(0, sectors.length)
            .filter(i -> i == 0 || sectors[i] != sectors[i - 1] + sectorBytes)
            .toArray();
    return new FileRuns(
        file,
        Arrays.stream(breaks).mapToLong(i -> (long) i * sectorBytes).toArray(),
        Arrays.stream(breaks).mapToLong(i -> sectors[i]).toArray(),
        size);
  }

  StoragePath named(String name) {
    return new InnerFile(file, name, this::open);
  }

  private StoredBytes open() {
    StoredBytes whole;
    try {
      whole = file.open();
    } catch (IOException e) {
      throw ZigguratException.unreadable(file, e);
    }
    return new StoredBytes() {
      @Override
      public long size() {
        return size;
      }

      @Override
      public void read(long offset, MemorySegment into) {
        Objects.checkFromIndexSize(offset, into.byteSize(), size);
        int found = Arrays.binarySearch(starts, offset);
        long done = 0;
        for (int run = found >= 0 ? found : -found - 2; done < into.byteSize(); run++) {
          long end = run + 1 < starts.length ? starts[run + 1] : size;
          long length = Math.min(into.byteSize() - done, end - offset - done);
          whole.read(offsets[run] + offset + done - starts[run], into.asSlice(done, length));
          done += length;
        }
      }

      @Override
      public void close() {
        whole.close();
      }
    };
  }
}
