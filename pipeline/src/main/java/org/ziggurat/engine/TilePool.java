package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.planner.OpenTiles;
import org.ziggurat.planner.ReadPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.Tile;

/**
 * A fixed number of buffers for each level, allocated when first needed. They are ordinary pages,
 * since huge pages show no measurable gain. Only {@link #allocate} is thread-safe.
 */
final class TilePool implements AutoCloseable {
  private final Arena arena;
  private final ReadPlan readPlan;
  private final Counters counters;
  private final List<Deque<MemorySegment>> free = new ArrayList<>();
  private long bytesInUse;

  /** For each level, how many buffers have been ordered, and how many of those have been made. */
  private final int[] ordered;

  private final AtomicIntegerArray made;

  TilePool(ReadPlan readPlan, Counters counters) {
    arena = SpareBuffers.sharedArena(readPlan.stage().pyramid());
    this.readPlan = readPlan;
    this.counters = counters;
    readPlan.buffers().forEach(_ -> free.add(new ConcurrentLinkedDeque<>()));
    ordered = new int[free.size()];
    made = new AtomicIntegerArray(free.size());
  }

  /** Whether there is a buffer for each open tile. */
  boolean covers(OpenTiles openTiles) {
    for (int depth = 0; depth < free.size(); depth++) {
      if (openTiles.count(readPlan.stage().first() + depth) > made.get(depth)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Work that makes a buffer which the open tiles lack, if the plan allows another. A new buffer is
   * filled with zeros, which takes too long to be done under the lock that all workers need.
   */
  @Nullable Work order(OpenTiles openTiles) {
    for (int depth = 0; depth < free.size(); depth++) {
      int level = readPlan.stage().first() + depth;
      if (ordered[depth] < Math.min(openTiles.count(level), readPlan.buffers().get(depth))) {
        ordered[depth]++;
        return new Work.Allocate(this, level);
      }
    }
    return null;
  }

  /** Makes a buffer that was ordered. */
  void allocate(int level) {
    Stage stage = readPlan.stage();
    free.get(level - stage.first()).addFirst(arena.allocate(stage.tileBytes(level), 64));
    made.incrementAndGet(level - stage.first());
  }

  /** The buffer that was freed last, since that is the likeliest to be in the cache. */
  Block take(Tile tile) {
    Stage stage = readPlan.stage();
    MemorySegment buffer = free.get(tile.level() - stage.first()).removeLast();
    use(buffer.byteSize());
    return new Block(
        Box.cell(tile.index(), stage.tile(tile.level())), stage.pyramid().info().type(), buffer);
  }

  void giveBack(Tile tile, Block block) {
    free.get(tile.level() - readPlan.stage().first()).addLast(block.voxels());
    use(-block.voxels().byteSize());
  }

  private void use(long bytes) {
    bytesInUse += bytes;
    counters.useMemory(bytes);
  }

  @Override
  public void close() {
    use(-bytesInUse);
    arena.close();
  }
}
