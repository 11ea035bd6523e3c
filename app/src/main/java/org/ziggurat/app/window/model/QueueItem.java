package org.ziggurat.app.window.model;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Job;
import org.ziggurat.Locations;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.OutputNames;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.app.queue.RunningJob;
import org.ziggurat.error.SettingsException;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** One input in the queue: what is to be done with it, and how far that has come. */
public final class QueueItem {
  private final String input;
  private final ObjectProperty<Settings> settings = new SimpleObjectProperty<>();
  private final StringProperty folder = new SimpleStringProperty();
  private final StringProperty name = new SimpleStringProperty("");
  private final StringProperty description = new SimpleStringProperty("");
  private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.READY);
  private final ObjectProperty<@Nullable Problem> problem = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable RunningJob> run = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Progress> progress = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable VerificationTask> check = new SimpleObjectProperty<>();
  private final BooleanProperty looseFolder = new SimpleBooleanProperty();
  private boolean replacing;
  private boolean resuming;

  /** The stages of an item's life. */
  public enum State {
    /** Its settings can be changed. */
    READY,
    WAITING,
    RUNNING,
    PAUSED,
    /** Asked to cancel, and finishing the reads under way. */
    STOPPING,
    DONE,
    FAILED,
    CANCELLED;

    /** Whether a conversion is under way. */
    public boolean isActive() {
      return this == RUNNING || this == PAUSED || this == STOPPING;
    }

    /** Whether it is under way or will be. */
    public boolean isQueued() {
      return this == WAITING || isActive();
    }
  }

  public QueueItem(String input, RememberedSettings recipe) {
    this.input = input;
    settings.set(recipe.settings());
    folder.set(recipe.folder());
  }

  public String input() {
    return input;
  }

  /** The input as it may be shown, logged or saved. */
  public String shownInput() {
    return Locations.withoutSecrets(input);
  }

  /** The input's name without its folder. */
  public String title() {
    if (Locations.isUrl(input)) {
      return Locations.name(input);
    }
    return input.equals(Ziggurat.SAMPLE)
        ? "Sample: cells"
        : Objects.toString(Path.of(input).getFileName(), input);
  }

  public Settings settings() {
    return settings.get();
  }

  public ObjectProperty<Settings> settingsProperty() {
    return settings;
  }

  /** The output's folder; empty for the input's own. */
  public StringProperty folderProperty() {
    return folder;
  }

  /** The output's name; empty for one made from the input's. */
  public StringProperty nameProperty() {
    return name;
  }

  /** The format and size, once they are known. */
  public StringProperty descriptionProperty() {
    return description;
  }

  /** Whether the input is a folder whose files might be images in their own right. */
  public ReadOnlyBooleanProperty looseFolderProperty() {
    return looseFolder;
  }

  void setLooseFolder(boolean value) {
    looseFolder.set(value);
  }

  public State state() {
    return state.get();
  }

  public ReadOnlyObjectProperty<State> stateProperty() {
    return state;
  }

  /** Why it could not be opened or converted, or null. */
  public ObjectProperty<@Nullable Problem> problemProperty() {
    return problem;
  }

  /** The latest attempt to convert it since the window opened, or null. */
  public ReadOnlyObjectProperty<@Nullable RunningJob> runProperty() {
    return run;
  }

  /** The latest counters of that attempt, or null. */
  public ReadOnlyObjectProperty<@Nullable Progress> progressProperty() {
    return progress;
  }

  /** The latest check of its output, or null. */
  public ReadOnlyObjectProperty<@Nullable VerificationTask> checkProperty() {
    return check;
  }

  /** How that check stands. No check counts as a cancelled one. */
  public ObservableValue<VerificationTask.Verdict> verdict() {
    return check
        .flatMap(each -> each == null ? null : each.verdictProperty())
        .orElse(VerificationTask.Verdict.CANCELLED);
  }

  /** Starts to compare the output with the source. */
  public void verify() {
    stopCheck();
    check.set(new VerificationTask(job(), title()));
  }

  public RememberedSettings recipe() {
    return new RememberedSettings(settings(), folder.get());
  }

  /**
   * Where the result goes.
   *
   * @throws SettingsException if the folder or the name cannot be part of a path
   */
  public Path output() {
    try {
      Path parent = folder.get().isEmpty() ? usualFolder() : typedFolder();
      if (!name.get().isEmpty()) {
        return parent.resolve(name.get()).normalize();
      }
      Path usual = parent.resolve(usualName());
      return usual.toString().equals(input) ? OutputNames.numbered(usual, 2) : usual;
    } catch (InvalidPathException e) {
      throw new SettingsException("'" + e.getInput() + "' cannot be part of a path; change it.");
    }
  }

  private Path typedFolder() {
    String typed = folder.get().replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(home()));
    return Locations.isUrl(typed)
        ? Locations.toPath(typed, settings())
        : Path.of(typed).toAbsolutePath().normalize();
  }

  public String usualName() {
    return Ziggurat.outputName(input, settings());
  }

  /** The conversion as the user has set it up. */
  public Job job() {
    return new Job(input, output().toString(), settings());
  }

  /** The input's own folder; for the sample or a URL, the user's home. */
  public Path usualFolder() {
    Path parent =
        input.equals(Ziggurat.SAMPLE) || Locations.isUrl(input) ? null : Path.of(input).getParent();
    return parent == null ? Path.of(home()) : parent;
  }

  private static String home() {
    return System.getProperty("user.home");
  }

  /** Whether the user has agreed that the next run may replace an existing output. */
  public boolean isReplacing() {
    return replacing;
  }

  public void setReplacing(boolean value) {
    replacing = value;
  }

  /** Makes the next run carry on with whatever the last one finished. */
  public void setResuming(boolean value) {
    resuming = value;
  }

  /** The job, with the leave that the user has given for this run. */
  public Job jobToRun() {
    Job job = replacing ? job().with(Options.OVERWRITE, true) : job();
    return resuming ? job.with(Options.RESUME, true) : job;
  }

  public void stopCheck() {
    Optional.ofNullable(check.get()).ifPresent(VerificationTask::cancel);
    check.set(null);
  }

  public void setState(State next) {
    state.set(next);
  }

  public void setRun(@Nullable RunningJob next) {
    run.set(next);
    progress.set(null);
  }

  public void setProgress(Progress next) {
    progress.set(next);
  }
}
