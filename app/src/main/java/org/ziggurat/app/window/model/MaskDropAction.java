package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ziggurat.Locations;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.data.Background;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** A file that is dropped on the image in view, and may be a mask for it. */
public final class MaskDropAction {
  private static final Background LOOKING = new Background("mask");

  private MaskDropAction() {}

  /** Asks whether a single file that fits the image is its mask, and opens anything else. */
  public static void take(MainModel workspace, List<String> files) {
    Dataset source = workspace.preview().inspection().sourceProperty().get();
    Optional<QueueItem> shown =
        workspace.selection().current().filter(item -> item.state() == QueueItem.State.READY);
    if (source == null
        || shown.isEmpty()
        || files.size() != 1
        || Locations.isUrl(files.getFirst())
        || files.getFirst().equals(shown.get().input())) {
      workspace.open(files);
      return;
    }
    QueueItem item = shown.get();
    Path file = Path.of(files.getFirst());

    Settings settings = item.settings().with(Options.LABELS, Mask.of(file));
    Action open = new Action("Open as an image", () -> workspace.open(files));
    Action add = new Action("Add as labels", () -> addTo(item, settings, workspace.messages()));
    LOOKING.call(
        () -> fits(item.input(), settings),
        fits -> {
          if (fits) {
            workspace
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
    if (item.state() == QueueItem.State.READY) {
      item.settingsProperty().set(settings);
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
