package org.ziggurat.convert.measure;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.kernel.measure.ChunkShapes;
import org.ziggurat.kernel.measure.IntensityScanner;
import org.ziggurat.kernel.measure.MaskScanner;
import org.ziggurat.kernel.measure.Moments;
import org.ziggurat.kernel.measure.ObjectRuns;
import org.ziggurat.measure.LabelSet;
import org.ziggurat.measure.MaskedImage;
import org.ziggurat.measure.ObjectGroup;
import org.ziggurat.measure.ObjectTable;
import org.ziggurat.measure.ObjectTotals;
import org.ziggurat.measure.RowFinder;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;
import org.ziggurat.util.ParallelLoop;

/** Measures the full-resolution chunks of one plan, and then makes tables of what it has found. */
public final class Measurer {
  /** The most that partial results take in memory, if the plan leaves that much of the budget. */
  private static final long MOST_KEPT_BYTES = 256L << 20;

  private static final int THREADS_FOR_A_SERVER = 16;

  /** The parts of a mask's chunk. An image's chunk has one for each table of that image. */
  private static final int RUNS = 0;

  private static final int SHAPES = 1;

  /** The near and the far face along z, then those along y and x. */
  private static final int FACES = 2;

  private static final int MASK_PARTS = FACES + 6;

  private final List<Pyramid> pyramids;
  private final PartialResults results;
  private final JobControl control;
  private final int threads;
  private final Set<Integer> masks = new HashSet<>();

  /** The masks of each image that has any, by the indices of their pyramids. */
  private final Map<Integer, List<Integer>> masksOf = new HashMap<>();

  /**
   * Measures the plan's tables.
   *
   * @param memory keeps partial results, as well as the store; null where no table will be made
   * @param isRemote whether the store is on a server
   */
  public Measurer(
      ExecutionPlan plan,
      Store scratch,
      @Nullable Arena memory,
      JobControl control,
      boolean isRemote) {
    pyramids = plan.publicPlan().pyramids();
    this.control = control;
    Costs costs = plan.publicPlan().costs();
    threads = isRemote ? THREADS_FOR_A_SERVER : costs.threads();
    long spare = Math.min(MOST_KEPT_BYTES, costs.budgetBytes() - costs.memoryBytes());
    results = new PartialResults(plan, scratch, memory, spare);
    for (PlannedTable table : plan.publicPlan().tables()) {
      masks.add(table.mask());
      masksOf.computeIfAbsent(table.image(), _ -> new ArrayList<>()).add(table.mask());
    }
  }

  /**
   * What takes a pyramid's chunks on one thread. An image's must come after all of its masks'.
   *
   * @return a consumer of each chunk, and of whether it is known to hold only zeros
   */
  BiConsumer<Block, Boolean> newConsumer(int pyramid) {
    if (masks.contains(pyramid)) {
      return (chunk, isBackground) -> scanMask(pyramid, chunk, isBackground);
    }
    List<Integer> own = masksOf.get(pyramid);
    if (own == null) {
      return (_, _) -> {};
    }
    IntensityScanner scanner = Moments.of(pyramids.get(pyramid).info().type()).newScanner();
    return (chunk, _) -> {
      long[][] parts = new long[own.size()][];
      Arrays.setAll(parts, part -> scanImage(chunk, own.get(part), scanner));
      results.put(pyramid, indexOf(chunk), parts);
    };
  }

  private static Coords indexOf(Block chunk) {
    return chunk.box().min().floorDiv(chunk.box().shape());
  }

  private Coords chunkOf(int pyramid) {
    return pyramids.get(pyramid).levels().getFirst().chunk();
  }

  private void scanMask(int pyramid, Block chunk, boolean isBackground) {
    long[][] parts = new long[MASK_PARTS][0];
    if (!isBackground) {
      ImageInfo mask = pyramids.get(pyramid).info();
      MaskScanner scanner = new MaskScanner(mask, chunk);
      parts[RUNS] = scanner.runs().words();
      parts[SHAPES] = scanner.shapes().words();
      for (int number = 0; number < 3; number++) {
        Axis axis = Axis.SPATIAL.get(number);
        if (chunk.box().min().get(axis) > 0) {
          parts[FACES + 2 * number] = scanner.face(number, false);
        }
        if (chunk.box().max().get(axis) < mask.shape().get(axis)) {
          parts[FACES + 2 * number + 1] = scanner.face(number, true);
        }
      }
    }
    results.put(pyramid, indexOf(chunk), parts);
  }

  /** A mask nearly always has its image's chunks, so that only one of them is met. */
  private long[] scanImage(Block chunk, int mask, IntensityScanner scanner) {
    Box place = chunk.box().with(Axis.C, 0, 1);
    long[] all = {};
    for (Coords index :
        place.intersect(pyramids.get(mask).info().bounds()).cells(chunkOf(mask)).positions()) {
      ObjectRuns runs = new ObjectRuns(results.get(mask, index, RUNS, MASK_PARTS));
      if (runs.count() > 0) {
        long[] more =
            scanner.scan(runs.movedTo(Box.cell(index, chunkOf(mask)), place), chunk.voxels());
        all =
            all.length == 0
                ? more
                : LongStream.concat(LongStream.of(all), LongStream.of(more)).toArray();
      }
    }
    return all;
  }

  /**
   * One table with the objects of some planned ones, once all their chunks have been measured.
   *
   * @param images what each is of
   */
  public AnnData table(List<PlannedTable> tables, List<MaskedImage> images) {
    List<ObjectGroup> groups = new ArrayList<>();
    List<PlannedTable> sources = new ArrayList<>();
    for (int index = 0; index < tables.size(); index++) {
      for (long time = 0; time < images.get(index).image().shape().t(); time++) {
        int mask = tables.get(index).mask();
        LabelSet labels = new LabelSet();
        forEachChunk(mask, time, chunk -> labels.addAll(shapesOf(mask, chunk)));
        groups.add(new ObjectGroup(images.get(index), time, labels.toArray()));
        sources.add(tables.get(index));
      }
    }
    ObjectTotals totals = new ObjectTotals(groups);
    try {
      for (int group = 0; group < groups.size(); group++) {
        merge(sources.get(group), groups.get(group).time(), totals, totals.rowsOf(group));
      }
      return ObjectTable.of(totals);
    } catch (RuntimeException | Error e) {
      totals.close();
      throw e;
    }
  }

  private ChunkShapes shapesOf(int mask, Coords index) {
    return new ChunkShapes(results.get(mask, index, SHAPES, MASK_PARTS));
  }

  private void merge(PlannedTable table, long time, ObjectTotals totals, RowFinder rows) {
    int mask = table.mask();
    forEachChunk(
        mask,
        time,
        index -> {
          totals.addShapes(rows, shapesOf(mask, index));
          for (int number = 0; number < 3; number++) {
            Axis axis = Axis.SPATIAL.get(number);
            if (index.get(axis) > 0) {
              Coords before = index.with(axis, index.get(axis) - 1);
              totals.addFace(
                  rows,
                  results.get(mask, index, FACES + 2 * number, MASK_PARTS),
                  results.get(mask, before, FACES + 2 * number + 1, MASK_PARTS));
            }
          }
        });
    List<Integer> own = requireNonNull(masksOf.get(table.image()));
    forEachChunk(
        table.image(),
        time,
        index ->
            totals.addIntensities(
                rows,
                (int) index.c(),
                results.get(table.image(), index, own.indexOf(mask), own.size())));
  }

  /** Channels go fastest, since threads that merge different ones do not wait for each other. */
  private void forEachChunk(int pyramid, long time, Consumer<Coords> action) {
    Coords grid = pyramids.get(pyramid).info().shape().ceilDiv(chunkOf(pyramid)).with(Axis.T, 1);
    Coords inSpace = grid.with(Axis.C, 1);
    ParallelLoop.run(
        grid.volume(),
        threads,
        loop -> {
          for (long step = loop.next(); step >= 0; step = loop.next()) {
            control.checkpoint();
            Coords index = inSpace.positionOf(step / grid.c());
            action.accept(index.with(Axis.T, time).with(Axis.C, step % grid.c()));
          }
        });
  }
}
