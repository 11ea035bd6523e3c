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

/** Asks for a URL to open, and for the S3 options, which later images inherit. */
public final class LocationPrompt {
  private final MainModel model;
  private final StringProperty address = new SimpleStringProperty("");
  private final List<OptionField> fields;
  private Settings settings;

  private LocationPrompt(MainModel model) {
    this.model = model;
    settings = model.preferences().rememberedProperty().get().settings();
    fields = Options.access().stream().map(option -> new OptionField(option, this::set)).toList();
    fields.forEach(field -> field.load(settings));
  }

  public static void ask(MainModel model) {
    new LocationPrompt(model).ask();
  }

  private void set(Option<?> option, Settings value) {
    settings = settings.without(option).withAll(value);
  }

  private void ask() {
    model
        .messages()
        .ask(
            new Prompt(
                "Open a location",
                "The s3:// or https:// address of an image, such as a Zarr store, a TIFF or a"
                    + " slide.",
                "",
                Optional.of(address),
                fields,
                List.of(Prompt.CANCEL, new Action("Open", this::open)),
                false));
  }

  /** Asks again after an invalid option, since ignoring it would contact another server. */
  private void open() {
    if (fields.stream().anyMatch(field -> !field.errorProperty().get().isEmpty())) {
      ask();
      return;
    }
    RememberedSettings last = model.preferences().rememberedProperty().get();
    model.preferences().rememberedProperty().set(new RememberedSettings(settings, last.folder()));
    model.open(List.of(address.get().strip()));
    // The address may be in the list already, from a try with other settings.
    model
        .form()
        .change(
            own ->
                own.only(Predicate.not(Options.access()::contains))
                    .withAll(settings.only(Options.access()::contains)));
  }
}
