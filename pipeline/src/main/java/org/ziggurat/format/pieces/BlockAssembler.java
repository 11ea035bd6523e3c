package org.ziggurat.format.pieces;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** Fills blocks from the pieces that touch them, the earliest first. */
final class BlockAssembler implements Source.Reader {
  private final PieceIndex index;
  private final PieceCosts costs;
  private final PieceCache cache;
  private final List<Long> background;
  private final ReadMeter meter;
  private final PieceLoader loader;
  private final GrowingBuffer decoded = new GrowingBuffer();
  private boolean isClosed;

  BlockAssembler(
      PieceIndex index,
      PieceCosts costs,
      PieceCache cache,
      List<Long> background,
      ReadMeter meter) {
    this.index = index;
    this.costs = costs;
    this.cache = cache;
    this.background = background;
    this.meter = meter;
    loader = new PieceLoader(meter);
    cache.resize(costs.slots());
  }

  @Override
  public void read(Block into) {
    int[] numbers = index.touching(into.box());
    if (!covers(numbers, into.box())) {
      fill(into);
    }
    if (costs.slots() == 0) {
      for (int number : numbers) {
        read(index.get(number), into);
      }
      return;
    }
    for (int first = 0; first < numbers.length; first += costs.slots()) {
      int end = Math.min(numbers.length, first + costs.slots());
      readThroughCache(Arrays.copyOfRange(numbers, first, end), into);
    }
  }

  private void fill(Block into) {
    if (background.size() == 1) {
      into.fill(background.getFirst());
      return;
    }
    Coords shape = into.box().shape();
    Coords channel = Coords.zyx(shape.z(), shape.y(), shape.x());
    Coords counts = new Coords(shape.t(), shape.c(), 1, 1, 1);
    for (Coords start : Box.at(into.box().min(), counts).positions()) {
      new Block(Box.at(start, channel), into.type(), into.voxels().asSlice(into.offsetOf(start)))
          .fill(background.get((int) start.c() % background.size()));
    }
  }

  /** Where pieces may overlap, this does not try to tell. */
  private boolean covers(int[] numbers, Box box) {
    long covered = 0;
    for (int number : numbers) {
      covered += index.get(number).place().intersect(box).volume();
    }
    return covered == box.volume() && (index.isGrid() || numbers.length == 1);
  }

  private void read(Piece piece, Block into) {
    if (piece.encoding().isRaw()) {
      loader.readRaw(piece, into);
      meter.add(piece.place().intersect(into.box()).cells(costs.layout().block()).volume(), 0);
    } else if (isPlaneOf(piece, into)) {
      loader.decode(
          piece,
          into.voxels().asSlice(into.offsetOf(piece.place().min()), piece.samples().bytes()));
    } else {
      MemorySegment samples = decoded.take(piece.samples().bytes());
      loader.decode(piece, samples);
      SampleCopy.copy(piece, samples, into);
    }
  }

  /** Whether a piece decodes to just what a run of the block should hold. */
  private static boolean isPlaneOf(Piece piece, Block into) {
    SampleLayout samples = piece.samples();
    long rowBytes = into.box().shape().x() * into.type().bytes();
    return into.box().contains(piece.place())
        && samples.bytes() == piece.place().volume() * into.type().bytes()
        && samples.bytes() == piece.place().shape().y() * rowBytes
        && piece.place().shape().x() == into.box().shape().x()
        && samples.steps().x() == into.type().bytes()
        && samples.steps().y() == rowBytes;
  }

  private void readThroughCache(int[] numbers, Block into) {
    PieceCache.Entry[] held = new PieceCache.Entry[numbers.length];
    Piece[] pieces = Arrays.stream(numbers).mapToObj(index::get).toArray(Piece[]::new);
    try {
      for (int i = 0; i < numbers.length; i++) {
        if (!pieces[i].encoding().isRaw()) {
          held[i] = cache.hold(numbers[i], pieces[i].samples().bytes(), pieces[i].place().volume());
        }
      }
      // Neighbouring blocks share tiles. A thread waits for those only once it has done its own.
      for (int i = 0; i < numbers.length; i++) {
        Piece piece = pieces[i];
        if (held[i] != null) {
          held[i].decodeIfFree(samples -> loader.decode(piece, samples));
        }
      }
      for (int i = 0; i < numbers.length; i++) {
        Piece piece = pieces[i];
        if (held[i] == null) {
          read(piece, into);
        } else {
          SampleCopy.copy(piece, held[i].samples(samples -> loader.decode(piece, samples)), into);
        }
      }
    } finally {
      for (int i = 0; i < numbers.length; i++) {
        if (held[i] != null) {
          cache.release(held[i], pieces[i].place().intersect(into.box()).volume());
        }
      }
    }
  }

  @Override
  public void close() {
    if (!isClosed) {
      isClosed = true;
      cache.resize(-costs.slots());
      decoded.close();
      loader.close();
    }
  }
}
