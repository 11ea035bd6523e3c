package org.ziggurat.app.window.bench;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.ziggurat.Job;
import org.ziggurat.app.data.Problem;
import org.ziggurat.bench.AffineBenchmark;
import org.ziggurat.bench.AffineResults;
import org.ziggurat.bench.AffineTiming;
import org.ziggurat.bench.Benchmark;
import org.ziggurat.bench.BenchmarkReport;
import org.ziggurat.bench.Listener;
import org.ziggurat.bench.Measurement;
import org.ziggurat.bench.Results;
import org.ziggurat.error.CancelledException;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/** What the benchmark's window shows. It is used on the JavaFX thread only. */
final class BenchmarkModel {
  /** What can be measured. */
  enum Part {
    DISK("Disk", "Which format and codec suit this disk? Nothing is left in the folder."),
    AFFINE(
        "Transform",
        "How fast does each device enlarge a volume from 120 × 160 × 160 to 240 × 320 × 320?");

    private final String label;
    private final String question;

    Part(String label, String question) {
      this.label = label;
      this.question = question;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  final ObjectProperty<Part> part = new SimpleObjectProperty<>(Part.DISK);
  final StringProperty folder = new SimpleStringProperty();
  final BooleanProperty usesImage = new SimpleBooleanProperty();
  final BooleanProperty running = new SimpleBooleanProperty();
  final DoubleProperty fraction = new SimpleDoubleProperty();
  final StringProperty status = new SimpleStringProperty();
  final ObservableList<Measurement> rows = FXCollections.observableArrayList();
  final ObservableList<AffineTiming> timings = FXCollections.observableArrayList();

  /** Empty until a run has finished. */
  final StringProperty json = new SimpleStringProperty("");

  /** The job of the image that is open, if one is. */
  final Optional<Job> image;

  private Runnable cancel = () -> {};
  private BenchmarkReport report = new BenchmarkReport(Optional.empty(), Optional.empty());

  BenchmarkModel(Path startingFolder, Optional<Job> image) {
    this.image = image;
    folder.set(startingFolder.toString());
    part.subscribe(_ -> describe());
  }

  void start() {
    switch (part.get()) {
      case DISK -> measureDisk();
      case AFFINE -> measureAffine();
    }
  }

  private void measureAffine() {
    AffineBenchmark benchmark = AffineBenchmark.of(Settings.DEFAULTS);
    Optional<Results> kept = report.disk();
    timings.clear();
    setReport(new BenchmarkReport(kept, Optional.empty()));
    launch(
        () -> new BenchmarkReport(kept, Optional.of(benchmark.run(new ProgressListener()))),
        benchmark::cancel);
  }

  private void measureDisk() {
    Benchmark benchmark;
    try {
      Path where = Path.of(folder.get());
      benchmark =
          image
              .filter(_ -> usesImage.get())
              .map(
                  job ->
                      Benchmark.ofImage(
                          where,
                          job.settings().only(option -> option.group() != Option.Group.OUTPUT),
                          job.input()))
              .orElseGet(() -> Benchmark.ofNoise(where, Settings.DEFAULTS, OptionalInt.empty()));
    } catch (InvalidPathException _) {
      status.set(folder.get() + " is not a folder's path; choose another.");
      return;
    }
    Optional<AffineResults> kept = report.affine();
    rows.clear();
    setReport(new BenchmarkReport(Optional.empty(), kept));
    launch(
        () -> new BenchmarkReport(Optional.of(benchmark.run(new ProgressListener())), kept),
        benchmark::cancel);
  }

  void cancel() {
    cancel.run();
  }

  private void launch(Supplier<BenchmarkReport> work, Runnable stop) {
    cancel = stop;
    fraction.set(0);
    running.set(true);
    // Not a daemon, so that quitting waits for it to clean up.
    Thread.ofPlatform().name("ziggurat-benchmark").daemon(false).start(() -> run(work));
  }

  private void run(Supplier<BenchmarkReport> work) {
    try {
      BenchmarkReport next = work.get();
      Platform.runLater(() -> setReport(next));
    } catch (CancelledException _) {
      say("The benchmark was cancelled.");
    } catch (RuntimeException | OutOfMemoryError e) {
      say(Problem.of("the benchmark", e).sentence());
    } finally {
      Platform.runLater(() -> running.set(false));
    }
  }

  private void setReport(BenchmarkReport next) {
    report = next;
    json.set(next.disk().isPresent() || next.affine().isPresent() ? next.toJson() : "");
    describe();
  }

  private void describe() {
    Optional<String> measured =
        part.get() == Part.DISK
            ? report.disk().map(Results::describe)
            : report.affine().map(AffineResults::describe);
    status.set(measured.orElse(part.get().question));
  }

  private void say(String sentence) {
    Platform.runLater(() -> status.set(sentence));
  }

  private final class ProgressListener implements Listener {
    @Override
    public void starting(String step, int index, int count) {
      say(step + "…");
      Platform.runLater(() -> fraction.set((double) index / count));
    }

    @Override
    public void measured(Measurement measurement) {
      Platform.runLater(() -> rows.add(measurement));
    }

    @Override
    public void timed(AffineTiming timing) {
      Platform.runLater(() -> timings.add(timing));
    }
  }
}
