package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Licences;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.JobQueue;
import org.ziggurat.app.queue.ShellCommand;
import org.ziggurat.app.window.model.QueueItem.State;
import org.ziggurat.error.SettingsException;
import org.ziggurat.plugin.Plugin;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/** The whole window's state, and the actions that span its parts. */
public final class MainModel {
  private final DesktopServices host;
  private final AppLog log;
  private final Preferences preferences;
  private final Messages messages;
  private final JobQueue queue;
  private final InputScanner intake;
  private final Selection selection;
  private final SettingsForm form;
  private final Presets presets;
  private final Preview preview;
  private final JobSetupModel setup;
  private final EnqueueAction submission;
  private final CompletionNotices outcomes;
  private final PluginInstaller installer;

  /** Restores what the last run left, and takes up its unfinished conversions. */
  public MainModel(Environment environment) {
    host = environment.host();
    log = new AppLog(environment.dataFolder().resolve("logs"));
    AppLog.info("Ziggurat " + Ziggurat.version() + " has started.");
    preferences = new Preferences(environment.dataFolder());
    messages = new Messages(host);
    queue = new JobQueue(environment.dataFolder(), item -> outcomes().announce(item));
    intake = new InputScanner(queue, preferences.recipeProperty()::get);
    selection = new Selection(queue);
    form = new SettingsForm(selection.currentProperty(), preferences);
    presets = new Presets(form, preferences, messages);
    preview = new Preview(form, messages);
    selection.currentProperty().subscribe(preview::follow);
    setup = new JobSetupModel(selection.currentProperty(), form, preview);
    submission = new EnqueueAction(queue, messages);
    outcomes = new CompletionNotices(queue, selection, preview, messages, host);
    installer = new PluginInstaller(environment, this::installed);
    intake.reinspect();
    queue.startNext();
  }

  public DesktopServices host() {
    return host;
  }

  public Preferences preferences() {
    return preferences;
  }

  public Messages messages() {
    return messages;
  }

  public JobQueue queue() {
    return queue;
  }

  public InputScanner intake() {
    return intake;
  }

  public Selection selection() {
    return selection;
  }

  public SettingsForm form() {
    return form;
  }

  public Presets presets() {
    return presets;
  }

  public Preview preview() {
    return preview;
  }

  public JobSetupModel setup() {
    return setup;
  }

  public CompletionNotices outcomes() {
    return outcomes;
  }

  public PluginInstaller installer() {
    return installer;
  }

  /** Adds files, folders or the sample to the queue, and shows the first. */
  public void open(List<String> inputs) {
    intake.add(inputs).stream().findFirst().ifPresent(selection::select);
  }

  public void chooseFiles() {
    open(host.chooseFiles("Open images").stream().map(Path::toString).toList());
  }

  public void chooseInputFolder() {
    open(host.chooseFolder("Open a folder").stream().map(Path::toString).toList());
  }

  public void chooseOutputFolder() {
    host.chooseFolder("Save results in").map(Path::toString).ifPresent(form.folderProperty()::set);
  }

  /** Replaces the folder in view with the files in it. */
  public void splitFolder() {
    selection.current().ifPresent(intake::split);
  }

  /** Converts the item in view. */
  public void convert() {
    selection
        .current()
        .filter(item -> item.state() == State.READY && setup.convertible().get())
        .ifPresent(item -> submission.submit(List.of(item)));
  }

  /** Converts every item that is ready, unless a field on the screen has a mistake in it. */
  public void convertAll() {
    if (form.errorProperty().get().isEmpty()) {
      submission.submit(queue.inState(State.READY));
    } else {
      messages.tell(Note.Tone.DANGER, form.errorProperty().get());
    }
  }

  /** Gives the settings in view to the selection's peers, asking about those of the source. */
  public void applyToPeers() {
    selection.current().ifPresent(from -> applyTo(selection.peers(), from));
  }

  private void applyTo(List<QueueItem> peers, QueueItem from) {
    Settings ofSource = from.settings().only(option -> option.group() == Option.Group.SOURCE);
    Consumer<Settings> apply =
        extra -> {
          for (QueueItem peer : peers) {
            Settings own = peer.settings().only(option -> option.group() == Option.Group.SOURCE);
            peer.settingsProperty().set(own.withAll(extra).withAll(from.recipe().settings()));
            peer.folderProperty().set(from.recipe().folder());
          }
          messages.tell(
              Note.Tone.SUCCESS,
              "Applied to " + NumberText.count(peers.size(), "other image") + ".");
        };
    if (ofSource.equals(Settings.DEFAULTS)) {
      apply.accept(ofSource);
    } else {
      messages.ask(
          Prompt.asking(
              "Apply the source's settings too?",
              "These were set for "
                  + from.title()
                  + ", and may not suit the others:\n\n"
                  + ofSource,
              Prompt.CANCEL,
              new Action("Apply these too", () -> apply.accept(ofSource)),
              new Action("Output only", () -> apply.accept(Settings.DEFAULTS))));
    }
  }

  public void copyCommand() {
    try {
      selection.current().map(item -> ShellCommand.of(item.job())).ifPresent(this::copy);
    } catch (SettingsException e) {
      messages.report(Problem.of("the command", e));
    }
  }

  private void copy(String command) {
    host.copy(command);
    messages.tell(Note.Tone.SUCCESS, "The command is on the clipboard.");
  }

  /** Takes the selected items off the list, asking first if one is being converted. */
  public void removeSelected() {
    List<QueueItem> items = selection.all();
    if (items.stream().noneMatch(item -> item.state().isActive())) {
      queue.remove(items);
    } else {
      messages.ask(
          Prompt.warning(
              "Cancel the conversion?",
              "It is still running. Removing it from the list stops it.",
              new Action("Keep converting", () -> {}),
              new Action("Remove", () -> queue.remove(items))));
    }
  }

  public void showLog() {
    Action reveal = new Action("Show in folder", () -> host.reveal(log.file()));
    new Background("log")
        .call(
            log::tail,
            text -> messages.ask(Prompt.showing(Prompt.LOG, log.file().toString(), text, reveal)));
  }

  public void showAbout() {
    messages.ask(
        Prompt.showing(
            "Ziggurat " + Ziggurat.version(),
            "Turns microscopy images of any size into multiscale pyramids, in one pass.\n\n"
                + Licences.own(),
            Licences.thirdParty(),
            new Action("Copy", () -> host.copy(Licences.thirdParty()))));
  }

  /** Calls {@code quit}, but during a conversion only once the user has agreed. */
  public void askToQuit(Runnable quit) {
    QueueItem active = queue.activeProperty().get();
    if (active == null) {
      quit.run();
    } else {
      messages.ask(
          Prompt.warning(
              "Quit during a conversion?",
              active.title()
                  + " is not finished. Ziggurat will take it up again at its next start.",
              new Action("Keep converting", () -> {}),
              new Action("Quit", quit)));
    }
  }

  /** Stops all work. Completes when everything is saved and every file is closed. */
  public CompletableFuture<Void> close() {
    installer.cancel();
    CompletableFuture<Void> stopped = queue.close();
    preview.follow(null);
    return CompletableFuture.allOf(stopped, preferences.saved(), released()).thenRun(log::close);
  }

  /** Completes when the images that are no longer in view have freed their files and memory. */
  public CompletableFuture<Void> released() {
    return preview.inspection().closed();
  }

  private void installed(Plugin plugin) {
    messages.tell(Note.Tone.SUCCESS, plugin.title() + " is ready to use.");
    preview.inspection().replan();
    intake.reinspect();
  }
}
