package org.ziggurat.verify;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ziggurat.engine.Control;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.Lot;
import org.ziggurat.engine.Pass;
import org.ziggurat.engine.Sink;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.output.Receipt;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.Blueprint;
import org.ziggurat.planner.Forecast;
import org.ziggurat.planner.Grid;
import org.ziggurat.planner.Machine;
import org.ziggurat.planner.Parts;
import org.ziggurat.schedule.Resources;
import org.ziggurat.settings.Settings;
import org.ziggurat.simd.VectorPayoff;
import org.ziggurat.summary.Checksum;
import org.ziggurat.summary.Summary;

/** Checks one output against its receipt or its source. */
public final class Verifier {
  /** A pass over one source, and what to make of its summary. */
  private record Check(Blueprint.Part part, MismatchSink sink, Consumer<Summary> judge) {}

  private final Path output;
  private final Settings settings;
  private final Control control;
  private final boolean isShared;
  private final List<Check> checks = new ArrayList<>();
  private final Scratch spills;
  private final long roomToSpill;
  private final Costs costs;
  private final Counters counters;

  /**
   * Checks that the output holds the images and levels that its receipt lists, and plans the rest.
   *
   * @param source to compare with; without one, the receipt's checksums are
   * @param isShared whether {@link Inspectors} do the work, which then has no residues to pass on
   */
  public Verifier(
      Path output,
      Dataset stored,
      Receipt receipt,
      Optional<Dataset> source,
      Settings settings,
      Control control,
      boolean isShared) {
    this.output = output;
    this.settings = settings;
    this.control = control;
    this.isShared = isShared;
    spills = Scratch.forSpills(output);
    // All who share the work must plan alike, whatever their disks.
    roomToSpill = isShared ? Long.MAX_VALUE : spills.room();
    List<Source> images = imagesOf(stored);
    if (images.size() != receipt.images().size()) {
      throw damaged(
          "it holds "
              + images.size()
              + " images and masks, but was written with "
              + receipt.images().size());
    }
    for (int index = 0; index < images.size(); index++) {
      Receipt.Image image = receipt.images().get(index);
      Pyramid pyramid = pyramidOf(image, images.get(index).info());
      List<Source> levels = levelsOf(images.get(index), pyramid, image);
      if (receipt.isLossy()) {
        planLossy(
            source.map(each -> sourceOf(image, each, pyramid, images.size())),
            pyramid,
            levels,
            image);
      } else if (source.isPresent()) {
        planComparison(
            sourceOf(image, source.get(), pyramid, images.size()), pyramid, levels, image);
      } else {
        planChecksums(pyramid, levels, image, true);
      }
    }
    costs = Forecast.costs(parts(), Machine.budgetBytes(settings));
    counters = newCounters(control);
  }

  private List<Blueprint.Part> parts() {
    return checks.stream().map(Check::part).toList();
  }

  public Counters counters() {
    return counters;
  }

  /** Counters for these checks that start from nothing. */
  public Counters newCounters(Control of) {
    return new Counters(parts().stream().map(Blueprint.Part::pyramid).toList(), costs, of);
  }

  /** The stored bytes of the output that a comparison with the source has read so far. */
  public long outputBytesRead() {
    return counters.tally().outputBytesRead();
  }

  /** Runs every check, and throws at the first fault. */
  public void run() {
    for (int each = 0; each < checks.size(); each++) {
      int index = each;
      Check check = checks.get(index);
      VectorPayoff.expect(check.part.source().info().bytes());
      withPass(
          check,
          Journal.NONE,
          counters,
          control,
          pass -> check.judge.accept(pass.build(index, check.part.source(), check.part.stages())));
    }
  }

  /** As {@link #run()}, with no voxel read here. This verifier is the one at an index. */
  public void run(Inspectors others, int index) {
    withPass(
        checks.getLast(),
        Journal.NONE,
        counters,
        control,
        pass -> {
          List<Summary> summaries = others.inspect(index, parts(), pass);
          for (int each = 0; each < checks.size(); each++) {
            checks.get(each).judge.accept(summaries.get(each));
          }
        });
  }

  /** Does an inspector's share, whose summaries go to the journal. */
  public void run(Lot lot, Journal journal, Counters own, Control stop) {
    Check check = checks.get(lot.pyramid());
    withPass(
        check, journal, own, stop, pass -> pass.run(lot, check.part.source(), check.part.stages()));
  }

  private void withPass(
      Check check, Journal journal, Counters own, Control stop, Consumer<Pass> work) {
    Sink sink = check.sink.countingOn(own.outputRead());
    Scratch scratch =
        check.part.stages().getFirst().spill().isPresent() ? spills : Scratch.temporary();
    scratch.lend(store -> work.accept(new Pass(sink, store, journal, own, stop, (_, _, _) -> {})));
  }

  private static List<Source> imagesOf(Dataset dataset) {
    return dataset.series().stream()
        .flatMap(series -> Stream.concat(Stream.of(series.image()), series.labels().stream()))
        .toList();
  }

  private static Pyramid pyramidOf(Receipt.Image image, ImageInfo info) {
    List<Level> levels = Grid.unsharded(image.chunk()).levels(info, image.steps(), image.method());
    return new Pyramid(image.series(), image.label(), info, image.method(), levels);
  }

  private List<Source> levelsOf(Source stored, Pyramid pyramid, Receipt.Image image) {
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

  private Source sourceOf(Receipt.Image image, Dataset dataset, Pyramid pyramid, int count) {
    if (imagesOf(dataset).size() == count
        && image.series() >= 0
        && image.series() < dataset.series().size()) {
      Series series = dataset.series().get(image.series());
      int label = image.label().orElse(-1);
      Source source =
          label >= 0 && label < series.labels().size()
              ? series.labels().get(label)
              : series.image();
      if (source.info().shape().equals(image.shape())
          && source.info().type() == pyramid.info().type()) {
        return source;
      }
    }
    throw new ZigguratException(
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
        Grid.unsharded(pyramid.levels().get(from).chunk())
            .levels(base.info(), image.steps().subList(from, from + count - 1), image.method());
    return new Pyramid(image.series(), image.label(), base.info(), image.method(), levels);
  }

  private static boolean matches(Pyramid built, Summary summary, Receipt.Image image, int from) {
    return Receipt.Image.of(built, summary)
        .checksums()
        .equals(image.checksums().subList(from, from + built.levels().size()));
  }

  /** Lossy voxels match nothing. They must decode, and the source must be the one that went in. */
  private void planLossy(
      Optional<Source> source, Pyramid pyramid, List<Source> levels, Receipt.Image image) {
    planChecksums(pyramid, levels, image, false);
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

  private void planChecksums(
      Pyramid pyramid, List<Source> levels, Receipt.Image image, boolean compares) {
    MismatchSink sink = MismatchSink.comparingNothing();
    for (int number = 0; number < pyramid.levels().size(); number++) {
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

  private Blueprint.Part part(Pyramid pyramid, Source source, MismatchSink sink) {
    Resources resources =
        Resources.of(
                Machine.budgetBytes(settings), Machine.threads(settings), sink.writerBytes(pyramid))
            .withScratch(roomToSpill);
    Optional<Blueprint.Part> part = Parts.fit(pyramid, source, resources, settings);
    if (part.isEmpty()) {
      long mebibytes =
          Math.ceilDiv(Parts.smallestBudget(pyramid, source, resources, settings), 1L << 20);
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
    return new ZigguratException(
        output + " is damaged: " + what + "; restore it from a copy, or convert it again.");
  }
}
