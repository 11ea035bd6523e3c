package org.ziggurat.engine;

import static org.ziggurat.util.simd.LittleEndian.INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.planner.Stage;
import org.ziggurat.storage.Store;
import org.ziggurat.util.Crc;

/**
 * The level that one stage leaves for the next, made of its tasks' residues: raw pieces in the
 * scratch store, each followed by its CRC-32C. Pieces of zeros are stored too, so a missing piece
 * is an error.
 */
final class IntermediateLevel implements Source {

  private final Store store;
  private final String folder;
  private final ImageInfo info;
  private final Layout layout;

  /** The level after a stage's coarsest. */
  IntermediateLevel(Store store, int pyramid, Stage stage) {
    this.store = store;
    folder = "residues/" + pyramid + "-" + stage.end();
    info = stage.pyramid().info().withShape(stage.bounds(stage.end()).shape());
    layout = stage.residueLayout();
  }

  /** The piece at an index, backed by the start of a buffer. */
  Block piece(Coords index, MemorySegment buffer) {
    return new Block(Box.cell(index, layout.block()), info.type(), buffer);
  }

  /** Stores the piece that {@link #piece} gave for this index and buffer. */
  void write(Coords index, MemorySegment buffer) {
    MemorySegment voxels = piece(index, buffer).voxels();
    buffer.set(INT, voxels.byteSize(), Crc.of(voxels));
    store.put(key(index), buffer.asSlice(0, layout.readerBytes()));
  }

  void delete() {
    store.delete(folder);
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
  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with the reader.
  public Reader newReader(ReadMeter meter) {
    Arena arena = Arena.ofShared();
    MemorySegment buffer = arena.allocate(layout.readerBytes(), 64);
    return Reader.of(into -> read(into, buffer, meter), arena::close);
  }

  private void read(Block into, MemorySegment buffer, ReadMeter meter) {
    for (Coords index : into.box().cells(layout.block()).positions()) {
      store.get(key(index), buffer);
      Block piece = piece(index, buffer);
      if (buffer.get(INT, piece.voxels().byteSize()) != Crc.of(piece.voxels())) {
        throw new ZigguratException(
            "The temporary file "
                + key(index)
                + " of "
                + info.name()
                + " is damaged; start again with --overwrite.");
      }
      meter.add(1, buffer.byteSize());
      into.copyFrom(piece);
    }
  }

  private String key(Coords index) {
    long number = info.shape().ceilDiv(layout.block()).indexOf(index);
    return folder + "/" + number / 1024 + "/" + number;
  }
}
