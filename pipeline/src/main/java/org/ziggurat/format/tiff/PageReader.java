package org.ziggurat.format.tiff;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;

/** Reads rectangles of pages, keeping the last file open. For one thread at a time. */
final class PageReader implements AutoCloseable {
  /** Rows that need converting are read in bands of this size, to stay in the CPU's cache. */
  private static final long BAND_BYTES = 256 << 10;

  /** Rows are read one by one if that skips at least this much of each. */
  private static final long SKIP_WORTH_A_READ = 16 << 10;

  /** The same for a server, from which each read takes a round trip. */
  private static final long SKIP_WORTH_A_REQUEST = 256 << 10;

  private static final long LONGEST_JPEG_TABLES = 64 << 10;

  private final ReadMeter meter;
  private final boolean isWhiteWhereEmpty;
  private final GrowingBuffer stored = GrowingBuffer.withHeadroom();
  private @Nullable AdjacentBlockReader adjacent;
  private final BlockDecoder decoder = new BlockDecoder();
  private @Nullable BinaryInput input;

  PageReader(ReadMeter meter, boolean isWhiteWhereEmpty) {
    this.isWhiteWhereEmpty = isWhiteWhereEmpty;
    this.meter = meter;
  }

  /** The most memory that reading this page takes. */
  static long workingBytes(Page page) {
    PageEncoding encoding = page.encoding();
    int rows = encoding.isRaw() ? bandRows(encoding) : encoding.blockHeight;
    long storedBytes =
        encoding.isRaw() ? encoding.bytesOf(rows) : requireNonNull(page.blocks()).largest();
    return GrowingBuffer.bound(storedBytes)
        + BlockDecoder.workingBytes(encoding, rows, storedBytes)
        + (page.blocks() == null ? 0 : LONGEST_JPEG_TABLES)
        + (page.blocks() != null && page.file().hasHighLatency() ? AdjacentBlockReader.BYTES : 0)
        + BinaryInput.WINDOW_BYTES;
  }

  private static int bandRows(PageEncoding encoding) {
    return Math.clamp(BAND_BYTES / encoding.rowBytes(), 1, encoding.height);
  }

  /**
   * Fills the part of a block that a page covers.
   *
   * @param place where the whole page, with all its samples, lies in the image
   */
  void read(Page page, Box place, Block into) {
    PageEncoding encoding = page.encoding();
    Box wanted = place.intersect(into.box());
    Page.Blocks blocks = page.blocks();
    BinaryInput file = open(page);
    BlockTable table =
        blocks == null
            ? null
            : new BlockTable(file, encoding, blocks.offsets(), blocks.byteCounts());
    int together = encoding.blockSamples();
    long first = (wanted.min().c() - place.min().c()) / together;
    long end = Math.ceilDiv(wanted.max().c() - place.min().c(), together);
    for (long layer = first; layer < end; layer++) {
      long channel = place.min().c() + layer;
      Request request =
          new Request(page, file, layer, place.with(Axis.C, channel, channel + together), into);
      if (encoding.isRaw()) {
        readRows(request, table);
      } else {
        readBlocks(request, requireNonNull(table));
      }
    }
  }

  /**
   * One layer of a page to read: a sample if they are planar, or else all of them.
   *
   * @param place where the whole layer lies in the image
   */
  private record Request(Page page, BinaryInput file, long layer, Box place, Block into) {
    PageEncoding encoding() {
      return page.encoding();
    }

    /** The first block after this one that is not wanted. */
    long endOfRun(long block) {
      PageEncoding encoding = encoding();
      Coords min = into.box().min();
      Coords max = into.box().max();
      long across = encoding.blocksAcross();
      long right = Math.ceilDiv(max.x(), encoding.blockWidth);
      return min.x() < encoding.blockWidth && right == across
          ? (layer * encoding.blocksDown() + Math.ceilDiv(max.y(), encoding.blockHeight)) * across
          : block - block % across + right;
    }

    /** The target block's memory for these rows, if they can be read straight into it. */
    @Nullable MemorySegment memoryFor(Box rows) {
      PageEncoding encoding = encoding();
      boolean alike =
          encoding.blockSamples() == 1
              && !encoding.isPacked()
              && into.box().shape().x() == encoding.blockWidth
              && rows.shape().x() == encoding.blockWidth;
      return alike && into.box().contains(rows)
          ? into.voxels().asSlice(into.offsetOf(rows.min()), rows.volume() * into.type().bytes())
          : null;
    }
  }

  /** Reads uncompressed rows, each run of adjacent strips at once. */
  private void readRows(Request request, @Nullable BlockTable table) {
    PageEncoding encoding = request.encoding();
    long rowBytes = encoding.rowBytes();
    long end = request.into.box().max().y();
    for (long y = request.into.box().min().y(); y < end; ) {
      long offset = request.page.start() + (request.layer * encoding.height + y) * rowBytes;
      long stop = end;
      if (table != null) {
        long strip = request.layer * encoding.blocksDown() + y / encoding.blockHeight;
        long start = table.offset(strip);
        offset = start == 0 ? 0 : start + y % encoding.blockHeight * rowBytes;
        stop = y - y % encoding.blockHeight + encoding.blockHeight;
        while (stop < end
            && start != 0
            && table.offset(++strip) == offset + (stop - y) * rowBytes) {
          stop += encoding.blockHeight;
        }
        stop = Math.min(stop, end);
      }
      Box rows = request.place.with(Axis.Y, y, stop);
      if (offset == 0) {
        fillEmpty(request.into, rows);
      } else {
        readRun(request, rows, offset);
      }
      y = stop;
    }
  }

  private void readRun(Request request, Box rows, long offset) {
    PageEncoding encoding = request.encoding();
    long rowBytes = encoding.rowBytes();
    MemorySegment direct = request.memoryFor(rows);
    if (direct != null) {
      load(request, offset, direct, rows.shape().y());
      decoder.toVoxels(encoding, direct, (int) rows.shape().y());
      return;
    }
    Box wanted = request.into.box();
    long pixelBytes = (long) encoding.blockSamples() * encoding.bits / 8;
    long partBytes = wanted.shape().x() * pixelBytes;
    long worthSkipping = request.file.hasHighLatency() ? SKIP_WORTH_A_REQUEST : SKIP_WORTH_A_READ;
    boolean narrow = !encoding.isPacked() && rowBytes - partBytes >= worthSkipping;
    Box columns = narrow ? rows.with(Axis.X, wanted.min().x(), wanted.max().x()) : rows;
    int step = narrow ? 1 : bandRows(encoding);
    for (long y = rows.min().y(); y < rows.max().y(); y += step) {
      int count = (int) Math.min(step, rows.max().y() - y);
      MemorySegment bytes = stored.take(narrow ? partBytes : count * rowBytes);
      long skip = (y - rows.min().y()) * rowBytes + columns.min().x() * pixelBytes;
      load(request, offset + skip, bytes, count);
      MemorySegment voxels = decoder.toVoxels(encoding, bytes, count);
      new DecodedRegion(columns.with(Axis.Y, y, y + count), voxels, columns.shape().x(), true)
          .copyTo(request.into);
    }
  }

  private void readBlocks(Request request, BlockTable table) {
    PageEncoding encoding = request.encoding();
    Box wanted = request.into.box();
    long width = encoding.blockWidth;
    long height = encoding.blockHeight;
    long block = 0;
    try {
      if (encoding.codec == TiffCompression.JPEG) {
        decoder.jpeg().useTables(jpegTables(request.page, request.file));
      }
      for (long row = wanted.min().y() / height; row * height < wanted.max().y(); row++) {
        Box band = request.place.with(Axis.Y, row * height, row * height + encoding.rowsIn(row));
        for (long column = wanted.min().x() / width; column * width < wanted.max().x(); column++) {
          block = (request.layer * encoding.blocksDown() + row) * encoding.blocksAcross() + column;
          long right = Math.min((column + 1) * width, encoding.width);
          readBlock(request, table, block, band.with(Axis.X, column * width, right));
        }
      }
    } catch (DecodeException e) {
      Coords plane = request.place.min();
      String what =
          String.format(
              Locale.ROOT,
              "%s %d of the plane at t %d, c %d, z %d cannot be decoded, as %s",
              encoding.blockName(),
              block,
              plane.t(),
              plane.c(),
              plane.z(),
              e.getMessage());
      throw ZigguratException.damaged(request.page.file(), what, e);
    }
  }

  private void readBlock(Request request, BlockTable table, long block, Box box)
      throws DecodeException {
    PageEncoding encoding = request.encoding();
    long offset = table.offset(block);
    if (offset == 0) {
      fillEmpty(request.into, box);
      return;
    }
    long length = table.length(block);
    if (length < 0 || length > requireNonNull(request.page.blocks()).largest()) {
      throw new DecodeException("the file has changed since it was opened");
    }
    MemorySegment bytes = stored.take(length);
    if (request.file.hasHighLatency()) {
      adjacent = adjacent == null ? new AdjacentBlockReader() : adjacent;
      adjacent.read(request.file, table, block, request.endOfRun(block), bytes);
      loaded(request, bytes, 1);
    } else {
      load(request, offset, bytes, 1);
    }
    if (encoding.codec.isPicture()) {
      MemorySegment planes = decoder.decodePicture(encoding, bytes, box.shape());
      new DecodedRegion(box, planes, box.shape().x(), false).copyTo(request.into);
      return;
    }
    int rows = (int) box.shape().y();
    boolean expandsToWhole = encoding.codec != TiffCompression.NONE && rows == encoding.blockHeight;
    MemorySegment direct = expandsToWhole ? request.memoryFor(box) : null;
    MemorySegment voxels =
        decoder.toVoxels(encoding, decoder.expand(encoding, bytes, rows, direct), rows);
    if (direct == null) {
      new DecodedRegion(box, voxels, encoding.blockWidth, true).copyTo(request.into);
    }
  }

  private void fillEmpty(Block into, Box region) {
    if (isWhiteWhereEmpty) {
      BlockEdits.whiten(into, region);
    } else {
      into.clear(region);
    }
  }

  private static byte[] jpegTables(Page page, BinaryInput file) {
    TagValues tables = requireNonNull(page.blocks()).jpegTables();
    return tables == null
        ? new byte[0]
        : file.bytes(tables.position(), (int) Math.min(tables.count(), LONGEST_JPEG_TABLES))
            .array();
  }

  private void load(Request request, long offset, MemorySegment into, long blocks) {
    request.file.read(offset, into);
    loaded(request, into, blocks);
  }

  private void loaded(Request request, MemorySegment into, long blocks) {
    meter.add(blocks, into.byteSize());
    if (request.encoding().reversedBits) {
      SampleUnpacker.reverseBits(into);
    }
  }

  private BinaryInput open(Page page) {
    if (input == null || !input.path().equals(page.file())) {
      if (input != null) {
        input.close();
      }
      input = null; // In case the next file does not open.
      input = new BinaryInput(page.file(), page.encoding().order);
    }
    return input;
  }

  @Override
  public void close() {
    stored.close();
    if (adjacent != null) {
      adjacent.close();
    }
    decoder.close();
    if (input != null) {
      input.close();
    }
  }
}
