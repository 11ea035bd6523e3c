package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.ziggurat.image.Location;

/** Asks for the source that an output was made from, which its receipt knows only by name. */
final class SourcePrompt {
  private SourcePrompt() {}

  /** {@code name} is the source's, or empty if it is not known. */
  static void ask(
      Location output,
      String name,
      Messages messages,
      DesktopServices desktop,
      Consumer<Location> then) {
    StringProperty typed =
        new SimpleStringProperty(
            name.isEmpty() || name.equals(Location.SAMPLE)
                ? name
                : output.parent().child(name).toString());
    String title = "Choose the source of " + output.name();
    Consumer<Path> chosen = path -> then.accept(Location.of(path));
    messages.ask(
        new Prompt(
            "Verify against the source",
            "The path or address of "
                + (name.isEmpty() ? "what" : name + ", which")
                + " this was made from.",
            "",
            Optional.of(typed),
            List.of(),
            List.of(
                Prompt.CANCEL,
                new Action(
                    "Choose a file…",
                    () -> desktop.chooseFiles(title).stream().findFirst().ifPresent(chosen)),
                new Action("Choose a folder…", () -> desktop.chooseFolder(title).ifPresent(chosen)),
                new Action("Verify", () -> then.accept(new Location(typed.get().strip())))),
            false));
  }
}
