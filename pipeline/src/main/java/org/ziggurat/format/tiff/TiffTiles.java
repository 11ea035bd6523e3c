package org.ziggurat.format.tiff;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;

/** Reads the JPEG or JPEG 2000 tiles of an image's pages without decoding them. */
final class TiffTiles implements CodedTiles.Reader {
  private static final long LONGEST_TABLES = 64 << 10;

  private final PageStack stack;
  private final ReadMeter meter;
  private final GrowingBuffer stored = GrowingBuffer.withHeadroom();
  private @Nullable OpenPage open;

  private record OpenPage(Page page, BinaryInput file, BlockTable table) {}

  private TiffTiles(PageStack stack, ReadMeter meter) {
    this.stack = stack;
    this.meter = meter;
  }

  /** Nothing unless every page has the same kind of tiles, which hold its voxels as they are. */
  static Optional<CodedTiles> of(PageStack stack) {
    PageEncoding first = stack.first().encoding();
    boolean isJpeg = first.codec == TiffCompression.JPEG;
    boolean isWhite = stack.reading() == PageStack.Reading.WHITE_WHERE_EMPTY;
    if ((!isJpeg && first.codec != TiffCompression.JPEG_2000)
        || (!isWhite && stack.reading() != PageStack.Reading.AS_STORED)
        || (isWhite && stack.missingPlanes() > 0) // A missing plane is black.
        || !stack.pages().stream().allMatch(page -> hasTilesLike(page.encoding(), first))) {
      return Optional.empty();
    }
    long white = -1L >>> (Long.SIZE - Byte.SIZE * stack.type().bytes());
    boolean isComplete = stack.emptyBlocks() == 0 && stack.missingPlanes() == 0;
    return Optional.of(
        new CodedTiles(
            isJpeg ? CodedTiles.Codec.JPEG : CodedTiles.Codec.JPEG_2000,
            new Coords(1, first.samples, 1, first.blockHeight, first.blockWidth),
            first.ycbcr,
            isComplete ? OptionalLong.empty() : OptionalLong.of(isWhite ? white : 0),
            meter -> new TiffTiles(stack, meter)));
  }

  private static boolean hasTilesLike(PageEncoding page, PageEncoding first) {
    return page.tiled
        && !page.planar
        && page.codec == first.codec
        && page.blockWidth == first.blockWidth
        && page.blockHeight == first.blockHeight
        && page.ycbcr == first.ycbcr;
  }

  @Override
  public Optional<MemorySegment> read(Coords index) {
    OpenPage at = pageOf(index);
    if (at == null) {
      return Optional.empty();
    }
    long block = index.y() * at.page.encoding().blocksAcross() + index.x();
    long offset = at.table.offset(block);
    if (offset == 0) {
      return Optional.empty();
    }
    long length = at.table.length(block);
    if (length < 0 || length > requireNonNull(at.page.blocks()).largest()) {
      throw at.file.damaged("it has changed since it was opened");
    }
    MemorySegment bytes = stored.take(length);
    at.file.read(offset, bytes);
    meter.add(1, length);
    return Optional.of(bytes);
  }

  @Override
  public byte[] sharedTables(Coords index) {
    OpenPage at = pageOf(index);
    TagValues tables = at == null ? null : requireNonNull(at.page.blocks()).jpegTables();
    return at == null || tables == null
        ? new byte[0]
        : at.file.bytes(tables.position(), (int) Math.min(tables.count(), LONGEST_TABLES)).array();
  }

  /** Null for a plane that was never acquired. */
  private @Nullable OpenPage pageOf(Coords index) {
    Page page = stack.page(stack.grid().indexOf(new Coords(index.t(), index.c(), index.z(), 0, 0)));
    if (page == null) {
      return null;
    }
    if (open == null || open.page.ifd() != page.ifd() || !open.page.file().equals(page.file())) {
      closeFile();
      Page.Blocks blocks = requireNonNull(page.blocks());
      BinaryInput file = new BinaryInput(page.file(), page.encoding().order);
      BlockTable table =
          new BlockTable(file, page.encoding(), blocks.offsets(), blocks.byteCounts());
      open = new OpenPage(page, file, table);
    }
    return open;
  }

  private void closeFile() {
    if (open != null) {
      open.file.close();
      open = null;
    }
  }

  @Override
  public void close() {
    stored.close();
    closeFile();
  }
}
