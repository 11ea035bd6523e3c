package org.ziggurat.app.window.model;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.WindowWording;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.image.Tiling;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** One item's input and result, opened on a thread of their own and kept open between plans. */
final class OpenInput {
  /** Avoids a request to the server for each letter of a folder's name as it is typed. */
  private static final Duration TYPING_PAUSE = Duration.ofMillis(400);

  private final String input;
  private final Background thread = new Background("preview", Platform::runLater);
  private final AtomicLong latest = new AtomicLong();
  private final Supplier<CompletableFuture<Void>> readersClosed;
  private volatile @Nullable Conversion estimating;

  // Only the background thread uses these.
  private final List<Dataset> owned = new ArrayList<>();
  private Settings openedWith = Settings.DEFAULTS;
  private @Nullable Dataset raw;

  /** The input as it was opened before, since users go back and forth, and stitching is slow. */
  private Map<Settings, Dataset> earlier = Map.of();

  private Settings maskedWith = Settings.DEFAULTS;
  private @Nullable Dataset masked;
  private Settings correctedWith = Settings.DEFAULTS;
  private @Nullable Dataset corrected;
  private Settings estimatedWith = Settings.DEFAULTS;
  private Optional<SizeEstimate> estimate = Optional.empty();

  /**
   * An input under some settings.
   *
   * @param stored as it was opened, with no corrections
   * @param whole corrected, but with every series, channel and voxel
   * @param planned nothing if the settings do not suit the input
   * @param refusal the sentence that says so, or empty
   */
  record PlanResult(Dataset stored, Dataset whole, Optional<Planned> planned, String refusal) {}

  /**
   * What a conversion would do.
   *
   * @param chosen the part of the input that it would take
   * @param size nothing until it has been estimated
   */
  record Planned(
      Dataset chosen, Plan plan, OutputStatus outputStatus, Optional<SizeEstimate> size) {}

  /** Nothing is closed until the future that {@code readersClosed} gives has completed. */
  OpenInput(String input, Supplier<CompletableFuture<Void>> readersClosed) {
    this.input = input;
    this.readersClosed = readersClosed;
  }

  /** Plans the job. Only the latest call is answered. */
  void plan(Job job, Consumer<PlanResult> onResult, Consumer<Throwable> onFailure) {
    long request = supersede();
    thread.<Optional<PlanResult>>call(
        () -> isStillWanted(job, request) ? Optional.of(planResult(job)) : Optional.empty(),
        planResult -> planResult.filter(_ -> latest.get() == request).ifPresent(onResult),
        failure -> Optional.of(failure).filter(_ -> latest.get() == request).ifPresent(onFailure));
  }

  /**
   * Estimates the size of the latest plan, which reads voxels. A later plan stops that, and so does
   * damage, which the viewer and the conversion report.
   */
  void estimate(Job job, Planned planned, Consumer<Planned> onEstimate) {
    long request = latest.get();
    thread.call(
        () -> {
          try (Conversion conversion = Conversion.prepare(job, planned.chosen.keptOpen())) {
            estimating = conversion;
            if (latest.get() != request) {
              conversion.cancel();
            }
            estimate = Optional.of(conversion.estimateSize());
            estimatedWith =
                SourceChoices.sizing(job.settings()).with(Options.FORMAT, planned.plan.format());
            return new Planned(planned.chosen, planned.plan, planned.outputStatus, estimate);
          } finally {
            estimating = null;
          }
        },
        result -> Optional.of(result).filter(_ -> latest.get() == request).ifPresent(onEstimate),
        failure -> {
          if (!(failure instanceof ZigguratException)) {
            AppLog.info("No size estimate for " + job.withoutSecrets().input() + ": " + failure);
          }
        });
  }

  /** Makes all earlier requests stale, and returns the next one's number. */
  private long supersede() {
    long request = latest.incrementAndGet();
    Optional.ofNullable(estimating).ifPresent(Conversion::cancel);
    return request;
  }

  private boolean isStillWanted(Job job, long request) {
    if (latest.get() == request && new Location(job.output()).isUrl()) {
      LockSupport.parkNanos(TYPING_PAUSE.toNanos());
    }
    return latest.get() == request;
  }

  /** Opens the input ahead of the first plan, so that it can be shown sooner. */
  void open(Settings settings, Consumer<Dataset> onOpen) {
    thread.call(() -> whole(settings), onOpen, _ -> {});
  }

  /** If the input is a folder on a disk, finds the name of one of its files, which may be empty. */
  void findFileName(Consumer<String> onFolder) {
    thread.call(this::firstFileName, name -> name.ifPresent(onFolder), _ -> {});
  }

  private Optional<String> firstFileName() {
    if (new Location(input).isUrl() || !Files.isDirectory(Path.of(input))) {
      return Optional.empty();
    }
    Path folder = Path.of(input);
    try (Stream<Path> files =
        Files.find(
            folder,
            2,
            (file, facts) ->
                !facts.isDirectory() && !file.getFileName().toString().startsWith("."))) {
      return Optional.of(
          files
              .findFirst()
              .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
              .orElse(""));
    } catch (IOException _) {
      return Optional.of("");
    }
  }

  void openResult(Job job, Consumer<Dataset> onOpen, Consumer<Throwable> onFailure) {
    Settings access = job.settings().only(Options.access()::contains);
    thread.call(() -> own(Ziggurat.open(job.output(), access)), onOpen, onFailure);
  }

  /** Completes when every dataset is closed. */
  CompletableFuture<Void> close() {
    supersede();
    CompletableFuture<Void> readers = readersClosed.get();
    thread.run(
        () -> {
          readers.join();
          owned.reversed().forEach(Dataset::close);
        });
    return thread.drained();
  }

  private PlanResult planResult(Job job) {
    Dataset whole = whole(job.settings());
    try {
      Dataset chosen = Ziggurat.edit(masked(job.settings()), SourceChoices.edits(job.settings()));
      Plan plan = Ziggurat.plan(chosen, job.settings());
      if (new Location(job.output()).isUrl() || !job.output().endsWith(plan.format().ending())) {
        // A typed name may choose the format, and uploads take memory: only the whole job can tell.
        try (Conversion conversion = Conversion.prepare(job, chosen.keptOpen())) {
          plan = conversion.plan();
        }
      }

      // Typing the output's name plans again, and leaves its size as it was.
      boolean isKnown =
          SourceChoices.sizing(job.settings())
              .with(Options.FORMAT, plan.format())
              .equals(estimatedWith);
      Optional<SizeEstimate> size = estimate.filter(_ -> isKnown);
      return new PlanResult(
          requireNonNull(raw),
          whole,
          Optional.of(new Planned(chosen, plan, OutputStatus.of(job), size)),
          "");
    } catch (ZigguratException e) {
      return new PlanResult(
          requireNonNull(raw),
          whole,
          Optional.empty(),
          WindowWording.of(String.valueOf(e.getMessage())));
    }
  }

  /** The same object for as long as the settings that shape it stay the same. */
  private Dataset whole(Settings settings) {
    Settings opening = SourceChoices.opening(settings);
    if (raw == null || !opening.equals(openedWith)) {
      Dataset next =
          earlier.containsKey(opening)
              ? requireNonNull(earlier.get(opening))
              : own(listingTiles(Ziggurat.open(input, opening)));
      earlier = raw == null ? Map.of() : Map.of(openedWith, raw);
      raw = next;
      openedWith = opening;
      masked = null;
      corrected = null;
    }
    Settings corrections = SourceChoices.corrections(settings);
    Settings shaping = corrections.withAll(SourceChoices.masking(settings));
    if (corrected == null || !shaping.equals(correctedWith)) {
      correctedWith = shaping;
      corrected = withMasks(SourceChoices.corrected(raw, corrections), settings);
    }
    return corrected;
  }

  /** Masks that do not fit are left out of the view. Planning reports why. */
  private Dataset withMasks(Dataset whole, Settings settings) {
    try {
      return settings.has(Options.LABELS)
          ? SourceChoices.withMasked(whole, masked(settings).series().getFirst(), settings)
          : whole;
    } catch (ZigguratException _) {
      return whole;
    }
  }

  /** The open input with its masks, whose files are opened once and not for each plan. */
  private Dataset masked(Settings settings) {
    Settings masking = SourceChoices.masking(settings);
    if (masked == null || !masking.equals(maskedWith)) {
      masked = own(Ziggurat.edit(requireNonNull(raw).keptOpen(), masking));
      maskedWith = masking;
    }
    return masked;
  }

  /** A reader may put off listing a mosaic's tiles, which the window's own thread must not do. */
  private static Dataset listingTiles(Dataset dataset) {
    dataset.series().forEach(each -> each.image().tiling().ifPresent(Tiling::positions));
    return dataset;
  }

  private Dataset own(Dataset dataset) {
    owned.add(dataset);
    return dataset;
  }
}
