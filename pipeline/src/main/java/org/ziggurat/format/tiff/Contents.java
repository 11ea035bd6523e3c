package org.ziggurat.format.tiff;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** What a dialect has found in a file, gathered on its way to a {@link Dataset}. */
final class Contents {
  final List<TiffSource> images = new ArrayList<>();
  final Set<String> notes = new LinkedHashSet<>();
  final Set<Path> files = new LinkedHashSet<>();
  final String format;
  Optional<Plate> plate = Optional.empty();

  Contents(String format, Path file) {
    this.format = format;
    files.add(file);
  }

  /** The contents of a file that holds one image. */
  static Contents of(String format, ImageInfo info, PageStack stack) {
    Contents contents = new Contents(format, stack.first().file());
    contents.images.add(new TiffSource(info, stack));
    return contents;
  }

  /** How many planes of the images lie on no page. */
  long missingPlanes() {
    long missing = 0;
    for (TiffSource image : images) {
      for (int i = 0; i < image.stack().size(); i++) {
        missing += image.stack().page(i) == null ? 1 : 0;
      }
    }
    return missing;
  }

  Dataset toDataset(Settings settings) {
    long missing = missingPlanes();
    if (missing > 0) {
      String planes = Text.count(missing, "plane");
      if (!settings.has(Options.FILL_GAPS)) {
        throw new ZigguratException(
            "%s has no page for %s; if the acquisition skipped them or was stopped, pass --fill-gaps"
                    .formatted(files.iterator().next(), planes)
                + " to read them as zeros.");
      }
      notes.add("Missing, and read as zeros: " + planes + ".");
    }
    List<Series> series = new ArrayList<>();
    long empty = 0;
    for (TiffSource image : images) {
      series.add(Series.of(image));
      PageStack stack = image.stack();
      for (int i = 0; i < stack.size(); i++) {
        Page page = stack.page(i);
        empty += page == null || page.blocks() == null ? 0 : page.blocks().empty();
      }
      if (stack.first().encoding().photometric == PageEncoding.WHITE_IS_ZERO) {
        notes.add("The file shows zero as white; its values are kept, so it will look inverted.");
      }
    }
    if (empty > 0) {
      notes.add("Strips or tiles that the file leaves empty read as zeros: " + empty + ".");
    }
    return Dataset.of(format, series, List.copyOf(files))
        .withPlate(plate)
        .plusNotes(List.copyOf(notes));
  }
}
