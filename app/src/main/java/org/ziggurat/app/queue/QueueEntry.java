package org.ziggurat.app.queue;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.ziggurat.Job;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.report.JobReport;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * One input in the queue: its settings, its output and its state. It belongs to the queue's thread.
 */
public final class QueueEntry {
  private final Location input;
  private Settings settings;
  private String folder;
  private String name = "";
  private String stem = "";
  private String description = "";
  private State state = State.READY;
  private @Nullable Problem problem;
  private Runnable listener = () -> {};

  /** The queue's hook, for the changes that must be saved soon. */
  Runnable onEdit = () -> {};

  @Nullable RunningJob run;

  /** What the report says of the run that made it done; empty if that is not known. */
  String counters = "";

  /** How long that run took. */
  OptionalDouble seconds = OptionalDouble.empty();

  /** Whether the user has agreed that the next run may replace an existing output. */
  boolean replacing;

  /** Whether the next run keeps what the last one finished. */
  boolean resuming;

  /** Who waits for the next run, if not the user. */
  @Nullable Submission submission;

  /** False once it has had a {@link Submission}. */
  boolean isSaved = true;

  /** Where an entry stands. These names are saved in the queue's file. */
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

  public QueueEntry(Location input, RememberedSettings remembered) {
    this.input = input;
    settings = remembered.settings();
    folder = remembered.folder();
  }

  /** Sets what is called, on the queue's thread, after each change to this entry. */
  public void listen(Runnable onChange) {
    listener = onChange;
  }

  public Location input() {
    return input;
  }

  /** The input's name without its folder. */
  public String title() {
    return input.isSample() ? "Sample: cells" : input.name();
  }

  public Settings settings() {
    return settings;
  }

  public void setSettings(Settings value) {
    settings = value;
    edited();
  }

  /** The output's folder as it was typed; empty for {@link #usualFolder}. */
  public String folder() {
    return folder;
  }

  public void setFolder(String value) {
    folder = value;
    edited();
  }

  /** The output's name as it was typed; empty for {@link #usualName}. */
  public String name() {
    return name;
  }

  public void setName(String value) {
    name = value;
    edited();
  }

  /** What tells its usual name from that of a like-named input; empty if there is no need. */
  public String stem() {
    return stem;
  }

  void setStem(String value) {
    if (!value.equals(stem)) {
      stem = value;
      listener.run();
    }
  }

  /** The input's format and size; empty until they are known. */
  public String description() {
    return description;
  }

  public void setDescription(String value) {
    description = value;
    listener.run();
  }

  public State state() {
    return state;
  }

  void setState(State value) {
    state = value;
    edited();
  }

  /** Why it could not be opened or converted. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  public void setProblem(@Nullable Problem value) {
    problem = value;
    listener.run();
  }

  /** The latest attempt to convert it in this process. */
  public Optional<RunningJob> run() {
    return Optional.ofNullable(run);
  }

  /** How long the conversion took, if it is done. */
  public OptionalDouble seconds() {
    return seconds;
  }

  /** What a report says of it, once it has ended. */
  public Optional<JobReport> report() {
    return switch (state) {
      case DONE -> Optional.of(new JobReport(job(), "", counters, settings.has(Options.VERIFY)));
      case FAILED -> problem().map(why -> JobReport.failed(job(), why.sentence()));
      case CANCELLED -> Optional.of(JobReport.failed(job(), "The conversion was cancelled."));
      default -> Optional.empty();
    };
  }

  public RememberedSettings remembered() {
    return new RememberedSettings(settings, folder);
  }

  /** The input's own folder; for the sample or a URL, the user's home. */
  public Location usualFolder() {
    return input.localPath().isPresent() ? input.parent() : new Location(home());
  }

  public String usualName() {
    return nameWith(stem);
  }

  private String nameWith(String ownStem) {
    String usual = Ziggurat.outputName(input.text(), settings);
    return ownStem.isEmpty() ? usual : OutputNames.withStem(usual, input, ownStem);
  }

  /**
   * Where the result goes.
   *
   * @throws SettingsException if the folder or the name cannot be part of a path
   */
  public Location output() {
    return outputWith(stem);
  }

  Location outputWith(String ownStem) {
    try {
      Location parent = folder.isEmpty() ? usualFolder() : typedFolder();
      return name.isEmpty()
          ? OutputNames.free(parent.child(nameWith(ownStem)), input::equals)
          : parent.child(name).absolute();
    } catch (InvalidPathException e) {
      throw new SettingsException("'" + e.getInput() + "' cannot be part of a path; change it.");
    }
  }

  private Location typedFolder() {
    Location typed =
        new Location(folder.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(home())));
    return typed.isUrl() ? typed : Location.of(Path.of(typed.text()).toAbsolutePath().normalize());
  }

  /** The conversion as the user has set it up. */
  public Job job() {
    return new Job(input.text(), output().text(), settings);
  }

  /** The job, with {@code --overwrite} and {@code --resume} if this run is to have them. */
  Job jobToRun() {
    Job job = replacing ? job().with(Options.OVERWRITE, true) : job();
    return resuming ? job.with(Options.RESUME, true) : job;
  }

  private void edited() {
    onEdit.run();
    listener.run();
  }

  private static String home() {
    return System.getProperty("user.home");
  }
}
