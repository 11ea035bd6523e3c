package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Iterator;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.planner.Spill;
import org.ziggurat.storage.Store;
import org.ziggurat.util.Crc;

/**
 * The decoded voxels of one window of a {@link Spill}, in the scratch store. It is never synced or
 * journalled: a resumed run decodes again what its remaining tasks need.
 *
 * <p>Each tile has a slot. A slot holds the parts into which the grid of reads cuts the tile, with
 * x fastest, each dense and followed by a CRC-32C of its voxels and its place. So a read costs one
 * write for each tile that it touches, a tile costs one read, and a lost part is an error.
 */
final class SpillFile implements Source, AutoCloseable {
  private static final String KEY = "spill";

  private final Spill spill;
  private final Store store;
  private final Store.Editor file;
  private final Box tiles;
  private final Coords tileShape;

  SpillFile(Spill spill, Box window, Store store) {
    this.spill = spill;
    this.store = store;
    tileShape = spill.stage().tile(0);
    tiles = window.cells(tileShape);
    store.delete(KEY);
    file = store.edit(KEY);
  }

  /** Stores one of the window's reads, using a buffer of {@link Spill#slotBytes}. */
  void write(Block read, MemorySegment buffer) {
    for (Coords index : read.box().cells(tileShape).positions()) {
      Box tile = tile(index);
      Block part = new Block(tile.intersect(read.box()), read.type(), buffer);
      part.copyFrom(read);
      long bytes = part.voxels().byteSize();
      buffer.set(ValueLayout.JAVA_INT_UNALIGNED, bytes, crc(part));
      file.write(slot(index) + offset(tile, part.box()), buffer.asSlice(0, bytes + Integer.BYTES));
    }
  }

  /** The size of a tile's parts that come before this one. */
  private long offset(Box tile, Box part) {
    long voxels = 0;
    Box rest = tile;
    for (Axis axis : Axis.ALL) {
      voxels += rest.with(axis, tile.min().get(axis), part.min().get(axis)).volume();
      rest = rest.with(axis, part.min().get(axis), part.max().get(axis));
    }
    Box parts = tile.translate(Coords.ZEROS.minus(spill.origin())).cells(spill.read());
    Coords index = part.min().minus(spill.origin()).floorDiv(spill.read()).minus(parts.min());
    return voxels * info().type().bytes() + parts.shape().indexOf(index) * Integer.BYTES;
  }

  private Box tile(Coords index) {
    return Box.cell(index, tileShape).intersect(info().bounds());
  }

  private long slot(Coords index) {
    return tiles.shape().indexOf(index.minus(tiles.min())) * spill.slotBytes();
  }

  private static int crc(Block part) {
    return Crc.of(part.voxels()) ^ part.box().min().hashCode();
  }

  @Override
  public ImageInfo info() {
    return spill.stage().pyramid().info();
  }

  @Override
  public Layout layout() {
    return Layout.of(tileShape, spill.bytes(), spill.slotBytes());
  }

  /** Adds nothing to the meter, which counts only reads of the input. */
  @Override
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with the reader.
  public Reader newReader(ReadMeter meter) {
    Arena arena = Arena.ofShared();
    MemorySegment buffer = arena.allocate(spill.slotBytes(), 64);
    return Reader.of(into -> read(into, buffer), arena::close);
  }

  private void read(Block into, MemorySegment buffer) {
    for (Coords index : into.box().cells(tileShape).positions()) {
      file.read(slot(index), buffer);
      copyParts(tile(index), buffer, into);
    }
  }

  private void copyParts(Box tile, MemorySegment slot, Block into) {
    long offset = 0;
    for (Iterator<Box> parts = spill.reads(tile); parts.hasNext(); offset += Integer.BYTES) {
      Block part = new Block(parts.next(), into.type(), slot.asSlice(offset));
      offset += part.voxels().byteSize();
      if (slot.get(ValueLayout.JAVA_INT_UNALIGNED, offset) != crc(part)) {
        throw new ZigguratException(
            "The temporary copy of "
                + info().name()
                + " changed on disk; check the disk, and try again.");
      }
      into.copyFrom(part);
    }
  }

  @Override
  public void close() {
    file.close();
    store.delete(KEY);
  }
}
