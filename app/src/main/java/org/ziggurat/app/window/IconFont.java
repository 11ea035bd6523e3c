package org.ziggurat.app.window;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.text.Font;
import org.kordamp.ikonli.IkonHandler;
import org.kordamp.ikonli.IkonResolverProvider;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.JavaFXFontLoader;
import org.ziggurat.app.data.AppLog;

/**
 * The font of the icons. JavaFX loads a font in a jar through the temporary folder, and draws empty
 * boxes if it cannot write there.
 */
final class IconFont {
  private static final double SIZE = 16;

  private IconFont() {}

  /** Loads the font from a copy in a folder, if it has not loaded by itself. */
  static void ensureLoaded(Path folder) {
    IkonHandler handler =
        IkonResolverProvider.getInstance(JavaFXFontLoader.getInstance())
            .resolve(Feather.TAG.getDescription());
    if (handler.getFont() != null) {
      return;
    }
    try (InputStream packed = handler.getFontResourceAsStream()) {
      byte[] font = packed.readAllBytes();
      Path copy = Files.createDirectories(folder).resolve("icons.ttf");
      // Another window may be reading the file.
      if (!Files.exists(copy) || Files.size(copy) != font.length) {
        Files.write(copy, font);
      }
      // JavaFX takes the path as it stands, and would not decode the escapes of a URI.
      handler.setFont(Font.loadFont("file:" + copy.toAbsolutePath(), SIZE));
    } catch (IOException e) {
      AppLog.failure("The icons' font cannot be unpacked.", e);
    }
  }
}
