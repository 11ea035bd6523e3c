package org.ziggurat.convert.verify;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.FlatField;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Settings;

/** Finds the flat field and the dark frame, of which a receipt has only the names. */
final class CorrectionFiles {
  private CorrectionFiles() {}

  /** Recorded settings with each file that the user gives, or else that lies beside the input. */
  static Settings located(Settings recorded, Settings given, Location input) {
    Settings settings = recorded;
    for (Map.Entry<Option<?>, Path> entry : FlatField.filesIn(recorded).entrySet()) {
      Option<?> option = entry.getKey();
      String name = String.valueOf(entry.getValue().getFileName());
      Path file =
          Optional.ofNullable(FlatField.filesIn(given).get(option))
              .or(() -> input.localPath().flatMap(path -> near(path, name)))
              .orElseThrow(
                  () ->
                      new SettingsException(
                          "The output was corrected with %s; give that file with %s."
                              .formatted(name, option)));
      settings = settings.withText(option, file.toString());
    }
    return settings;
  }

  private static Optional<Path> near(Path input, String name) {
    return Stream.of(input.resolve(name), input.resolveSibling(name))
        .filter(Files::exists)
        .findFirst();
  }
}
