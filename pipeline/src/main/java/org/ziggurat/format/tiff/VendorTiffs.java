package org.ziggurat.format.tiff;

import java.util.Arrays;
import java.util.Locale;

/** Recognises the TIFF files that cannot be read correctly without a vendor's metadata. */
final class VendorTiffs {
  private static final int MOLECULAR_DYNAMICS_GEL = 33445;
  private static final int OLYMPUS_FLUOVIEW = 34361;
  private static final int ZEISS_LSM = 34412;
  private static final int DIGITAL_NEGATIVE = 50706;
  private static final int OPERA_FLEX = 65200;
  private static final int HAMAMATSU_NDPI = 65420;
  private static final int HARMONY = 65500;

  private static final int[] TAGS = {
    MOLECULAR_DYNAMICS_GEL, ZEISS_LSM, DIGITAL_NEGATIVE, OPERA_FLEX, HAMAMATSU_NDPI
  };

  private VendorTiffs() {}

  /** Harmony gives each plane Opera's tag, though with no factor that would change its values. */
  static boolean isHarmonyPlane(TiffFile file) {
    Ifd first = file.first();
    return first.has(HARMONY)
        && first.next() == 0
        && first.head(OPERA_FLEX).contains(" Factor=\"1\"");
  }

  static boolean isVendorFormat(Ifd first) {

    String description = first.head(Tag.DESCRIPTION);
    String name = first.input().path().fileName().toLowerCase(Locale.ROOT);
    // These keep the order of their pages in private metadata, so only a single page can be read
    // here.
    boolean privateOrder =
        first.has(OLYMPUS_FLUOVIEW)
            || description.startsWith("[GLOBAL]") // Leica TCS
            || description.contains("Improvision");
    return Arrays.stream(TAGS).anyMatch(first::has)
        || (privateOrder && first.next() != 0)
        || description.contains("leica-microsystems.com/scn")
        || first.head(Tag.XMP).contains("<iScan") // Ventana, whose tiles overlap
        || first.head(Tag.SOFTWARE).startsWith("MedScan") // Trestle, likewise
        || name.endsWith(".vsi") // Olympus cellSens, whose pages are only previews
        || name.endsWith(".ims") // Imaris 3
        || name.endsWith(".nef")
        || name.endsWith(".cr2");
  }
}
