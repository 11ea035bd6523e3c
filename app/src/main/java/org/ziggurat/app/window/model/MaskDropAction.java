package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Background;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** A file that is dropped on the image in view, and may be a mask for it. */
public final class MaskDropAction {
  private static final Background BACKGROUND = new Background("mask", Platform::runLater);

  private MaskDropAction() {}

  /** Asks whether a single file that fits the image is its mask, and opens anything else. */
  public static void take(MainModel model, List<String> files) {
    Dataset source = model.preview().selectedItem().sourceProperty().get();
    Optional<QueueItem> shown = model.selection().current().filter(item -> item.isReady());
    if (source == null
        || shown.isEmpty()
        || files.size() != 1
        || new Location(files.getFirst()).isUrl()
        || new Location(files.getFirst()).isSample()
        || files.getFirst().equals(shown.get().entry().input().text())) {
      model.open(files);
      return;
    }
    QueueItem item = shown.get();
    Path file = Path.of(files.getFirst());

    Settings settings = item.settings().with(Options.LABELS, Mask.of(file));
    Action open = new Action("Open as an image", () -> model.open(files));
    Action add = new Action("Add as labels", () -> addTo(item, settings, model.messages()));
    BACKGROUND.call(
        () -> fits(item.entry().input().text(), settings),
        fits -> {
          if (fits) {
            model
                .messages()
                .ask(
                    Prompt.asking(
                        "Is this a mask?",
                        file.getFileName()
                            + " has the size of "
                            + item.title()
                            + ". As a mask, it is kept with that image as labels.",
                        Prompt.CANCEL,
                        open,
                        add));
          } else {
            open.effect().run();
          }
        });
  }

  private static void addTo(QueueItem item, Settings settings, Messages messages) {
    if (item.isReady()) {
      item.entry().setSettings(settings);
      messages.tell(Note.Tone.SUCCESS, "The mask will be written with " + item.title() + ".");
    }
  }

  private static boolean fits(String input, Settings settings) {
    try (Dataset _ = Ziggurat.open(input, settings)) {
      return true;
    } catch (ZigguratException _) {
      return false;
    }
  }
}
