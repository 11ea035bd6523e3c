package org.ziggurat.format.tiff.write;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.PictureDecoder;
import org.ziggurat.codec.decode.TileHeader;
import org.ziggurat.codec.encode.FlatJpeg;
import org.ziggurat.codec.encode.FlatJpeg2000;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.util.Crc;

/**
 * Reads an image's full resolution for one thread, and appends each compressed tile to the output
 * as it goes. The voxels come from the very bytes that are stored, so the source is read once, and
 * a damaged tile is never copied.
 */
final class TileCopier implements Source.Reader {
  private final Source source;
  private final Level level;
  private final TileCopy copy;
  private final CodedTiles tiles;
  private final CodedTiles.Reader reader;
  private final ChunkFile file;
  private final JpegDecoder jpeg = new JpegDecoder();
  private final GrowingBuffer spare = new GrowingBuffer();

  /** Tiles of one value share their bytes. Not every reader takes a tile that has none. */
  private final Map<Long, ChunkFile.Entry> flatTiles = new HashMap<>();

  private @Nullable Coords planeOfTables;

  TileCopier(Source source, Pyramid pyramid, CodedTiles tiles, ChunkFile file, ReadMeter meter) {
    this.source = source;
    this.tiles = tiles;
    this.file = file;
    level = pyramid.levels().getFirst();
    copy = pyramid.copy().orElseThrow();
    reader = tiles.readers().apply(meter);
  }

  @Override
  public void read(Block into) {
    copy(into);
  }

  /** Fills a block, and returns the bytes that it stored. */
  long copy(Block into) {
    long bytes = 0;
    for (Coords index : into.box().cells(copy.tile()).positions()) {
      Box box = Box.cell(index, copy.tile()).intersect(source.info().bounds());
      boolean isWhole = box.contains(into.box()) && into.box().contains(box);
      Block tile =
          isWhole
              ? into
              : new Block(box, into.type(), spare.take(box.volume() * into.type().bytes()));
      Optional<MemorySegment> stream = decode(index, tile);
      if (!isWhole) {
        into.copyFrom(tile);
      }
      // Of the reads that share a tile, the one with its corner stores it.
      if (into.box().contains(Box.at(box.min(), Coords.ONES))) {
        bytes +=
            file.enter(level, tile, stream.map(this::append).orElseGet(() -> flatTileLike(tile)));
      }
    }
    return bytes;
  }

  /**
   * Stores one JPEG tile, decodes it at half its size, and returns the bytes stored. It leaves to
   * {@link #copy} a tile that is absent, damaged or unusual, and one that crosses the image's edge,
   * whose padding would be averaged in.
   */
  OptionalLong copyHalved(Box box, Block half) {
    if (!box.shape().equals(copy.tile()) || !JpegDecoder.canHalve()) {
      return OptionalLong.empty();
    }
    Coords index = box.min().floorDiv(copy.tile());
    MemorySegment stored = reader.read(index).orElse(null);
    if (stored == null) {
      return OptionalLong.empty();
    }
    try {
      TileHeader header = TileHeader.parse(copy.codec(), stored);
      if (!TileCopyChooser.fits(header, copy, tiles, source.info())) {
        return OptionalLong.empty();
      }
      jpegFor(index).decodeHalved(stored, tiles.ycbcr(), Canvas.of(half, half.box().shape()));
      return OptionalLong.of(file.enter(level, box, append(header.stream())));
    } catch (DecodeException _) {
      return OptionalLong.empty();
    }
  }

  /** Fills a tile, and returns the bytes to copy; nothing if it is one value, and has none. */
  private Optional<MemorySegment> decode(Coords index, Block tile) {
    MemorySegment stored = reader.read(index).orElse(null);
    if (stored == null) {
      fill(tile, tiles.background().orElseThrow(this::changed));
      return Optional.empty();
    }
    try {
      decoderFor(index).decode(stored, tiles.ycbcr(), Canvas.of(tile, copy.tile()));
      TileHeader header = TileHeader.parse(copy.codec(), stored);
      if (TileCopyChooser.fits(header, copy, tiles, source.info())) {
        return Optional.of(header.stream());
      }
    } catch (DecodeException _) {
      // The source's own reader names the damage, with its file, or takes a rarer kind of tile.
      try (Source.Reader own = source.newReader(new ReadMeter())) {
        own.read(tile);
      }
    }
    // Scanners code blank tiles in ways of their own.
    if (isFlat(tile)) {
      return Optional.empty();
    }
    throw new ZigguratException(
        ("The tile of %s at x %d, y %d is coded unlike the others, so that programs would misread"
                + " a copy; convert it anew with --compression gzip or jpeg.")
            .formatted(source.info().name(), tile.box().min().x(), tile.box().min().y()));
  }

  private PictureDecoder decoderFor(Coords index) throws DecodeException {
    return copy.codec() == CodedTiles.Codec.JPEG_2000 ? new Jpeg2000Decoder() : jpegFor(index);
  }

  private JpegDecoder jpegFor(Coords index) throws DecodeException {
    Coords plane = new Coords(index.t(), index.c(), index.z(), 0, 0);
    if (!plane.equals(planeOfTables)) {
      planeOfTables = null;
      jpeg.useTables(reader.sharedTables(index));
      planeOfTables = plane;
    }
    return jpeg;
  }

  private ChunkFile.Entry append(MemorySegment stream) {
    return new ChunkFile.Entry(file.append(stream), (int) stream.byteSize(), Crc.of(stream));
  }

  private ChunkFile.Entry flatTileLike(Block tile) {
    return flatTiles.computeIfAbsent(
        tile.type().getBits(tile.voxels(), 0),
        value -> append(MemorySegment.ofArray(encodeFlat(value.intValue(), tile.type()))));
  }

  private byte[] encodeFlat(int grey, VoxelType type) {
    int bits = Byte.SIZE * type.bytes();
    return switch (copy.codec()) {
      case JPEG -> FlatJpeg.of(grey, copy.tile(), copy.ycbcr(), copy.chromaStep());
      case JPEG_2000 -> FlatJpeg2000.of(grey, copy.tile(), bits, copy.ycbcr(), copy.chromaStep());
    };
  }

  private static void fill(Block tile, long bits) {
    tile.voxels().fill((byte) bits);
    tile.type().setBits(tile.voxels(), 0, bits);
    for (long i = isFlat(tile) ? tile.box().volume() : 1; i < tile.box().volume(); i++) {
      tile.type().setBits(tile.voxels(), i, bits);
    }
  }

  private static boolean isFlat(Block tile) {
    MemorySegment voxels = tile.voxels();
    long end = voxels.byteSize();
    int step = tile.type().bytes();
    return MemorySegment.mismatch(voxels, 0, end - step, voxels, step, end) < 0;
  }

  private ZigguratException changed() {
    return ZigguratException.damaged(source.info().name(), "it has changed since it was opened");
  }

  @Override
  public void close() {
    reader.close();
    jpeg.close();
    spare.close();
  }
}
