package org.ziggurat.engine;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.ReducingReader;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.downsample.Reducer;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.Tile;

/** Does {@link Work} on one thread, with that thread's reader, writer and scratch buffer. */
final class Worker {
  private static final MemorySegment ZEROS = Arena.global().allocate(1 << 14, 64);

  private final PyramidBuilder builder;
  private final Stage stage;
  private final Pyramid pyramid;
  private final Source.Reader reader;
  private final Sink.Writer writer;
  private final @Nullable IntermediateLevel residues;
  private final MemorySegment scratch;
  private final Coords firstTile;
  private @Nullable Reducer reducer;

  /** {@code residues} is null in a pyramid's last stage. */
  Worker(
      PyramidBuilder builder,
      Stage stage,
      Source.Reader reader,
      Sink.Writer writer,
      @Nullable IntermediateLevel residues,
      MemorySegment scratch) {
    this.builder = builder;
    this.stage = stage;
    this.reader = reader;
    this.writer = writer;
    this.residues = residues;
    this.scratch = scratch;
    pyramid = stage.pyramid();

    firstTile = stage.tile(stage.first());
  }

  void run(Work work) {
    long start = System.nanoTime();
    if (work instanceof Work.Read read) {
      read(read);
      builder.counters().readingNanos.add(System.nanoTime() - start);
    } else if (work instanceof Work.Finish tile) {
      finish(tile);
      builder.counters().tileNanos.add(System.nanoTime() - start);
    } else if (work instanceof Work.Allocate buffer) {
      buffer.pool().allocate(buffer.level());
    }
  }

  /**
   * Reads straight into a tile if the box is one run of its memory, and otherwise copies tile by
   * tile. Going row by row across the tiles saves a little time, but costs the JIT as much.
   */
  private void read(Work.Read read) {
    if (reader instanceof ReducingReader) {
      return; // It reads each tile when that is finished, straight into the parent.
    }
    Box box = read.box();
    Box tiles = box.cells(firstTile);
    Block first = bufferOf(read.step(), tiles.min());
    if (isOneRun(box, first)) {
      reader.read(new Block(box, first.type(), first.voxels().asSlice(first.offsetOf(box.min()))));
      return;
    }
    Block block = new Block(box, first.type(), scratch);
    reader.read(block);
    for (Coords index : tiles.positions()) {
      bufferOf(read.step(), index).copyFrom(block);
    }
  }

  private Block bufferOf(Work.Step step, Coords tile) {
    Box tiles = step.box.cells(firstTile);
    return step.buffers.get((int) tiles.shape().indexOf(tile.minus(tiles.min())));
  }

  /** Whether a box lies in a block, with no other voxels between its first and its last. */
  private static boolean isOneRun(Box box, Block block) {
    return block.box().contains(box)
        && block.offsetOf(box.max().minus(Coords.ONES)) - block.offsetOf(box.min())
            == (box.volume() - 1) * block.type().bytes();
  }

  private void finish(Work.Finish work) {
    Tile tile = work.tile();
    if (tile.level() == 0 && reader instanceof ReducingReader reducing) {
      storeAndReduce(work, reducing);
      return;
    }
    Block voxels = work.voxels();
    clearPadding(voxels, tile.box());
    SlabScanner scanner = scannerOf(work);
    Coords shape = pyramid.levels().get(tile.level()).chunk();
    boolean isOneChunk = shape.equals(voxels.box().shape());
    if (isOneChunk) {
      write(work, tile.index(), voxels, scanner);
    }
    scanner.finish();
    if (work.parent() == null && residues != null) {
      residues.write(tile.index(), scratch);
    }
    if (!isOneChunk) {
      // These chunks use the scratch buffer, which held the residue until now.
      for (Coords index : tile.box().cells(shape).positions()) {
        Block chunk = new Block(Box.cell(index, shape), voxels.type(), scratch);
        chunk.copyFrom(voxels);
        write(work, index, chunk, new SlabScanner(chunk, Coords.ONES, _ -> {}));
      }
    }
  }

  private void storeAndReduce(Work.Finish work, ReducingReader reducing) {
    Box box = work.tile().box();
    long stored =
        reducing.storeAndReduce(box, work.voxels().voxels(), requireNonNull(coarseOf(work)));
    if (work.parent() == null && residues != null) {
      residues.write(work.tile().index(), scratch);
    }
    chunkDone(0, box, stored);
  }

  /** What a tile is reduced into; nothing in a pyramid's last level. */
  private @Nullable Block coarseOf(Work.Finish work) {
    return work.parent() == null && residues != null
        ? residues.piece(work.tile().index(), scratch)
        : work.parent();
  }

  /** A scanner that summarises a tile, and reduces it into its parent or its residue. */
  private SlabScanner scannerOf(Work.Finish work) {
    Tile tile = work.tile();
    Block coarse = coarseOf(work);
    Coords step = coarse == null ? Coords.ONES : pyramid.step(tile.level());
    return new SlabScanner(
        work.voxels(),
        step,
        slab -> {
          Box inImage = slab.box().intersect(tile.box());
          if (inImage.isEmpty()) {
            return;
          }
          if (tile.level() == 0) {
            work.task().summary.addVoxels(pyramid.info(), slab, inImage);
          }
          if (coarse != null) {
            reducer().reduce(slab, inImage, step, coarse);
          }
        });
  }

  /** Made when first needed, so that reading need not wait for its kernel to be compiled. */
  private Reducer reducer() {
    if (reducer == null) {
      reducer = Reducer.fastest(pyramid.info().type(), pyramid.method());
    }
    return reducer;
  }

  private void write(Work.Finish work, Coords index, Block chunk, SlabScanner scanner) {
    int level = work.tile().level();
    long stored;
    if (isBackground(chunk.voxels())) {
      stored = writer.writeBackground(level, chunk);
    } else {
      long number = stage.bounds(level).cells(chunk.box().shape()).shape().indexOf(index);
      stored = writer.write(level, chunk, scanner::advanceTo);
      work.task().summary.addChecksum(level, Checksum.ofChunk(number, scanner.finish()));
    }
    chunkDone(level, chunk.box().intersect(stage.bounds(level)), stored);
  }

  private void chunkDone(int level, Box inImage, long stored) {
    builder.counters().chunkDone(level, inImage.volume() * pyramid.info().type().bytes(), stored);
    builder.listener().chunkDone(pyramid, level, inImage);
  }

  /** Buffers are reused, so the part past the image's edge still holds another tile's voxels. */
  private static void clearPadding(Block block, Box inImage) {
    Box rest = block.box();
    for (Axis axis : Axis.ALL) {
      long edge = inImage.max().get(axis);
      if (edge < rest.max().get(axis)) {
        block.clear(rest.with(axis, edge, rest.max().get(axis)));
        rest = rest.with(axis, rest.min().get(axis), edge);
      }
    }
  }

  private static boolean isBackground(MemorySegment voxels) {
    for (long from = 0; from < voxels.byteSize(); from += ZEROS.byteSize()) {
      long length = Math.min(ZEROS.byteSize(), voxels.byteSize() - from);
      if (MemorySegment.mismatch(voxels, from, from + length, ZEROS, 0, length) >= 0) {
        return false;
      }
    }
    return true;
  }
}
