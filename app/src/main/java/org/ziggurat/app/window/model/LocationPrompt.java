package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.ziggurat.app.queue.RememberedSettings;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Asks for a URL to open, and for how its server is reached, which later images inherit. */
public final class LocationPrompt {
  private final MainModel workspace;
  private final StringProperty address = new SimpleStringProperty("");
  private final List<OptionField> fields;
  private Settings settings;

  private LocationPrompt(MainModel workspace) {
    this.workspace = workspace;
    settings = workspace.preferences().recipeProperty().get().settings();
    fields = Options.access().stream().map(option -> new OptionField(option, this::set)).toList();
    fields.forEach(field -> field.load(settings));
  }

  public static void ask(MainModel workspace) {
    new LocationPrompt(workspace).ask();
  }

  private void set(Option<?> option, Settings value) {
    settings = settings.without(option).withAll(value);
  }

  private void ask() {
    workspace
        .messages()
        .ask(
            new Prompt(
                "Open a location",
                "The s3:// or https:// address of a Zarr, N5, SpatialData or TIFF image.",
                "",
                Optional.of(address),
                fields,
                List.of(Prompt.CANCEL, new Action("Open", this::open)),
                false));
  }

  /** A mistyped server must not send the request to another. */
  private void open() {
    if (fields.stream().anyMatch(field -> !field.errorProperty().get().isEmpty())) {
      ask();
      return;
    }
    RememberedSettings last = workspace.preferences().recipeProperty().get();
    workspace.preferences().recipeProperty().set(new RememberedSettings(settings, last.folder()));
    workspace.open(List.of(address.get().strip()));
    // The address may be in the list already, from a try with other settings.
    workspace
        .form()
        .change(
            own ->
                own.only(Predicate.not(Options.access()::contains))
                    .withAll(settings.only(Options.access()::contains)));
  }
}
