package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A desktop whose choosers give what the test has put in them, and which records the rest. */
public final class FakeDesktopServices implements DesktopServices {
  public final List<Path> revealed = new CopyOnWriteArrayList<>();
  public final List<String> notifications = new CopyOnWriteArrayList<>();
  public volatile List<Path> chosen = List.of();
  public volatile String clipboard = "";

  @Override
  public List<Path> chooseFiles(String title) {
    return chosen;
  }

  @Override
  public Optional<Path> chooseFolder(String title) {
    return chosen.stream().findFirst();
  }

  @Override
  public Optional<Path> chooseNewFile(String title, String usualName) {
    return chosen.stream().findFirst();
  }

  @Override
  public void reveal(Path path) {
    revealed.add(path);
  }

  @Override
  public void copy(String text) {
    clipboard = text;
  }

  @Override
  public void notifyIfAway(String title, String text) {
    notifications.add(text);
  }
}
