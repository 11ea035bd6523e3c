package org.ziggurat.app.window.bench;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.ziggurat.Job;
import org.ziggurat.bench.Benchmark;
import org.ziggurat.bench.Measurement;
import org.ziggurat.bench.Results;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/** What the benchmark's window shows. It is used on the JavaFX thread only. */
final class BenchmarkModel {
  final StringProperty folder = new SimpleStringProperty();
  final BooleanProperty usesImage = new SimpleBooleanProperty();
  final BooleanProperty running = new SimpleBooleanProperty();
  final DoubleProperty fraction = new SimpleDoubleProperty();
  final StringProperty status =
      new SimpleStringProperty(
          "Which format and codec suit this disk? Nothing is left in the folder.");
  final ObservableList<Measurement> rows = FXCollections.observableArrayList();

  /** Empty until a run has finished. */
  final StringProperty json = new SimpleStringProperty("");

  /** The job of the image that is open, if one is. */
  final Optional<Job> image;

  private Runnable cancel = () -> {};

  BenchmarkModel(Path startingFolder, Optional<Job> image) {
    this.image = image;
    folder.set(startingFolder.toString());
  }

  void start() {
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
    cancel = benchmark::cancel;
    rows.clear();
    json.set("");
    running.set(true);
    // Not a daemon, so that quitting waits for it to clean up.
    Thread.ofPlatform().name("ziggurat-benchmark").daemon(false).start(() -> run(benchmark));
  }

  void cancel() {
    cancel.run();
  }

  private void run(Benchmark benchmark) {
    try {
      Results results =
          benchmark.run(
              new Benchmark.Listener() {
                @Override
                public void starting(String step, int index, int count) {
                  Platform.runLater(
                      () -> {
                        status.set(step + "…");
                        fraction.set((double) index / count);
                      });
                }

                @Override
                public void measured(Measurement measurement) {
                  Platform.runLater(() -> rows.add(measurement));
                }
              });
      end(results.describe(), results.toJson());
    } catch (CancelledException _) {
      end("The benchmark was cancelled.", "");
    } catch (RuntimeException | OutOfMemoryError e) {
      end(
          e instanceof ZigguratException
              ? String.valueOf(e.getMessage())
              : "The benchmark failed: " + e,
          "");
    }
  }

  private void end(String sentence, String report) {
    Platform.runLater(
        () -> {
          status.set(sentence);
          json.set(report);
          running.set(false);
        });
  }
}
