package org.ziggurat.format.tiff;

import java.util.Optional;
import org.ziggurat.util.FileNames;

/** Recognises the TIFF files that cannot be read correctly without a vendor's metadata. */
final class VendorTiffs {
  private static final int MOLECULAR_DYNAMICS_GEL = 33445;
  private static final int OLYMPUS_FLUOVIEW = 34361;
  private static final int DIGITAL_NEGATIVE = 50706;
  private static final int OPERA_FLEX = 65200;
  private static final int HARMONY = 65500;

  private VendorTiffs() {}

  /** Harmony gives each plane Opera's tag, though with no factor that would change its values. */
  static boolean isHarmonyPlane(TiffFile file) {
    Ifd first = file.first();
    return first.has(HARMONY)
        && first.next() == 0
        && first.head(OPERA_FLEX).contains(" Factor=\"1\"");
  }

  /** What kind of file this is, as in "a Leica SCN slide"; nothing if its pages are its image. */
  static Optional<String> variant(Ifd first) {
    return byTag(first).or(() -> byText(first)).or(() -> byEnding(first));
  }

  private static Optional<String> byTag(Ifd first) {
    return first
        .tags()
        .filter(first::has)
        .mapToObj(
            tag ->
                switch (tag) {
                  case MOLECULAR_DYNAMICS_GEL -> "a Molecular Dynamics gel";
                  case DIGITAL_NEGATIVE -> "a camera's raw file";
                  case OPERA_FLEX -> "an Opera Flex file";
                  case Tag.ZEISS_LSM -> "a Zeiss LSM file";
                  case Tag.NDPI_FORMAT -> "a Hamamatsu NDPI slide";
                  case OLYMPUS_FLUOVIEW -> first.next() == 0 ? "" : "an Olympus FluoView stack";
                  default -> "";
                })
        .filter(variant -> !variant.isEmpty())
        .findFirst();
  }

  private static Optional<String> byText(Ifd first) {
    String description = first.head(Tag.DESCRIPTION);
    // A stack keeps the order of its pages in private metadata, but a single page needs none.
    boolean isStack = first.next() != 0;
    if (isStack && description.startsWith("[GLOBAL]")) {
      return Optional.of("a Leica TCS stack");
    }
    if (isStack && description.contains("Improvision")) {
      return Optional.of("an Improvision stack");
    }
    if (description.contains("leica-microsystems.com/scn")) {
      return Optional.of("a Leica SCN slide");
    }
    // The tiles of these two overlap.
    if (first.head(Tag.XMP).contains("<iScan")) {
      return Optional.of("a Ventana BIF slide");
    }
    return first.head(Tag.SOFTWARE).startsWith("MedScan")
        ? Optional.of("a Trestle slide")
        : Optional.empty();
  }

  private static Optional<String> byEnding(Ifd first) {
    return switch (FileNames.ending(first.input().path().fileName())) {
      case "bif" -> Optional.of("a Ventana BIF slide");
      case "vsi" -> Optional.of("an Olympus VSI file");
      case "ims" -> Optional.of("an Imaris 3 file");
      case "nef", "cr2" -> Optional.of("a camera's raw file");
      default -> Optional.empty();
    };
  }
}
