package org.ziggurat.format.dicom;

import java.util.Optional;

/** How a file's elements and pixels are encoded (PS3.5, 10 and annex A). */
enum TransferSyntax {
  LITTLE_ENDIAN,
  BIG_ENDIAN,
  /** All that follows the file's own header is one Deflate stream. */
  DEFLATED,
  // In the rest, each frame is one or more fragments.
  UNCOMPRESSED_FRAMES,
  DEFLATED_FRAMES,
  RLE,
  JPEG,
  LOSSLESS_JPEG,
  JPEG_LS,
  JPEG_2000,
  HIGH_THROUGHPUT_JPEG_2000;

  private static final String ROOT = "1.2.840.10008.1.2";

  /** Nothing for one that is not read. A file that states none is little-endian. */
  static Optional<TransferSyntax> of(DicomItem header) {
    String uid = header.text(DicomTag.TRANSFER_SYNTAX);
    return Optional.ofNullable(
        switch (uid) {
          case "", ROOT, ROOT + ".1" -> LITTLE_ENDIAN;
          case ROOT + ".2" -> BIG_ENDIAN;
          case ROOT + ".1.99" -> DEFLATED;
          case ROOT + ".1.98" -> UNCOMPRESSED_FRAMES;
          case ROOT + ".8.1" -> DEFLATED_FRAMES;
          case ROOT + ".5" -> RLE;
          case ROOT + ".4.50", ROOT + ".4.51" -> JPEG;
          case ROOT + ".4.57", ROOT + ".4.70" -> LOSSLESS_JPEG;
          case ROOT + ".4.80", ROOT + ".4.81" -> JPEG_LS;
          case ROOT + ".4.90", ROOT + ".4.91" -> JPEG_2000;
          case ROOT + ".4.201", ROOT + ".4.202", ROOT + ".4.203" -> HIGH_THROUGHPUT_JPEG_2000;
          default -> null;
        });
  }

  /** Names a syntax that is not read. */
  static String describeOther(DicomItem header) {
    String uid = header.text(DicomTag.TRANSFER_SYNTAX);
    if (!uid.startsWith(ROOT) || !uid.matches("[\\d.]{1,32}")) {
      return "a vendor's own transfer syntax";
    }
    String ending = uid.substring(ROOT.length());
    String kind =
        ending.matches("\\.4\\.10[0-8](\\.1)?")
            ? "MPEG or HEVC video"
            : ending.matches("\\.4\\.11[0-2]")
                ? "JPEG XL"
                : ending.matches("\\.4\\.9[23]")
                    ? "multi-component JPEG 2000"
                    : "an uncommon encoding";
    return kind + " (transfer syntax " + uid + ")";
  }

  boolean isJpeg2000() {
    return compareTo(JPEG_2000) >= 0;
  }

  boolean hasFragments() {
    return compareTo(UNCOMPRESSED_FRAMES) >= 0;
  }

  /** Whether each frame is a picture with a header of its own. */
  boolean hasCodestreams() {
    return compareTo(JPEG) >= 0;
  }
}
