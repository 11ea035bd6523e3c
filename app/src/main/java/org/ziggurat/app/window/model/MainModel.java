package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.AppLog;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Licences;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.app.queue.ShellCommand;
import org.ziggurat.error.SettingsException;
import org.ziggurat.plugin.Plugin;

/** The whole window's state, and the actions that span its parts. */
public final class MainModel {
  private final DesktopServices desktop;
  private final AppLog log;
  private final Preferences preferences;
  private final Messages messages;
  private final QueueModel queue;
  private final InputScanner scanner;
  private final Selection selection;
  private final SettingsForm form;
  private final Presets presets;
  private final Preview preview;
  private final ObjectsModel objects;
  private final JobSetupModel setup;
  private final EnqueueAction enqueueAction;
  private final SharedSettings shared;
  private final BatchResults results;
  private final CompletionNotices completions;
  private final PluginInstaller installer;
  private final DroppedTable droppedTable;
  private final WatchModel watch;

  /** Restores what the last run left, and resumes its unfinished conversions. */
  public MainModel(Environment environment) {
    desktop = environment.desktop();
    log = new AppLog(environment.dataFolder().resolve("logs"));
    AppLog.info("Ziggurat " + Ziggurat.version() + " has started.");
    preferences = new Preferences(environment.dataFolder());
    messages = new Messages(desktop);
    queue = new QueueModel(environment.dataFolder(), item -> completions().announce(item));
    scanner = new InputScanner(queue, preferences.rememberedProperty()::get);
    selection = new Selection(queue);
    form = new SettingsForm(selection.currentProperty(), preferences);
    presets = new Presets(form, preferences, messages);
    preview = new Preview(form, messages);
    objects = new ObjectsModel(preview, messages, desktop);
    selection.currentProperty().subscribe(preview::follow);
    setup = new JobSetupModel(selection.currentProperty(), form, preview);
    enqueueAction = new EnqueueAction(queue, messages);
    shared = new SharedSettings(selection, messages);
    results = new BatchResults(queue, messages, desktop);
    completions = new CompletionNotices(queue, selection, preview, messages, desktop);
    installer = new PluginInstaller(environment, this::installed);
    droppedTable = new DroppedTable(messages, desktop);
    watch = new WatchModel(environment.dataFolder(), queue.jobs(), messages, desktop);
    scanner.reinspect();
    queue.jobs().startNext();
  }

  public DesktopServices desktop() {
    return desktop;
  }

  public Preferences preferences() {
    return preferences;
  }

  public Messages messages() {
    return messages;
  }

  public QueueModel queue() {
    return queue;
  }

  public InputScanner scanner() {
    return scanner;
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

  public ObjectsModel objects() {
    return objects;
  }

  public JobSetupModel setup() {
    return setup;
  }

  public BatchResults results() {
    return results;
  }

  public CompletionNotices completions() {
    return completions;
  }

  public PluginInstaller installer() {
    return installer;
  }

  public WatchModel watch() {
    return watch;
  }

  public DroppedTable droppedTable() {
    return droppedTable;
  }

  /** Adds files, folders or the sample to the queue, and shows the first. */
  public void open(List<String> inputs) {
    List<QueueItem> items = scanner.add(inputs.stream().filter(input -> !input.isEmpty()).toList());
    items.stream().findFirst().ifPresent(selection::select);
    preferences.addRecent(items.stream().map(item -> item.entry().input()).toList());
  }

  public void chooseFiles() {
    open(desktop.chooseFiles("Open images").stream().map(Path::toString).toList());
  }

  public void chooseInputFolder() {
    open(desktop.chooseFolder("Open a folder").stream().map(Path::toString).toList());
  }

  public void chooseOutputFolder() {
    desktop
        .chooseFolder("Save results in")
        .map(Path::toString)
        .ifPresent(form.folderProperty()::set);
  }

  /** Replaces the folder in view with the files in it. */
  public void splitFolder() {
    selection.current().ifPresent(scanner::split);
  }

  /** Converts the selected items, with the settings on screen. */
  public void convert() {
    boolean isBlocked =
        selection.current().filter(QueueItem::isReady).isPresent() && !setup.convertible().get();
    if (!isBlocked) {
      convert(selection.ready());
    }
  }

  /**
   * Converts every image that is ready with the settings on screen, unless a field holds an error.
   */
  public void convertAll() {
    if (form.errorProperty().get().isEmpty()) {
      convert(queue.inState(State.READY).stream().filter(item -> !item.isTable()).toList());
    } else {
      messages.tell(Note.Tone.DANGER, form.errorProperty().get());
    }
  }

  private void convert(List<QueueItem> items) {
    shared.adopt(items, () -> enqueueAction.submit(items));
  }

  /** Gives the settings in view to {@link Selection#others}, asking about the source's settings. */
  public void applyToOthers() {
    selection.current().filter(QueueItem::isReady).ifPresent(shared::applyToOthers);
  }

  /** What can be done with the selected items, for the menu on a right click. */
  public List<Action> actionsOnSelection() {
    List<Action> actions = new ArrayList<>();
    List<QueueItem> items = selection.all();
    if (!selection.ready().isEmpty()) {
      actions.add(new Action("Convert", this::convert));
    }
    if (selection.current().filter(QueueItem::isReady).isPresent()
        && !selection.others().isEmpty()) {
      actions.add(new Action("Apply settings to the others", this::applyToOthers));
    }
    if (items.size() == 1) {
      actions.addAll(completions.actions(items.getFirst()));
      items
          .getFirst()
          .entry()
          .input()
          .localPath()
          .ifPresent(
              path -> actions.add(new Action("Show input in folder", () -> desktop.reveal(path))));
      actions.add(new Action("Copy as command", this::copyCommand));
    } else {
      if (items.stream().anyMatch(QueueItem::isVerifiable)) {
        actions.add(new Action("Verify", () -> results.verify(items)));
      }
      if (items.stream().anyMatch(item -> item.state().isQueued())) {
        actions.add(new Action("Cancel", this::cancelSelected));
      }
    }
    actions.add(new Action("Remove from the list", this::removeSelected));
    return actions;
  }

  /** From the last, so that cancelling one does not start the next. */
  public void cancelSelected() {
    selection.all().reversed().forEach(item -> queue.jobs().cancel(item.entry()));
  }

  public void copyCommand() {
    try {
      selection.current().map(item -> ShellCommand.of(item.entry().job())).ifPresent(this::copy);
    } catch (SettingsException e) {
      messages.report(Problem.of("the command", e));
    }
  }

  private void copy(String command) {
    desktop.copy(command);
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

  /** Says which copy of Bio-Formats is in use, and offers another. */
  public void showPlugins() {
    installer.ask(Plugin.BIO_FORMATS, messages);
  }

  public void showLog() {
    Action reveal = new Action("Show in folder", () -> desktop.reveal(log.file()));
    new Background("log", Platform::runLater)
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
            new Action("Copy", () -> desktop.copy(Licences.thirdParty()))));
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
    CompletableFuture<Void> stopped = CompletableFuture.allOf(watch.close(), queue.close());
    preview.follow(null);
    return CompletableFuture.allOf(stopped, preferences.saved(), released(), droppedTable.close())
        .thenRun(log::close);
  }

  /** Completes when the images that are no longer in view have freed their files and memory. */
  public CompletableFuture<Void> released() {
    return preview.selectedItem().closed();
  }

  private void installed(Plugin plugin) {
    messages.tell(Note.Tone.SUCCESS, plugin.title() + " is ready to use.");
    preview.selectedItem().replan();
    scanner.reinspect();
  }
}
