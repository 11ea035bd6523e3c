package org.ziggurat.app.window.model;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javafx.application.Platform;
import javax.imageio.ImageIO;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.Problem;
import org.ziggurat.error.ZigguratException;

/** Saves a picture of the view as a PNG file. */
public final class PictureExport {
  private static final Background BACKGROUND = new Background("picture", Platform::runLater);

  private PictureExport() {}

  /** Asks where to save it, and says when that is done. */
  public static void save(MainModel model, BufferedImage picture) {
    String stem =
        model.selection().current().map(item -> item.entry().input().stem()).orElse("image");
    model
        .desktop()
        .chooseNewFile("Save the view", stem + "-view.png")
        .ifPresent(
            chosen ->
                BACKGROUND.call(
                    () -> write(picture, chosen),
                    file ->
                        model
                            .messages()
                            .tell(
                                Note.Tone.SUCCESS,
                                "The view is saved as " + file.getFileName() + ".",
                                new Action("Show in folder", () -> model.desktop().reveal(file))),
                    failure -> model.messages().report(Problem.of("the picture", failure))));
  }

  private static Path write(BufferedImage picture, Path chosen) {
    boolean hasEnding = chosen.toString().toLowerCase(Locale.ROOT).endsWith(".png");
    Path file = hasEnding ? chosen : Path.of(chosen + ".png");
    // The chooser has asked about replacing only the name that was typed.
    if (!hasEnding && Files.exists(file)) {
      throw new ZigguratException(file + " already exists; choose another name.");
    }

    try (OutputStream out = Files.newOutputStream(file)) {
      ImageIO.write(picture, "png", out);
    } catch (IOException e) {
      throw new ZigguratException("Cannot write " + file + "; choose another folder.", e);
    }
    return file;
  }
}
