package org.ziggurat.format.pieces;

import java.lang.foreign.MemorySegment;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;

/**
 * Reads the wanted part of a raw piece, whatever the order of its axes. A part is halved along its
 * slowest axis until it can be read straight into the block, or is small and has no long gaps.
 */
final class RawReader implements AutoCloseable {
  /** Samples that need rearranging are read in bands of this size, to stay in the CPU's cache. */
  static final long BAND_BYTES = 256 << 10;

  /** The same for a server, from which each read takes a round trip. */
  static final long REMOTE_BAND_BYTES = 4 << 20;

  private static final long SKIP_WORTH_A_READ = 16 << 10;
  private static final long SKIP_WORTH_A_REQUEST = 128 << 10;

  private final ReadMeter meter;
  private final GrowingBuffer band = new GrowingBuffer();

  RawReader(ReadMeter meter) {
    this.meter = meter;
  }

  /** Fills what the piece covers of a block. Its samples start at {@code position}. */
  void read(BinaryInput file, long position, Piece piece, Block into) {
    Block local = into.translate(Coords.ZEROS.minus(piece.place().min()));
    Box part = Box.of(piece.place().shape()).intersect(local.box());
    read(file, position, piece.samples(), part, local);
  }

  private void read(BinaryInput file, long position, SampleLayout layout, Box part, Block into) {
    long start = layout.start(part);
    long span = layout.span(part);
    if (isOneRun(layout, part, into)) {
      load(file, position + start, into.voxels().asSlice(into.offsetOf(part.min()), span));
      return;
    }
    Axis slowest = layout.slowest(part);
    long first = part.min().get(slowest);
    long end = part.max().get(slowest);
    long gap = layout.step(slowest, part) - layout.span(part.with(slowest, first, first + 1));
    boolean isRemote = file.hasHighLatency();
    long bandBytes = isRemote ? REMOTE_BAND_BYTES : BAND_BYTES;
    if (span <= bandBytes && gap < (isRemote ? SKIP_WORTH_A_REQUEST : SKIP_WORTH_A_READ)) {
      MemorySegment samples = band.take(bandBytes).asSlice(0, span);
      load(file, position + start, samples);
      SampleCopy.copy(layout, samples, start, part, into);
    } else {
      long middle = (first + end) / 2;
      read(file, position, layout, part.with(slowest, first, middle), into);
      read(file, position, layout, part.with(slowest, middle, end), into);
    }
  }

  /** Whether a part is the same run of bytes in the file as in the block. */
  private static boolean isOneRun(SampleLayout layout, Box part, Block into) {
    Coords size = part.shape();
    int width = into.type().bytes();
    return size.t() * size.c() * size.z() == 1
        && layout.sampleBytes() == width
        && layout.steps().x() == width
        && (size.y() == 1
            || (size.x() == into.box().shape().x() && layout.steps().y() == size.x() * width));
  }

  private void load(BinaryInput file, long position, MemorySegment into) {
    file.read(position, into);
    meter.add(0, into.byteSize());
  }

  @Override
  public void close() {
    band.close();
  }
}
