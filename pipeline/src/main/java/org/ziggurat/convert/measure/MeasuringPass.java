package org.ziggurat.convert.measure;

import java.io.IOException;
import java.io.Writer;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Sink;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Block;
import org.ziggurat.image.Dataset;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.measure.MaskedImage;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.CostEstimator;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Planner;
import org.ziggurat.planner.TablePlanner;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.TempFolder;
import org.ziggurat.table.AnnData;

/**
 * Measures a dataset without converting it. It is planned and run as a conversion to one level
 * whose chunks are thrown away, so it reads as little and holds as little as that would.
 */
public final class MeasuringPass {
  private static final String SCRATCH_PREFIX = "ziggurat-measure-";

  private final ExecutionPlan plan;
  private final List<MaskedImage> images;
  private final JobControl control;
  private final Counters counters;

  /**
   * Plans for the masks that the settings name with {@code --labels}, or else for all.
   *
   * @throws SettingsException if there are none, or their images cannot share a table
   */
  public MeasuringPass(Dataset dataset, Settings settings, JobControl control) {
    this.control = control;
    Settings oneLevel =
        settings
            .only(option -> option.group() != Option.Group.OUTPUT || option == Options.CHUNKS)
            .with(Options.LEVELS, 1)
            .with(Options.COMPRESSION, Compression.of(Compression.Codec.NONE));
    ExecutionPlan all = Planner.plan(dataset, oneLevel, NgffDriver.V04);
    List<String> named = settings.getAll(Options.LABELS).stream().map(Mask::name).toList();
    List<String> notes = new ArrayList<>();
    List<PlannedTable> tables =
        TablePlanner.plan(
            all.publicPlan().pyramids(),
            mask -> named.isEmpty() || named.contains(mask.info().name()),
            notes);
    plan = narrowed(all, tables, notes);
    images = MaskedImage.allOf(plan.publicPlan(), dataset);
    requireSameColumns(images);
    counters = new Counters(plan.publicPlan().pyramids(), plan.publicPlan().costs(), control);
  }

  /** A plan of only the parts that some tables need. */
  private static ExecutionPlan narrowed(
      ExecutionPlan all, List<PlannedTable> tables, List<String> notes) {
    Map<Integer, Integer> indices = new LinkedHashMap<>();
    IntUnaryOperator renumber = index -> indices.computeIfAbsent(index, _ -> indices.size());
    List<PlannedTable> renumbered = new ArrayList<>();
    for (PlannedTable table : tables) {
      renumbered.add(
          new PlannedTable(renumber.applyAsInt(table.image()), renumber.applyAsInt(table.mask())));
    }
    List<ExecutionPlan.Part> parts = indices.keySet().stream().map(all.parts()::get).toList();
    Plan whole = all.publicPlan();
    return new ExecutionPlan(
        new Plan(
            whole.format(),
            whole.compression(),
            parts.stream().map(ExecutionPlan.Part::pyramid).toList(),
            CostEstimator.costs(parts, whole.costs().budgetBytes()),
            notes,
            renumbered),
        parts);
  }

  private static void requireSameColumns(List<MaskedImage> images) {
    for (MaskedImage other : images) {
      if (!other.sharesColumnsWith(images.getFirst())) {
        throw new SettingsException(
            images.getFirst().image().name()
                + " and "
                + other.image().name()
                + " differ in their channels, type, axes or units, so they cannot share a table;"
                + " choose with --series, or use convert --measure for a table of each.");
      }
    }
  }

  /** Sentences on what the user may not expect. */
  public List<String> notes() {
    return plan.publicPlan().notes();
  }

  public Counters counters() {
    return counters;
  }

  /**
   * Reads every voxel, and returns the table, which the caller closes.
   *
   * @param parent the folder in which temporary files get one of their own
   */
  public AnnData run(Path parent) {
    counters.enter(Progress.Phase.CONVERTING);
    TempFolder.deleteAbandoned(parent, SCRATCH_PREFIX);
    try {
      TempFolder folder = TempFolder.forScratch(parent, SCRATCH_PREFIX);
      try (Store store = new FolderStore(folder.path(), false);
          Arena memory = Arena.ofShared()) {
        return measure(new MeteredStore(store, counters.scratch()), memory);
      } finally {
        folder.deleteScratch();
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable("temporary files in " + parent, e);
    }
  }

  private AnnData measure(Store scratch, Arena memory) {
    Measurer measurer = new Measurer(plan, scratch, memory, control, false);
    Sink sink = new MeasuringSink(new NowhereSink(), measurer, plan.publicPlan(), images, control);
    PyramidBuilder builder =
        new PyramidBuilder(sink, scratch, Journal.NONE, counters, control, (_, _, _) -> {});
    for (int index : plan.buildOrder()) {
      ExecutionPlan.Part part = plan.parts().get(index);
      builder.build(index, part.source(), part.stages());
    }
    counters.enter(Progress.Phase.FINISHING);
    return measurer.table(plan.publicPlan().tables(), images);
  }

  private static final class NowhereSink implements Sink, Sink.Writer {
    @Override
    public Writer newWriter(Pyramid pyramid, Arena arena) {
      return this;
    }

    @Override
    public long write(int level, Block chunk) {
      return 0;
    }

    @Override
    public long writeBackground(int level, Block chunk) {
      return 0;
    }

    @Override
    public void commit() {}

    @Override
    public void finish(List<Summary> summaries, ReceiptDraft receipt) {}

    @Override
    public void close() {}
  }
}
