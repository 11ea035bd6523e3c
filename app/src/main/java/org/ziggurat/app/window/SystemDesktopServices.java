package org.ziggurat.app.window;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.image.ImageView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.controlsfx.control.Notifications;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Host;
import org.ziggurat.app.window.model.DesktopServices;
import org.ziggurat.error.ZigguratException;

/** The real desktop: its file choosers, clipboard and file manager. */
final class SystemDesktopServices implements DesktopServices {

  private static final double LOGO_SIDE = 32;

  /** Kept in a field, since a logger that is garbage-collected loses its level. */
  private static final Logger JAVAFX = Logger.getLogger("javafx");

  private final Stage stage;
  private @Nullable File lastFolder;
  private @Nullable Node inNotification;

  SystemDesktopServices(Stage stage) {
    this.stage = stage;
    // A notification stays until the user returns to the window, which may take hours.
    stage
        .focusedProperty()
        .subscribe(
            (_, focused) -> {
              if (focused) {
                dismissNotification();
              }
            });
  }

  /** JavaFX warns at every start that it is on the class path, where it works all the same. */
  static void silenceClassPathWarning() {
    JAVAFX.setLevel(Level.SEVERE);
  }

  @Override
  public List<Path> chooseFiles(String title) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.setInitialDirectory(startingFolder());
    List<File> chosen = chooser.showOpenMultipleDialog(stage);
    return chosen == null ? List.of() : chosen.stream().map(this::remember).toList();
  }

  @Override
  public Optional<Path> chooseFolder(String title) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle(title);
    chooser.setInitialDirectory(startingFolder());
    return Optional.ofNullable(chooser.showDialog(stage)).map(this::remember);
  }

  @Override
  public Optional<Path> chooseNewFile(String title, String usualName) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.setInitialDirectory(startingFolder());
    chooser.setInitialFileName(usualName);
    return Optional.ofNullable(chooser.showSaveDialog(stage)).map(this::remember);
  }

  private @Nullable File startingFolder() {
    return lastFolder != null && lastFolder.isDirectory() ? lastFolder : null;
  }

  private Path remember(File chosen) {
    lastFolder = chosen.getParentFile();
    return chosen.toPath();
  }

  @Override
  public void reveal(Path path) {
    List<String> command;
    if (Host.HERE == Host.MACOS) {
      command = List.of("open", "-R", path.toString());
    } else if (Host.HERE == Host.WINDOWS) {
      command = List.of("explorer.exe", "/select,", path.toString());
    } else {
      command = List.of("xdg-open", Objects.toString(path.getParent(), "/"));
    }
    try {
      new ProcessBuilder(command)
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      throw new ZigguratException(
          "No file manager could be started with "
              + command.getFirst()
              + "; look for "
              + path
              + " yourself.",
          e);
    }
  }

  @Override
  public void copy(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  @Override
  public void notifyIfAway(String title, String text) {
    if (stage.isShowing() && (!stage.isFocused() || stage.isIconified())) {
      dismissNotification();
      ImageView logo = new ImageView(Logo.icon());
      logo.setFitWidth(LOGO_SIDE);
      logo.setFitHeight(LOGO_SIDE);
      inNotification = logo;
      Notifications.create()
          .title(title)
          .text(text)
          .graphic(logo)
          .hideAfter(Duration.INDEFINITE)
          .onAction(_ -> bringForward())
          .show();
    }
  }

  /** ControlsFX gives no handle on a notification, so this presses its close button. */
  private void dismissNotification() {
    Scene popup = inNotification == null ? null : inNotification.getScene();
    if (popup != null && popup.lookup(".close-button") instanceof Button close) {
      close.fire();
    }
    inNotification = null;
  }

  private void bringForward() {
    stage.setIconified(false);
    stage.toFront();
  }
}
