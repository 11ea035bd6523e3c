package org.ziggurat.format.tiff;

import java.util.List;
import java.util.Locale;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;

/** The thumbnail, label and macro pictures that come with a slide, and can identify a patient. */
final class SlidePhotographs {
  private SlidePhotographs() {}

  /** Adds each page as a further series if the user has asked for them, or notes their absence. */
  static void addOrNote(List<Page> pages, TiffFile file, DatasetBuilder builder) {
    int leftOut = 0;
    for (Page page : pages) {
      if (file.keepsPrivate() && page.encoding().unsupportedFeature == null) {
        PageStack stack = PageStack.along(Axis.Z, List.of(page));
        ImageInfo info = DisplayTags.describe(name(file.ifd(page.ifd())), stack, file);
        // Scanners copy the slide's resolution tags to these pages.
        builder.add(new TiffSource(info.withCalibration(Calibration.NONE), stack));
      } else {
        leftOut++;
      }
    }
    if (leftOut > 0) {
      builder.note(
          "Left out as a thumbnail, label, macro or mask: "
              + Page.count(leftOut)
              + (file.keepsPrivate()
                  ? " that Ziggurat cannot decode."
                  : "; --keep-private keeps such pages."));
    }
  }

  /** QPTIFF has the kind in an element, Aperio at the start of a line, and others at the start. */
  private static String name(Ifd ifd) {
    String description = ifd.head(Tag.DESCRIPTION).toLowerCase(Locale.ROOT);
    return WholeSlides.PHOTOGRAPHS.stream()
        .filter(
            word ->
                description.startsWith(word)
                    || description.contains("\n" + word)
                    || description.contains("<imagetype>" + word)
                    || description.endsWith(word + " image"))
        .findFirst()
        .orElse("thumbnail");
  }
}
