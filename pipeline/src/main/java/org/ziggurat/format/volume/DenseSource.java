package org.ziggurat.format.volume;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.gzip.GzipIndex;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** An image that is one array, in one run of bytes or in equal shares of several. */
public final class DenseSource implements Source {
  private static final long MOST_RESTART_POINTS = 512;
  private static final long LEAST_SPACING = 1 << 20;

  /** The engine's reads are of one slab, or of about half this if slabs are smaller. */
  private static final long LEAST_CACHE_BYTES = 2 << 20;

  private static final long MOST_CACHE_BYTES = 16 << 20;

  private final ImageInfo info;
  private final DenseArray array;
  private final List<StoredRun> runs;
  private final long runBytes;

  /** One for each run, or none if they are raw. */
  private final List<DecodedRun> streams = new ArrayList<>();

  private final Layout layout;

  public DenseSource(ImageInfo info, DenseArray array, StoredRun run) {
    this(info, array, List.of(run));
  }

  /**
   * An image of runs that all have one encoding.
   *
   * @throws ZigguratException if a file is too short
   */
  public DenseSource(ImageInfo info, DenseArray array, List<StoredRun> runs) {
    this.info = info;
    this.array = array;
    this.runs = List.copyOf(runs);
    runBytes = array.bytes() / runs.size();
    long storedBytes = runs.stream().mapToLong(run -> run.requireRoomFor(runBytes)).sum();
    Layout raw = stored(new ReadMeter()).layout();
    StoredRun first = runs.getFirst();
    if (first.encoding() == RunEncoding.RAW) {
      layout =
          Layout.of(
              raw.block().with(Axis.X, info.shape().x()), raw.storedBytes(), raw.readerBytes());
      return;
    }
    long slabBytes = array.slab().volume() * array.layout().sampleBytes();
    long cacheBytes = Math.min(slabBytes + LEAST_CACHE_BYTES, MOST_CACHE_BYTES);
    long spacing = Math.max(LEAST_SPACING, array.bytes() / MOST_RESTART_POINTS);
    for (StoredRun run : runs) {
      streams.add(new DecodedRun(run, info.type(), runBytes, cacheBytes, spacing));
    }
    long indexBytes = array.bytes() / spacing * GzipIndex.POINT_BYTES;
    layout =
        new Layout(
            array.slab(),
            Coords.ZEROS,
            storedBytes,
            raw.readerBytes() + DecodedRun.readerBytes(first, cacheBytes) + indexBytes,
            true);
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    StoredSample sample = array.sample();
    Reader units = stored(meter).newReader(new ReadMeter());
    return Reader.of(
        into -> {
          units.read(new Block(sample.storedBox(into.box()), sample.storedType(), into.voxels()));
          sample.unpack(into);
          meter.add(into.box().cells(layout.block()).volume(), 0);
        },
        units::close);
  }

  /** The array's units as they are stored, in a file that is all the runs, decoded and joined. */
  private Source stored(ReadMeter meter) {
    Box units = array.sample().storedBox(info.bounds());
    StoragePath joined = new InnerFile(runs.getFirst().file(), "", () -> new JoinedRuns(meter));
    return new PieceSource(
        ImageInfo.of(info.name(), units.shape(), array.sample().storedType()),
        List.of(new Piece(units, array.layout(), joined, 0, array.bytes(), PieceEncoding.RAW)));
  }

  /** Keeps one run open at a time. */
  private final class JoinedRuns implements StoredBytes {
    private final ReadMeter meter;
    private @Nullable StoredBytes open;
    private int openNumber;

    JoinedRuns(ReadMeter meter) {
      this.meter = meter;
    }

    @Override
    public long size() {
      return array.bytes();
    }

    @Override
    public void read(long offset, MemorySegment into) {
      for (long done = 0; done < into.byteSize(); ) {
        int number = (int) ((offset + done) / runBytes);
        long within = (offset + done) % runBytes;
        long length = Math.min(into.byteSize() - done, runBytes - within);
        StoredRun run = runs.get(number);
        long start = streams.isEmpty() ? run.start() + run.skip() : 0;
        open(number).read(start + within, into.asSlice(done, length));
        done += length;
      }
    }

    private StoredBytes open(int number) {
      if (open == null || number != openNumber) {
        close();
        open =
            streams.isEmpty()
                ? new CountedBytes(runs.get(number).open(), meter)
                : streams.get(number).open(meter);
        openNumber = number;
      }
      return open;
    }

    @Override
    public void close() {
      StoredBytes last = open;
      open = null;
      if (last != null) {
        last.close();
      }
    }
  }
}
