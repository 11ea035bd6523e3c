package org.ziggurat.engine;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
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
 * A level on its way from one stage to the next: raw pieces in the scratch store, each followed by
 * its CRC-32C. Background is stored like anything else, so a lost piece is an error.
 */
final class IntermediateLevel implements Source {
  private static final ValueLayout.OfInt CRC =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  private final Store store;
  private final String folder;
  private final ImageInfo info;
  private final Layout layout;

  /** The residues that a stage hands on. */
  IntermediateLevel(Store store, int pyramid, Stage stage) {
    this.store = store;
    folder = "residues/" + pyramid + "-" + stage.end();
    info = stage.pyramid().info().withShape(stage.bounds(stage.end()).shape());
    layout = stage.residueLayout();
  }

  /** The piece at an index, laid over the start of a buffer. */
  Block piece(Coords index, MemorySegment buffer) {
    return new Block(Box.cell(index, layout.block()), info.type(), buffer);
  }

  /** Stores the piece that {@link #piece} laid over the buffer. */
  void write(Coords index, MemorySegment buffer) {
    MemorySegment voxels = piece(index, buffer).voxels();
    buffer.set(CRC, voxels.byteSize(), Crc.of(voxels));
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
  public Reader newReader(ReadMeter meter) {
    return new Reader() {
      @SuppressWarnings("MustBeClosedChecker") // Closed with the reader.
      private final Arena arena = Arena.ofShared();

      private final MemorySegment buffer = arena.allocate(layout.readerBytes(), 64);

      @Override
      public void read(Block into) {
        for (Coords index : into.box().cells(layout.block()).positions()) {
          store.get(key(index), buffer);
          Block piece = piece(index, buffer);
          if (buffer.get(CRC, piece.voxels().byteSize()) != Crc.of(piece.voxels())) {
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

      @Override
      public void close() {
        arena.close();
      }
    };
  }

  private String key(Coords index) {
    long number = info.shape().ceilDiv(layout.block()).indexOf(index);
    return folder + "/" + number / 1024 + "/" + number;
  }
}
