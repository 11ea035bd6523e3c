package org.ziggurat.engine;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.planner.OpenTiles;
import org.ziggurat.planner.ReadPlan;
import org.ziggurat.planner.Stage;
import org.ziggurat.planner.Tile;

/**
 * A fixed number of buffers for each level, allocated when first needed. They are ordinary pages,
 * since huge pages show no measurable gain. Not thread-safe.
 */
final class TilePool implements AutoCloseable {
  @SuppressWarnings("MustBeClosedChecker") // Closed with the pool.
  private final Arena arena = Arena.ofShared();

  private final ReadPlan readPlan;
  private final Counters counters;
  private final List<Deque<MemorySegment>> free = new ArrayList<>();
  private long bytesInUse;

  TilePool(ReadPlan readPlan, Counters counters) {
    this.readPlan = readPlan;
    this.counters = counters;
    readPlan.buffers().forEach(_ -> free.add(new ArrayDeque<>()));
  }

  /** Whether there is a buffer for each open tile. */
  boolean covers(OpenTiles openTiles) {
    for (int depth = 0; depth < free.size(); depth++) {
      if (openTiles.count(readPlan.stage().first() + depth) > readPlan.buffers().get(depth)) {
        return false;
      }
    }
    return true;
  }

  /** The buffer that was freed last, since that is the likeliest to be in the cache. */
  Block take(Tile tile) {
    Stage stage = readPlan.stage();
    MemorySegment buffer = free.get(tile.level() - stage.first()).pollLast();
    if (buffer == null) {
      buffer = arena.allocate(stage.tileBytes(tile.level()), 64);
    }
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
