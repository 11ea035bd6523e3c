package org.ziggurat.format.czi;

import java.nio.ByteOrder;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.FileNames;

/** Opens CZI files, but leaves one to Bio-Formats if its reader has been given options. */
public final class CziFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    if (!input.head().startsWith(CziHeader.SIGNATURE)
        || settings.getAll(Options.READER_OPTION).stream()
            .anyMatch(option -> option.getKey().startsWith("zeissczi."))) {
      return Optional.empty();
    }
    DatasetBuilder builder = new DatasetBuilder(input.file(), "Zeiss CZI");
    String name = FileNames.stem(input.file().name());
    try (BinaryInput file = new BinaryInput(input.file(), ByteOrder.LITTLE_ENDIAN)) {
      CziHeader header = CziHeader.read(file, 0);
      checkWhole(file, header, builder);
      CziDocument document = new CziDocument(file, header, settings, builder);
      document.addImages(name);
      Optional<Plate> plate = CziPlate.of(document.xml, document.images, name);
      plate.ifPresent(builder::setPlate);
      Map<String, Long> pictures = document.attachments.pictures();
      if (settings.has(Options.KEEP_PRIVATE) && plate.isEmpty()) {
        pictures.forEach(
            (picture, start) ->
                new CziDocument(file, CziHeader.read(file, start), settings, builder)
                    .addImages(picture));
      } else if (!pictures.isEmpty()) {
        builder.note(
            "The label and preview pictures are left out"
                + (plate.isEmpty() ? "; --keep-private keeps them." : ", as they lie in no well."));
      }
    }
    return Optional.of(builder.build());
  }

  private static void checkWhole(BinaryInput file, CziHeader header, DatasetBuilder builder) {
    if (header.part() != 0) {
      String part = "part " + header.part() + " of a document in several files";
      if (header.directory() == 0) {
        throw new ZigguratException(
            file.path() + " is " + part + "; open the one whose name has no number.");
      }
      builder.note("This is only " + part + "; the one whose name has no number opens them all.");
    }
    if (header.isUnfinished()) {
      builder.note(
          "The program that last wrote the file did not finish, so it may lack something.");
    }
  }
}
