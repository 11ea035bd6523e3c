package org.ziggurat.convert.size;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.n5.library.LibraryDriver;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.SourceFile;
import org.ziggurat.operation.ComputedSource;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * Estimates the size of a plan's output. What it reads is counted on none of a conversion's meters.
 *
 * @param settings as the user gave them, with the format spelled out
 */
public record SizeEstimator(
    ExecutionPlan plan,
    Dataset dataset,
    Settings settings,
    OutputDriver driver,
    JobControl control) {
  /** An output so many times its source's size gets a warning. */
  private static final int SEVERAL_TIMES = 3;

  /** Unless it is larger by less than this, which nobody minds. */
  private static final long LEAST_GROWTH_BYTES = 4L << 20;

  /** How much is decoded for an estimate: about a second's work for one core. */
  private static final long FULL_EFFORT_BYTES = 128L << 20;

  /** The same before a conversion, and from a server. */
  private static final long QUICK_EFFORT_BYTES = 16L << 20;

  private static final long LEAST_EFFORT_BYTES = 3L << 20;

  /** Before a conversion, no more than one part in so many of the images is decoded. */
  private static final int QUICK_SHARE = 32;

  /** Of many images of one type and kind, as on a plate, so many stand for all. */
  private static final int MOST_SAMPLED_IMAGES = 12;

  /** Past so many files, asking each for its size would be slow. */
  private static final int MOST_MEASURED_FILES = 256;

  // What a level's metadata, and a chunk's entry in an index, about take.
  private static final long LEVEL_BYTES = 1024;
  private static final long ENTRY_BYTES = 16;

  public SizeEstimator {
    // The library writes only to a disk, and stores what the built-in writers do.
    driver = driver instanceof LibraryDriver library ? library.builtin() : driver;
  }

  /** The estimate, which for a small conversion is all but exact. */
  public SizeEstimate estimate() {
    boolean isRemote =
        dataset.files().stream().anyMatch(file -> StoragePath.of(file).hasHighLatency());
    long effort = isRemote ? QUICK_EFFORT_BYTES : FULL_EFFORT_BYTES;
    Costs costs = plan.publicPlan().costs();
    if (TrialRun.isSmall(costs)) {
      return estimateOf(trial().orElseGet(() -> sample(effort)), sourceBytes());
    }
    long sampled = sample(effort);
    boolean isTried = !isRemote && TrialRun.isPlain(costs, sampled);
    return estimateOf(isTried ? trial().orElse(sampled) : sampled, sourceBytes());
  }

  private OptionalLong trial() {
    return TrialRun.outputBytes(plan, dataset, driver, control);
  }

  /**
   * The warning that {@link #estimate} would give, from fewer samples. Nothing is read where the
   * output could not grow so much even without compression, or a sample would be dear.
   */
  public Optional<SizeEstimate.Growth> growth() {
    Costs costs = plan.publicPlan().costs();
    long encoded = 0;
    for (Pyramid pyramid : plan.publicPlan().pyramids()) {
      encoded += pyramid.copy().isEmpty() ? pyramid.bytes() : 0;
    }
    if (!grows(encoded, costs.sourceBytes())) {
      return Optional.empty();
    }
    long source = sourceBytes();
    long effort = Math.clamp(encoded / QUICK_SHARE, LEAST_EFFORT_BYTES, QUICK_EFFORT_BYTES);
    ExecutionPlan.Part largest =
        Collections.max(plan.parts(), Comparator.comparingLong(part -> part.pyramid().bytes()));
    SampleGrid grid =
        SampleGrid.of(largest.pyramid(), largest.source().layout(), effort, costs.budgetBytes());
    // A transform's sample may need any amount of its input, and one stream's all that precedes it.
    boolean isCheap =
        grid.regionCost() <= Math.max(QUICK_EFFORT_BYTES, encoded / QUICK_SHARE)
            && ComputedSource.cacheCount(largest.source()) == 0
            && !largest.source().layout().isSequential();
    return isCheap && grows(encoded, source)
        ? estimateOf(sample(effort), source).growth()
        : Optional.empty();
  }

  private static boolean grows(long outputBytes, long sourceBytes) {
    return sourceBytes > 0
        && outputBytes / SEVERAL_TIMES >= sourceBytes
        && outputBytes - sourceBytes >= LEAST_GROWTH_BYTES;
  }

  private SizeEstimate estimateOf(long outputBytes, long sourceBytes) {
    if (!grows(outputBytes, sourceBytes)) {
      return new SizeEstimate(outputBytes, sourceBytes, Optional.empty());
    }
    String warning =
        "The output will take about %s, which is %d times the source's %s."
            .formatted(
                ByteSize.describe(outputBytes),
                Math.round((double) outputBytes / (double) sourceBytes),
                ByteSize.describe(sourceBytes));
    Optional<SizeEstimate.Choice> choice =
        CompactChoice.of(plan.publicPlan(), dataset, settings, driver);
    return new SizeEstimate(
        outputBytes, sourceBytes, Optional.of(new SizeEstimate.Growth(warning, choice)));
  }

  private long sample(long effortBytes) {
    Map<String, List<ExecutionPlan.Part>> kinds = new LinkedHashMap<>();
    double bytes = 0;
    for (ExecutionPlan.Part part : plan.parts()) {
      Pyramid pyramid = part.pyramid();
      String kind =
          pyramid.info().type() + " " + pyramid.info().kind() + pyramid.copy().isPresent();
      kinds.computeIfAbsent(kind, _ -> new ArrayList<>()).add(part);
      for (Level level : pyramid.levels()) {
        bytes += (double) (LEVEL_BYTES + ENTRY_BYTES * level.chunkCount());
      }
    }
    for (List<ExecutionPlan.Part> parts : kinds.values()) {
      bytes += sample(parts, effortBytes);
    }
    return Math.round(bytes);
  }

  /**
   * Cuts like images, laid end to end, into equal shares, and lets the image at the middle of each
   * share stand for it. The effort goes by size.
   */
  private double sample(List<ExecutionPlan.Part> parts, long effortBytes) {
    double all = parts.stream().mapToDouble(part -> (double) part.pyramid().bytes()).sum();
    long effort = (long) (effortBytes * (all / (double) plan.publicPlan().costs().outputBytes()));
    Pyramid first = parts.getFirst().pyramid();
    long regionCost =
        SampleGrid.of(first, parts.getFirst().source().layout(), effort, effortBytes).regionCost();
    int shares = Math.clamp(effort / regionCost, 1, MOST_SAMPLED_IMAGES);
    double stored = 0;
    double end = 0;
    long taken = 0;
    for (ExecutionPlan.Part part : parts) {
      double bytes = (double) part.pyramid().bytes();
      end += bytes;
      long own = Math.round(end / all * shares) - taken;
      if (own > 0) {
        double sampled =
            ChunkSampler.storedBytes(
                part, plan.publicPlan(), driver, effort * own / shares, control);
        stored += sampled / bytes * all * (double) own / shares;
        taken += own;
      }
    }
    return stored;
  }

  private long sourceBytes() {
    long stored = plan.publicPlan().costs().sourceBytes();
    if (dataset.files().isEmpty() || dataset.files().size() > MOST_MEASURED_FILES) {
      return stored;
    }
    long bytes = 0;
    boolean hasFolder = false;
    for (SourceFile file : new LinkedHashSet<>(dataset.files())) {
      StoragePath path = StoragePath.of(file);
      try {
        boolean isFile = path.isRegularFile();
        bytes += isFile ? path.size() : 0;
        hasFolder |= !isFile;
      } catch (IOException e) {
        throw ZigguratException.unreadable(path, e);
      }
    }
    return hasFolder ? Math.max(bytes, stored) : bytes;
  }
}
