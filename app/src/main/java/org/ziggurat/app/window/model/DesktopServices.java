package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The desktop's file choosers, clipboard, file manager and notifications. Tests use a fake. */
public interface DesktopServices {
  /** Empty if the user cancels. */
  List<Path> chooseFiles(String title);

  Optional<Path> chooseFolder(String title);

  /** A file to write. The chooser asks about one that exists. */
  Optional<Path> chooseNewFile(String title, String usualName);

  /** Shows a file or folder in the system's file manager. */
  void reveal(Path path);

  void copy(String text);

  /** Tells the user something, if they are looking at another program. */
  void notifyIfAway(String title, String text);
}
