package org.ziggurat.format.mosaic;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.ziggurat.format.pieces.PieceCache;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/**
 * Reads tiles in cells of whole stored blocks, through a cache that the threads share. Tiles line
 * up with no grid, so each cell is wanted by several reads, and would else be decoded for each.
 */
public final class TileCells {
  private static final long CELL_BYTES = 256 << 10;
  private static final long CACHE_BYTES = 128 << 20;
  private static final int MOST_SLOTS = 256;

  /** As many as meet at a corner. */
  private static final int OPEN_TILES = 4;

  private final List<Source> tiles;
  private final PieceCache cache = new PieceCache();

  /** The number of each tile's first cell, among those of all tiles. */
  private final long[] firstCells;

  private final int slots;
  private final int openTiles;
  private final Layout layout;

  public TileCells(List<Source> tiles) {
    this.tiles = tiles;
    firstCells = new long[tiles.size() + 1];
    Coords largest = Coords.ONES;
    long cellBytes = 1;
    long stored = 0;
    long readerBytes = 0;
    boolean hasBands = false;
    for (int i = 0; i < tiles.size(); i++) {
      Source tile = tiles.get(i);
      Coords cell = cellOf(tile);
      Coords cells = tile.info().shape().ceilDiv(cell);
      firstCells[i + 1] = firstCells[i] + cells.volume();
      largest = largest.max(cell);
      cellBytes = Math.max(cellBytes, cell.volume() * tile.info().type().bytes());
      stored += tile.layout().storedBytes();
      readerBytes = Math.max(readerBytes, tile.layout().readerBytes());
      hasBands |= cells.y() * cells.x() > 1;
    }
    slots =
        (int)
            Math.min(firstCells[tiles.size()], Math.clamp(CACHE_BYTES / cellBytes, 1, MOST_SLOTS));
    openTiles = hasBands ? OPEN_TILES : 1;
    layout = Layout.of(largest, stored, openTiles * readerBytes + slots * cellBytes);
  }

  /** The largest cell, the size of all tiles as stored, and the memory of one {@link Loader}. */
  public Layout layout() {
    return layout;
  }

  public Loader newLoader(ReadMeter meter) {
    return new Loader(meter);
  }

  private static Coords cellOf(Source tile) {
    Coords shape = tile.info().shape();
    Coords cell = tile.layout().block();
    for (Axis axis : List.of(Axis.X, Axis.Y)) {
      long room = Math.max(1, CELL_BYTES / tile.info().type().bytes() / cell.volume());
      cell = cell.with(axis, cell.get(axis) * room).min(shape);
    }
    return cell;
  }

  /** Reads for one thread at a time. */
  public final class Loader implements AutoCloseable {
    private final ReadMeter meter;

    /** The least recently used first. */
    private final SequencedMap<Integer, Source.Reader> open = new LinkedHashMap<>(16, 0.75f, true);

    private boolean isClosed;

    private Loader(ReadMeter meter) {
      this.meter = meter;
      cache.resize(slots);
    }

    /** Gives each cell that touches a box of a tile. A cell is valid only during its call. */
    public void read(int number, Box box, Consumer<Block> onCell) {
      ImageInfo info = tiles.get(number).info();
      Coords size = cellOf(tiles.get(number));
      Coords grid = info.shape().ceilDiv(size);
      for (Coords index : box.cells(size).positions()) {
        Box cell = Box.cell(index, size).intersect(info.bounds());
        PieceCache.Entry entry =
            cache.hold(
                firstCells[number] + grid.indexOf(index),
                cell.volume() * info.type().bytes(),
                cell.volume());
        try {
          MemorySegment voxels =
              entry.samples(into -> readerOf(number).read(new Block(cell, info.type(), into)));
          onCell.accept(new Block(cell, info.type(), voxels));
        } finally {
          cache.release(entry, cell.intersect(box).volume());
        }
      }
    }

    private Source.Reader readerOf(int number) {
      if (!open.containsKey(number) && open.size() == openTiles) {
        open.pollFirstEntry().getValue().close();
      }
      return open.computeIfAbsent(number, _ -> tiles.get(number).newReader(meter));
    }

    @Override
    public void close() {
      if (!isClosed) {
        isClosed = true;
        cache.resize(-slots);
        open.values().forEach(Source.Reader::close);
      }
    }
  }
}
