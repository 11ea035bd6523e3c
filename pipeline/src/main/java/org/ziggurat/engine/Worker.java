package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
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

/** One thread's tools, and what it does with each kind of {@link Work}. */
final class Worker {
  private static final MemorySegment ZEROS = Arena.global().allocate(1 << 14, 64);

  private final PyramidBuilder pass;
  private final Stage stage;
  private final Pyramid pyramid;
  private final Source.Reader reader;
  private final Sink.Writer writer;
  private final @Nullable IntermediateLevel residues;
  private final MemorySegment scratch;
  private final Coords firstTile;
  private @Nullable Reducer reducer;

  /** The residues are those that the stage hands on, if it does. */
  Worker(
      PyramidBuilder pass,
      Stage stage,
      Source.Reader reader,
      Sink.Writer writer,
      @Nullable IntermediateLevel residues,
      MemorySegment scratch) {
    this.pass = pass;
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
      pass.counters().readingNanos.add(System.nanoTime() - start);
    } else if (work instanceof Work.PassOn tile) {
      passOn(tile);
      pass.counters().tileNanos.add(System.nanoTime() - start);
    }
  }

  private void read(Work.Read read) {
    Block block = new Block(read.box(), pyramid.info().type(), scratch);
    reader.read(block);
    Box tiles = read.step().box.cells(firstTile);
    for (Coords index : read.box().cells(firstTile).positions()) {
      read.step()
          .buffers
          .get((int) tiles.shape().indexOf(index.minus(tiles.min())))
          .copyFrom(block);
    }
  }

  private void passOn(Work.PassOn work) {
    Tile tile = work.tile();
    Block voxels = work.voxels();
    clearPadding(voxels, tile.box());
    SlabScanner sweep = sweepOf(work);
    Coords shape = pyramid.levels().get(tile.level()).chunk();
    boolean isOneChunk = shape.equals(voxels.box().shape());
    if (isOneChunk) {
      write(work, tile.index(), voxels, sweep);
    }
    sweep.finish();
    if (work.parent() == null && residues != null) {
      residues.write(tile.index(), scratch);
    }
    if (!isOneChunk) {
      // Only now is the scratch buffer free of the residue.
      for (Coords index : tile.box().cells(shape).positions()) {
        Block chunk = new Block(Box.cell(index, shape), voxels.type(), scratch);
        chunk.copyFrom(voxels);
        write(work, index, chunk, new SlabScanner(chunk, Coords.ONES, _ -> {}));
      }
    }
  }

  /** A sweep that summarises a tile, and reduces it into its parent or its residue. */
  private SlabScanner sweepOf(Work.PassOn work) {
    Tile tile = work.tile();
    Block coarse =
        work.parent() == null && residues != null
            ? residues.piece(tile.index(), scratch)
            : work.parent();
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

  private void write(Work.PassOn work, Coords index, Block chunk, SlabScanner sweep) {
    int level = work.tile().level();
    long stored;
    if (isBackground(chunk.voxels())) {
      stored = writer.writeBackground(level, chunk);
    } else {
      long number = stage.bounds(level).cells(chunk.box().shape()).shape().indexOf(index);
      stored = writer.write(level, chunk, sweep::advanceTo);
      work.task().summary.addChecksum(level, Checksum.ofChunk(number, sweep.finish()));
    }
    Box inImage = chunk.box().intersect(stage.bounds(level));
    pass.counters().chunkDone(level, inImage.volume() * chunk.type().bytes(), stored);
    pass.listener().chunkDone(pyramid, level, inImage);
  }

  /** Buffers are reused, so what lies past the image's edge is another tile's voxels until now. */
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
