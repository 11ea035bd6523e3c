package org.ziggurat.settings;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Where the picture of the uneven light comes from.
 *
 * @param file nothing if it is estimated from the tiles. It is made absolute, so that resuming and
 *     verifying find it from any folder.
 */
public record FlatField(Optional<Path> file) {
  public static final FlatField AUTO = new FlatField(Optional.empty());

  public FlatField {
    file = file.map(Path::toAbsolutePath);
  }

  static Syntax<FlatField> syntax() {
    return Syntax.of(
        "FILE",
        "a file on a disk or a share, or auto",
        text ->
            text.strip().equalsIgnoreCase("auto")
                ? AUTO
                : new FlatField(Optional.of(localFile(text))));
  }

  static Syntax<Path> darkFrameSyntax() {
    return Syntax.of("FILE", "a file on a disk or a share", FlatField::localFile);
  }

  private static Path localFile(String text) {
    return Path.of(Syntax.require(!text.isEmpty() && !text.contains("://"), text)).toAbsolutePath();
  }

  /** The files that some settings correct the light with, by their options. */
  public static Map<Option<?>, Path> filesIn(Settings settings) {
    Map<Option<?>, Path> files = new LinkedHashMap<>();
    settings
        .get(Options.FLAT_FIELD)
        .flatMap(FlatField::file)
        .ifPresent(file -> files.put(Options.FLAT_FIELD, file));
    settings.get(Options.DARK_FRAME).ifPresent(file -> files.put(Options.DARK_FRAME, file));
    return files;
  }

  @Override
  public String toString() {
    return file.map(Path::toString).orElse("auto");
  }
}
