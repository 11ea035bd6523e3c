package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.SourceFile;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.DownsampleAxes;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** Plans the conversion of one dataset. */
public final class Planner {
  private static final long USUAL_CHUNK_DEPTH = 32;

  /** Re-reading below this is no reason to choose other chunks. */
  private static final double SLIGHT_REREADING = 1.1;

  private static final long MOST_VOXELS = 1L << 56;

  private final Settings settings;
  private final OutputDriver driver;
  private final Compression compression;
  private final DownsampleAxes axes;
  private final long budgetBytes;
  private final int threads;

  private final boolean uploads;
  private final boolean resumesVersion1;
  private final long allBytes;
  private final Set<String> tileNotes = new LinkedHashSet<>();

  private Planner(
      Dataset dataset,
      Settings settings,
      OutputDriver driver,
      boolean uploads,
      boolean resumesVersion1) {
    this.uploads = uploads;
    this.resumesVersion1 = resumesVersion1;
    this.settings = settings;
    this.driver = driver;
    compression = FormatCheck.compression(settings, driver);
    axes = settings.get(Options.DOWNSAMPLE_AXES).orElse(DownsampleAxes.AUTO);
    budgetBytes = ResourceDefaults.budgetBytes(settings);
    boolean downloads = false;
    for (SourceFile file : dataset.files()) {
      downloads |= StoragePath.of(file).hasHighLatency();
    }
    threads = ResourceDefaults.threads(settings, downloads);
    double bytes = 0;
    for (Source source : dataset.sources()) {
      bytes += voxels(source.info()) * source.info().type().bytes();
    }
    allBytes = (long) bytes;
  }

  public static ExecutionPlan plan(Dataset dataset, Settings settings, OutputDriver driver) {
    return plan(dataset, settings, driver, false, false);
  }

  /**
   * Plans for an output that is known.
   *
   * @param uploads whether the output is on a server. Its shards are then not narrowed, and a share
   *     of the budget is set aside for data on its way there.
   * @param resumesVersion1 whether the tasks must be those that a journal of version 1 numbers,
   *     which were of any size, had wide shards and copied no tiles
   */
  public static ExecutionPlan plan(
      Dataset dataset,
      Settings settings,
      OutputDriver driver,
      boolean uploads,
      boolean resumesVersion1) {
    Settings settled = FormatCheck.settle(settings.withPresetApplied(), driver);
    return new Planner(dataset, settled, driver, uploads, resumesVersion1).plan(dataset);
  }

  private long uploadBytes() {
    return uploads ? ResourceDefaults.uploadBytes(budgetBytes) : 0;
  }

  private ExecutionPlan plan(Dataset dataset) {
    List<String> notes = new ArrayList<>(FormatCheck.admit(dataset, driver, compression));
    notes.addAll(UserDataNotes.of(dataset, settings, driver));
    List<ExecutionPlan.Part> parts = new ArrayList<>();
    long neededBytes = 0;
    for (int index : order(dataset)) {
      Series series = dataset.series().get(index);
      Draft image = draftImage(index, OptionalInt.empty(), series.image());
      List<Draft> drafts = new ArrayList<>(List.of(image));
      for (int label = 0; label < series.labels().size(); label++) {
        Source mask = series.labels().get(label);
        drafts.add(
            driver.hasLabels()
                ? draft(
                    index, OptionalInt.of(label), mask, image.grid, image.steps, Optional.empty())
                : draftImage(index, OptionalInt.of(label), mask));
      }
      for (Draft draft : drafts) {
        draft.part.ifPresent(parts::add);
        neededBytes = Math.max(neededBytes, draft.neededBytes);
      }
    }
    if (neededBytes > 0) {
      neededBytes +=
          uploads ? ResourceDefaults.uploadBytes(Math.ceilDiv(neededBytes, 3) * 4) + 1 : 0;
      throw new ZigguratException(
          "A memory budget of "
              + ByteSize.describe(budgetBytes)
              + " is too small for "
              + dataset.series().getFirst().image().info().name()
              + "; the smallest that works is --memory "
              + Math.ceilDiv(neededBytes, 1L << 20)
              + "m.");
    }
    Costs costs =
        CostEstimator.costs(
            parts, budgetBytes, uploadBytes(), driver.form() == OutputDriver.Form.FILE);
    List<Pyramid> pyramids = parts.stream().map(ExecutionPlan.Part::pyramid).toList();
    FormatCheck.requireRoomForFiles(pyramids, driver);
    notes.addAll(
        CostEstimator.notes(parts, costs, settings, ResourceDefaults.threads(settings), uploads));
    List<PlannedTable> tables =
        settings.has(Options.MEASURE) ? TablePlanner.plan(pyramids, _ -> true, notes) : List.of();
    notes.addAll(tileNotes);
    parts.stream()
        .flatMap(part -> TaskSizer.note(part, allBytes, mostTaskBytes(part.source())).stream())
        .findFirst()
        .ifPresent(notes::add);
    Plan draft = new Plan(driver.format(), compression, pyramids, costs, notes);
    notes.addAll(PresetCheck.admit(draft, dataset, settings, driver));
    return new ExecutionPlan(
        new Plan(driver.format(), compression, pyramids, costs, notes, tables), List.copyOf(parts));
  }

  /** A plate's images go well by well, which is the order in which readers will list them. */
  private static Set<Integer> order(Dataset dataset) {
    Set<Integer> order = new LinkedHashSet<>();
    dataset.plate().ifPresent(plate -> plate.wells().forEach(well -> order.addAll(well.fields())));
    IntStream.range(0, dataset.series().size()).forEach(order::add);
    return order;
  }

  /**
   * A pyramid that may or may not fit the budget.
   *
   * @param neededBytes if it does not, the smallest budget that it would; otherwise 0
   */
  private record Draft(
      ChunkGrid grid, List<Coords> steps, Optional<ExecutionPlan.Part> part, long neededBytes) {
    /**
     * A spill counts as extra reading, so that chunks which need no spill are preferred. What is
     * read again only to keep tasks small does not count.
     */
    double readFactor() {
      return part.flatMap(each -> each.stages().getFirst().spill())
          .map(spill -> spill.readFactor() + Spill.COST)
          .or(() -> part.map(each -> cutsBlocksByChoice(each) ? 1 : each.readFactor()))
          .orElse(Double.MAX_VALUE);
    }

    private static boolean cutsBlocksByChoice(ExecutionPlan.Part part) {
      Stage stage = part.stages().getFirst().stage();
      return part.readsWholeBlocks()
          && !stage.alignedTo(part.source().layout().block()).task().equals(stage.task());
    }
  }

  /** Unless chunks are given, they grow flatter until the source can be read once in the budget. */
  private Draft draftImage(int series, OptionalInt label, Source source) {
    ImageInfo info = source.info();
    if (voxels(info) > (double) MOST_VOXELS) {
      throw ZigguratException.damaged(info.name(), "it claims a shape of " + info.shape());
    }
    Optional<TileCopy> copy =
        resumesVersion1 ? Optional.empty() : driver.tileCopy(source, settings, tileNotes::add);
    if (copy.isPresent()) {
      ChunkGrid grid = ChunkGrid.unsharded(copy.get().tile());
      return draft(series, label, source, grid, steps(info, grid), copy);
    }
    List<Draft> drafts = new ArrayList<>();
    for (long depth = USUAL_CHUNK_DEPTH; depth >= 1; depth /= 2) {
      ChunkGrid grid =
          ChunkGrid.choose(info, ChunkGrid.usualChunk(info, axes, depth), settings, driver);
      if (drafts.isEmpty() || !drafts.getLast().grid.chunk().equals(grid.chunk())) {
        List<Coords> steps = steps(info, grid);
        ChunkGrid fitted = TaskSizer.withShardsThatFit(grid, steps, source, mostTaskBytes(source));
        if (driver.form() == OutputDriver.Form.FILE) {
          // Only one shard at a time can grow in a file; the others pass through scratch space.
          fitted = fitted.withShardsAcross(source.layout().block(), info);
        } else if (!uploads && !resumesVersion1) {
          fitted = fitted.withNarrowShards(info, allBytes);
        }
        drafts.add(draft(series, label, source, fitted, steps, copy));
        if (drafts.getLast().readFactor() <= 1.001) {
          break;
        }
      }
    }
    if (drafts.size() == 1) {
      return drafts.getFirst();
    }
    Draft best =
        Collections.min(
            drafts,
            Comparator.comparingDouble(Draft::readFactor).thenComparingLong(Draft::neededBytes));
    boolean usualWillDo =
        drafts.getFirst().readFactor() <= SLIGHT_REREADING && best.readFactor() > 1.001;
    return usualWillDo ? drafts.getFirst() : best;
  }

  /** In floating point, since a damaged file may claim more than a long holds. */
  private static double voxels(ImageInfo info) {
    Coords shape = info.shape();
    return (double) shape.t() * shape.c() * shape.z() * shape.y() * shape.x();
  }

  private List<Coords> steps(ImageInfo info, ChunkGrid grid) {
    return LevelFactors.of(info, grid.chunk(), axes, settings.get(Options.LEVELS));
  }

  private long mostTaskBytes(Source source) {
    return resumesVersion1
        ? Long.MAX_VALUE
        : TaskSizer.mostTaskBytes(allBytes, source, compression);
  }

  private Draft draft(
      int series,
      OptionalInt label,
      Source source,
      ChunkGrid grid,
      List<Coords> steps,
      Optional<TileCopy> copy) {
    ImageInfo info = source.info();
    boolean isIndices =
        info.kind() == ImageInfo.Kind.LABELS || info.kind() == ImageInfo.Kind.PALETTE;
    Downsample method =
        label.isPresent()
            ? Downsample.MODE
            : settings
                .get(Options.DOWNSAMPLE)
                .orElse(isIndices ? Downsample.MODE : Downsample.MEAN);
    Pyramid pyramid =
        new Pyramid(series, label, info, method, grid.levels(info, steps, method), copy);
    Resources resources =
        Resources.of(budgetBytes - uploadBytes(), threads, driver.writerBytes(compression, pyramid))
            .withMostTaskBytes(mostTaskBytes(source))
            .withScratch(copy.isPresent() ? 0 : Long.MAX_VALUE); // A spill holds no tiles to copy.
    Optional<ExecutionPlan.Part> part = BudgetFitter.fit(pyramid, source, resources, settings);
    // Threads would share one file all the same, and a server's parts are sent by other threads.
    if (part.isPresent() && driver.form() != OutputDriver.Form.FILE && !uploads) {
      part = Optional.of(GroupPlanner.split(part.get(), resources));
    }
    long needed =
        part.isPresent() ? 0 : BudgetFitter.smallestBudget(pyramid, source, resources, settings);
    return new Draft(grid, steps, part, needed);
  }
}
