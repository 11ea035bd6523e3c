package org.ziggurat.convert.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ziggurat.convert.verify.Verifier.Mode;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.kernel.statistics.Checksum;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.BudgetFitter;
import org.ziggurat.planner.ChunkGrid;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.Resources;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * Decides which pyramids to build, within the budget, to verify an output, and how each is judged.
 */
public final class CheckPlanner {
  /** A pyramid to build from one source, and the test of its summary. */
  record Check(ExecutionPlan.Part part, MismatchSink sink, Consumer<Summary> judge) {}

  private final StoragePath output;
  private final Settings settings;
  private final Mode mode;
  private final boolean isShared;
  private final long roomToSpill;
  private final List<Check> checks = new ArrayList<>();

  CheckPlanner(StoragePath output, Settings settings, Mode mode, VerifyScratch spills) {
    this.output = output;
    this.settings = settings;
    this.mode = mode;
    isShared = mode == Mode.SHARED;
    // All who share the work must plan alike, whatever their disks.
    roomToSpill = isShared ? Long.MAX_VALUE : spills.room();
  }

  /** Throws if an image or a level that the receipt lists is missing, or is not the source's. */
  List<Check> plan(List<Source> images, Receipt receipt, List<Optional<Source>> sources) {
    for (int index = 0; index < images.size(); index++) {
      Receipt.Image image = receipt.images().get(index);
      Pyramid pyramid = pyramidOf(image, images.get(index).info());
      List<Source> levels = levelsOf(images.get(index), pyramid, image);
      Optional<Source> source = sources.get(index);
      source.ifPresent(each -> requireSameImage(pyramid.info(), each.info()));
      if (receipt.isLossy()) {
        planLossy(source, pyramid, levels, image);
      } else if (image.hasLossyReductions()) {
        planCopied(source, pyramid, levels, image);
      } else if (source.isPresent()) {
        planComparison(source.get(), pyramid, levels, image);
      } else {
        planChecksums(pyramid, levels, image, 0, true);
      }
    }
    return List.copyOf(checks);
  }

  /** Refuses, before a conversion, a budget in which its verification would not fit. */
  public static void requireBudget(ExecutionPlan plan, Dataset source, Settings settings) {
    long needed = 0;
    for (ExecutionPlan.Part part : plan.parts()) {
      Pyramid written = part.pyramid();
      Series series = source.series().get(written.series());
      Source image =
          written.label().isPresent()
              ? series.labels().get(written.label().getAsInt())
              : series.image();
      Pyramid pyramid = pyramidOf(Receipt.Image.of(written, new Summary()), written.info());
      Resources resources =
          Resources.of(
                  ResourceDefaults.budgetBytes(settings),
                  ResourceDefaults.threads(settings),
                  MismatchSink.likelyWriterBytes(pyramid))
              .withScratch(Long.MAX_VALUE);
      needed = Math.max(needed, BudgetFitter.smallestBudget(pyramid, image, resources, settings));
    }
    if (needed > ResourceDefaults.budgetBytes(settings)) {
      throw new ZigguratException(
          "--verify needs more memory than the conversion itself; use --memory "
              + Math.ceilDiv(needed, 1L << 20)
              + "m or more, or smaller --chunks.");
    }
  }

  private static Pyramid pyramidOf(Receipt.Image image, ImageInfo info) {
    List<Level> levels =
        ChunkGrid.unsharded(image.chunk()).levels(info, image.steps(), image.method());
    return new Pyramid(image.series(), image.label(), info, image.method(), levels);
  }

  private List<Source> levelsOf(Source stored, Pyramid pyramid, Receipt.Image image) {
    if (!image.type().isEmpty() && !image.type().equals(stored.info().type().toString())) {
      throw damaged("the metadata of " + stored.info().name() + " no longer gives " + image.type());
    }
    List<Source> levels = Stream.concat(Stream.of(stored), stored.reductions().stream()).toList();
    for (int level = 0; level < pyramid.levels().size(); level++) {
      Coords shape = level == 0 ? image.shape() : pyramid.levels().get(level).shape();
      if (level >= levels.size()
          || !levels.get(level).info().shape().equals(shape)
          || levels.get(level).info().type() != stored.info().type()) {
        throw damaged(
            "level "
                + level
                + " of "
                + stored.info().name()
                + " is missing, or is not as it was written");
      }
    }
    return levels;
  }

  private void requireSameImage(ImageInfo stored, ImageInfo source) {
    if (!source.shape().equals(stored.shape()) || source.type() != stored.type()) {
      throw notMadeFrom(output);
    }
    Optional<String> contradiction = SourceComparison.contradiction(stored, source);
    if (contradiction.isPresent()) {
      throw new ZigguratException(
          output
              + " differs from its source: "
              + contradiction.get()
              + "; one of the two has changed, so keep the source and convert again.");
    }
  }

  /** The error for an input whose images are not those of an output. */
  static ZigguratException notMadeFrom(StoragePath output) {
    return new ZigguratException(
        output + " was not made from this input: their images differ in number, shape or type.");
  }

  /**
   * Where the work is shared, each level is built from the stored one below it, which the check
   * before has shown to be right.
   */
  private void planComparison(
      Source source, Pyramid pyramid, List<Source> levels, Receipt.Image image) {
    int count = pyramid.levels().size();
    int span = isShared ? Math.min(2, count) : count;
    for (int first = 0; first + span <= count; first++) {
      int from = first;
      Source below = from == 0 ? source : levels.get(from);
      Pyramid built = span == count ? pyramid : portion(pyramid, from, span, below, image);
      MismatchSink sink =
          new MismatchSink(
              levels.subList(from, from + span),
              Math.min(from, 1),
              span,
              (level, index) -> {
                throw mismatch(describe(pyramid, from + level, index), from == 0);
              },
              new ReadMeter());
      Consumer<Summary> judge =
          summary -> {
            if (!matches(built, summary, image, from)) {
              throw damaged("its voxels match the source, but the checksums in its receipt do not");
            }
          };
      checks.add(new Check(part(built, below, sink), sink, judge));
    }
  }

  private ZigguratException mismatch(String chunk, boolean withSource) {
    return withSource
        ? new ZigguratException(
            output
                + " differs from its source in "
                + chunk
                + "; one of the two has changed, so keep the source and convert again.")
        : damaged(
            chunk + " does not follow from the level below it, so one of the two has changed");
  }

  /** Some neighbouring levels as a pyramid of their own, whose base is a source. */
  private static Pyramid portion(
      Pyramid pyramid, int from, int count, Source base, Receipt.Image image) {
    List<Level> levels =
        ChunkGrid.unsharded(pyramid.levels().get(from).chunk())
            .levels(base.info(), image.steps().subList(from, from + count - 1), image.method());
    return new Pyramid(image.series(), image.label(), base.info(), image.method(), levels);
  }

  private static boolean matches(Pyramid built, Summary summary, Receipt.Image image, int from) {
    return Receipt.Image.of(built, summary)
        .checksums()
        .equals(image.checksums().subList(from, from + built.levels().size()));
  }

  /** Lossy voxels cannot be compared. They must decode, and the source must match the receipt. */
  private void planLossy(
      Optional<Source> source, Pyramid pyramid, List<Source> levels, Receipt.Image image) {
    planChecksums(pyramid, levels, image, 0, false);
    if (source.isPresent()) {
      MismatchSink sink = MismatchSink.comparingNothing();
      Pyramid built = isShared ? portion(pyramid, 0, 1, source.get(), image) : pyramid;
      Consumer<Summary> judge =
          summary -> {
            if (!matches(built, summary, image, 0)) {
              throw new ZigguratException(
                  output
                      + " was not made from this input as it is now; keep the source and convert"
                      + " again.");
            }
          };
      checks.add(new Check(part(built, source.get(), sink), sink, judge));
    }
  }

  /**
   * Copied tiles must decode exactly as the source does, and the coarser levels be near those that
   * follow from them exactly. The format has checked the stored bytes of both, so the receipt's
   * checksums are not needed. Shared work can build only one level, and just decodes the others.
   */
  private void planCopied(
      Optional<Source> source, Pyramid pyramid, List<Source> levels, Receipt.Image image) {
    Source base = source.orElse(levels.getFirst());
    Pyramid built = isShared ? portion(pyramid, 0, 2, base, image) : pyramid;
    MismatchSink sink =
        new MismatchSink(
            levels.subList(0, built.levels().size()),
            source.isPresent() ? 0 : 1,
            1,
            (level, index) -> {
              String chunk = describe(pyramid, level, index);
              throw level == 0 ? mismatch(chunk, true) : strayed(chunk);
            },
            new ReadMeter());
    checks.add(new Check(part(built, base, sink), sink, _ -> {}));
    planChecksums(pyramid, levels, image, built.levels().size(), false);
  }

  private ZigguratException strayed(String chunk) {
    return new ZigguratException(
        "In "
            + output
            + ", "
            + chunk
            + " is further from the full resolution than JPEG should leave it; convert again with"
            + " --compression gzip.");
  }

  private void planChecksums(
      Pyramid pyramid, List<Source> levels, Receipt.Image image, int first, boolean compares) {
    MismatchSink sink = MismatchSink.comparingNothing();
    for (int number = first; number < pyramid.levels().size(); number++) {
      int level = number;
      Source source = levels.get(level);

      checks.add(
          new Check(
              part(portion(pyramid, level, 1, source, image), source, sink),
              sink,
              summary -> {
                if (compares) {
                  judge(pyramid, level, summary.checksum(0), image.checksums().get(level));
                }
              }));
    }
  }

  private void judge(Pyramid pyramid, int level, Checksum found, Checksum written) {
    if (!found.equals(written)) {
      Level geometry = pyramid.levels().get(level);
      OptionalLong number = found.onlyDifference(written, geometry.chunkCount());
      throw damaged(
          number.isPresent()
              ? describe(
                      pyramid,
                      level,
                      geometry.shape().ceilDiv(geometry.chunk()).positionOf(number.getAsLong()))
                  + " is missing or has changed"
              : "several chunks in level "
                  + level
                  + " of "
                  + pyramid.info().name()
                  + " are missing or have changed");
    }
  }

  private ExecutionPlan.Part part(Pyramid pyramid, Source source, MismatchSink sink) {
    Resources resources =
        Resources.of(
                ResourceDefaults.budgetBytes(settings),
                ResourceDefaults.threads(settings),
                sink.writerBytes(pyramid))
            .withScratch(roomToSpill);
    Optional<ExecutionPlan.Part> part = BudgetFitter.fit(pyramid, source, resources, settings);
    if (part.isEmpty()) {
      long smallest = BudgetFitter.smallestBudget(pyramid, source, resources, settings);
      if (mode != Mode.ALONE) {
        // The readers' needs could only be estimated before the output existed.
        Resources enough =
            Resources.of(smallest, ResourceDefaults.threads(settings), sink.writerBytes(pyramid));
        return BudgetFitter.fit(pyramid, source, enough.withScratch(roomToSpill), settings)
            .orElseThrow();
      }
      long mebibytes = Math.ceilDiv(smallest, 1L << 20);
      throw new ZigguratException(
          "Verifying "
              + output
              + " needs more memory; run ziggurat verify with --memory "
              + mebibytes
              + "m or more.");
    }
    return part.get();
  }

  private static String describe(Pyramid pyramid, int level, Coords index) {
    return "chunk "
        + index.toString().replace(',', '/')
        + " (t/c/z/y/x) of level "
        + level
        + " of "
        + pyramid.info().name();
  }

  private ZigguratException damaged(String what) {
    return ZigguratException.damagedOutput(output, what);
  }
}
