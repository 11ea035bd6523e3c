package org.ziggurat.planner;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Adds up what a plan's parts will cost, and writes the plan's notes. */
public final class CostEstimator {
  private static final long MANY_FILES = 100_000;

  private CostEstimator() {}

  /**
   * Stages, and all parts but small ones, run in turn, so memory and scratch space do not add up.
   */
  public static Costs costs(List<ExecutionPlan.Part> parts, long budgetBytes) {
    return costs(parts, budgetBytes, 0, false);
  }

  static Costs costs(
      List<ExecutionPlan.Part> parts, long budgetBytes, long uploadBytes, boolean isOneFile) {
    int threads = Integer.MAX_VALUE;
    long memory = 0;
    long scratch = 0;
    long stored = 0;
    long toRead = 0;
    long output = 0;
    long tasks = 0;
    long files = 0;
    for (ExecutionPlan.Part part : parts) {
      long residues = 0;
      for (StagePlan stagePlan : part.stages()) {
        memory = Math.max(memory, stagePlan.memoryBytes());
        tasks += stagePlan.stage().taskCount();
        residues +=
            stagePlan.stage().hasResidue() ? stagePlan.stage().residueLayout().storedBytes() : 0;
      }
      threads = Math.min(threads, part.stages().getFirst().threads());
      Optional<Spill> spill = part.stages().getFirst().spill();
      scratch = Math.max(scratch, residues + spill.map(Spill::bytes).orElse(0L));
      long sourceBytes = part.source().layout().storedBytes();
      stored += sourceBytes;
      toRead +=
          Math.round(
              (double) sourceBytes * part.readFactor() * spill.map(Spill::readFactor).orElse(1.0));
      output += part.pyramid().bytes();
      for (Level level : part.pyramid().levels()) {
        files += level.fileCount();
      }
    }
    if (!isOneFile && uploadBytes == 0) {
      memory = Math.max(memory, SideBySide.memoryBytes(parts, budgetBytes));
    }
    return new Costs(
        threads,
        budgetBytes,
        memory + uploadBytes,
        scratch,
        stored,
        toRead,
        output,
        tasks,
        isOneFile ? 1 : files);
  }

  static List<String> notes(
      List<ExecutionPlan.Part> parts,
      Costs costs,
      Settings settings,
      int threads,
      boolean uploads) {
    Set<String> notes = new LinkedHashSet<>();
    double rereading =
        (double) costs.sourceBytesToRead() / (double) Math.max(1, costs.sourceBytes());
    if (rereading > 1.02 && parts.stream().allMatch(ExecutionPlan.Part::readsWholeBlocks)) {
      notes.add(
          String.format(
              Locale.ROOT,
              "The source will be read %.2f times, because its blocks straddle the tasks from which"
                  + " a stopped conversion resumes.",
              rereading));
    } else if (rereading > 1.02) {
      notes.add(
          String.format(
              Locale.ROOT,
              "The source will be read %.2f times, because its blocks straddle the output's; more"
                  + " --memory or other --chunks may avoid that.",
              rereading));
    }
    if (parts.stream().anyMatch(part -> part.stages().getFirst().spill().isPresent())) {
      notes.add(
          "The source's blocks are too large to arrange in memory, so they will pass through "
              + ByteSize.describe(costs.scratchBytes())
              + " of scratch space "
              + (uploads ? "in the temporary folder" : "on the output's disk")
              + "; more --memory or other --chunks may avoid that.");
    }
    if (costs.threads() < threads) {
      notes.add(
          "The memory budget has room for only "
              + costs.threads()
              + " of "
              + threads
              + " threads.");
    }
    if (costs.files() > MANY_FILES) {
      notes.add(
          String.format(
              Locale.ROOT,
              "The output may have %,d files, which are slow to copy; shards or larger chunks make"
                  + " fewer.",
              costs.files()));
    }
    int levels = settings.get(Options.LEVELS).orElse(0);

    for (ExecutionPlan.Part part : parts) {
      notes.addAll(part.notes());
      if (part.pyramid().levels().size() < levels) {
        notes.add("There are fewer than " + levels + " levels where nothing is left to halve.");
      }
    }
    return List.copyOf(notes);
  }
}
