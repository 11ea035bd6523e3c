package org.ziggurat.format.volume;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.gzip.GzipIndex;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoredBytes;

/**
 * A compressed stream that several threads read by position, and that is decoded once if they keep
 * roughly to its order.
 *
 * <p>It is decoded a page at a time, by whichever thread needs a later one. A page that was passed
 * on the way stays until its own thread has taken it, or its room is needed. A thread that is far
 * from every decoder starts another: from a restart point in gzip, and otherwise from the start.
 */
final class DecodedRun {
  private static final int PAGE_BYTES = 256 << 10;

  /** A decoder's own buffers, of which bzip2's are the largest. */
  private static final int DECODER_BYTES = 6 << 20;

  /** A checksum that lies further than this after the voxels is not looked for. */
  private static final int LONGEST_TAIL = 64 << 20;

  private static final class Page {
    final byte[] bytes;
    long untaken;

    Page(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  private static final class Decoder {
    final InputStream in;
    long nextPage;

    Decoder(InputStream in, long nextPage) {
      this.in = in;
      this.nextPage = nextPage;
    }
  }

  private final StoredRun run;
  private final VoxelType type;
  private final long end;
  private final int pagesPerReader;
  private final GzipIndex index;

  /** Fair, so that a thread takes its pages as fast as another decodes past them. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private final Map<Long, Page> pages = new LinkedHashMap<>(16, 0.75f, true);

  /** The one that has gone unused for longest comes first. */
  private final List<Decoder> decoders = new ArrayList<>();

  private @Nullable CountedBytes stored;
  private int readers;

  /**
   * A stream that holds so many of an array's bytes.
   *
   * @param cacheBytes what each reader adds to the room for pages
   * @param spacing the decoded bytes from one restart point to the next
   */
  DecodedRun(StoredRun run, VoxelType type, long bytes, long cacheBytes, long spacing) {
    this.run = run;
    this.type = type;
    end = run.skip() + bytes;
    pagesPerReader = (int) Math.ceilDiv(cacheBytes, PAGE_BYTES);
    index = new GzipIndex(spacing);
  }

  /** The most that one reader adds, without the restart points. */
  static long readerBytes(StoredRun run, long cacheBytes) {
    int decoder = run.encoding() == RunEncoding.BZIP2 ? DECODER_BYTES : PAGE_BYTES;
    return cacheBytes + PAGE_BYTES + decoder + run.bufferBytes();
  }

  /** The array's bytes, for one reader. All but the restart points is freed with the last. */
  StoredBytes open(ReadMeter meter) {
    lock.lock();
    try {
      CountedBytes file = stored != null ? stored : new CountedBytes(run.open(), meter);
      stored = file;
      readers++;
      return new Handle(file, meter);
    } finally {
      lock.unlock();
    }
  }

  private final class Handle implements StoredBytes {
    private final CountedBytes file;
    private final ReadMeter meter;

    Handle(CountedBytes file, ReadMeter meter) {
      this.file = file;
      this.meter = meter;
    }

    @Override
    public long size() {
      return end - run.skip();
    }

    @Override
    public void read(long offset, MemorySegment into) {
      for (long done = 0; done < into.byteSize(); ) {
        lock.lock();
        try {
          file.countOn(meter);
          done += copy(run.skip() + offset + done, into.asSlice(done), file);
        } catch (IOException e) {
          throw run.damaged(e);
        } finally {
          lock.unlock();
        }
      }
    }

    @Override
    public void close() {
      lock.lock();
      try {
        if (--readers == 0) {
          pages.clear();
          decoders.clear();
          stored = null;
          file.close();
        }
      } finally {
        lock.unlock();
      }
    }
  }

  /** Copies from one page, decoding at most one. Gives 0 if that was a page on the way. */
  private int copy(long position, MemorySegment into, StoredBytes file) throws IOException {
    long number = position / PAGE_BYTES;
    if (!pages.containsKey(number)) {
      decodeNextPage(takeDecoder(number, file));
    }
    Page page = pages.get(number);
    if (page == null) {
      return 0;
    }
    int from = (int) (position % PAGE_BYTES);
    int count = (int) Math.min(PAGE_BYTES - from, into.byteSize());
    MemorySegment.copy(page.bytes, from, into, ValueLayout.JAVA_BYTE, 0, count);
    page.untaken -= count;
    return count;
  }

  /** Takes the decoder that reaches a page soonest off the list, so that one that fails is gone. */
  private Decoder takeDecoder(long page, StoredBytes file) throws IOException {
    Decoder nearest = null;
    for (Decoder decoder : decoders) {
      if (decoder.nextPage <= page && (nearest == null || decoder.nextPage > nearest.nextPage)) {
        nearest = decoder;
      }
    }
    long start = index.startBefore(page * PAGE_BYTES);
    long firstPage = Math.ceilDiv(start, PAGE_BYTES);
    // The pages of a short gap are likely to be wanted by the other threads.
    if (nearest != null && firstPage - nearest.nextPage <= (long) (readers - 1) * pagesPerReader) {
      decoders.remove(nearest);
      return nearest;
    }
    while (decoders.size() >= readers) {
      decoders.removeFirst();
    }
    InputStream in = run.decode(file, index, start, type, run.bufferBytes());
    in.skipNBytes(firstPage * PAGE_BYTES - start);
    return new Decoder(in, firstPage);
  }

  private void decodeNextPage(Decoder decoder) throws IOException {
    long number = decoder.nextPage++;
    int length = (int) Math.min(PAGE_BYTES, end - number * PAGE_BYTES);
    Page page = freePage();
    if (decoder.in.readNBytes(page.bytes, 0, length) < length) {
      throw new EOFException();
    }
    if (decoder.nextPage * PAGE_BYTES < end) {
      decoders.add(decoder);
    } else {
      readTail(decoder.in);
    }
    page.untaken = length;
    pages.put(number, page);
  }

  /** Reads on to the stream's end, where its checksum is. */
  private void readTail(InputStream in) throws IOException {
    if (in.read() >= 0 && run.isExact()) {
      throw new ZigguratException(
          run.file()
              + " holds more voxels than its stated shape has; check the shape and the type.");
    }
    for (long left = LONGEST_TAIL; left > 0 && in.read() >= 0; ) {
      left -= 1 + in.skip(left);
    }
  }

  /** A new page, or else one that has been taken whole, or else the longest unused. */
  private Page freePage() {
    Page free = null;
    while (pages.size() >= readers * pagesPerReader) {
      long number = pages.keySet().iterator().next();
      for (Map.Entry<Long, Page> each : pages.entrySet()) {
        if (each.getValue().untaken <= 0) {
          number = each.getKey();
          break;
        }
      }
      free = pages.remove(number);
    }
    return free != null ? free : new Page(new byte[(int) Math.min(PAGE_BYTES, end)]);
  }
}
