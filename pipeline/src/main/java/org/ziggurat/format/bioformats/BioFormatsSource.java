package org.ziggurat.format.bioformats;

import java.util.List;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/**
 * One resolution of one series. Bio-Formats does not report the bytes that it reads, so each block
 * counts as an equal share of {@code storedBytes}.
 */
record BioFormatsSource(
    ImageInfo info,
    SeriesLayout seriesLayout,
    long storedBytes,
    ReaderPool pool,
    List<Source> reductions)
    implements Source {

  /** An estimate of a reader's tables and stream buffers. */
  private static final long READER_BYTES = 8 << 20;

  @Override
  public Layout layout() {
    // The array that is read into, and the copy that a second read is compared with.
    long arrays = 2 * seriesLayout.request().volume() * seriesLayout.type().bytes();
    return Layout.of(
        seriesLayout.block(), storedBytes, READER_BYTES + arrays + seriesLayout.decoderBytes());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    long heapBytes = layout().readerBytes();
    return into -> pool.withReader(heapBytes, thread -> read(thread, into, meter));
  }

  private void read(ReaderThread thread, Block into, ReadMeter meter) {
    Coords block = seriesLayout.block();
    Coords step = seriesLayout.request().floorDiv(block);
    Box wanted = into.box().cells(block);
    long bytesPerBlock = storedBytes / info.bounds().cells(block).volume();
    for (Coords index : Box.of(wanted.shape().ceilDiv(step)).positions()) {
      Box blocks = Box.cell(index, step).translate(wanted.min()).intersect(wanted);
      Box box = new Box(blocks.min().times(block), blocks.max().times(block).min(info.shape()));
      SampleCopier.copy(
          thread.call(planes -> planes.read(seriesLayout, box)), box, seriesLayout, into);
      meter.add(blocks.volume(), blocks.volume() * bytesPerBlock);
    }
  }
}
