package org.ziggurat.format.bioformats;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.format.Probe;
import org.ziggurat.util.FileNames;

/** Formats that are known by their first bytes, whatever the file's name. */
enum VendorFormat {
  CZI("ZeissCZI", "ZISRAWFILE"),
  ND2("ND2", "\\xDA\\xCE\\xBE\\x0A"),
  LIF("LIF", "\\x70\\x00\\x00\\x00.{4}\\x2A.{4}<\\x00"),
  OIR("OIR", "OLYMPUSRAWFORMAT"),
  DICOM("Dicom", ".{128}DICM"),
  NIFTI("Nifti", ".{344}n\\+1\\x00"),
  MRC("MRC", ".{208}MAP [\\x44\\x11]"),
  DELTAVISION("Deltavision", "(?=.{12}(\\x00{3}.|.\\x00{3})).{96}(\\xA0\\xC0|\\xC0\\xA0)");

  private final String reader;
  private final Pattern signature;

  VendorFormat(String reader, String signature) {
    this.reader = reader;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  static Optional<VendorFormat> of(Probe file) {
    return Stream.of(values())
        .filter(vendor -> vendor.signature.matcher(file.head()).lookingAt())
        .findFirst();
  }

  /** Whether a file probably needs Bio-Formats, so that the user should be told to install it. */
  static boolean isLikely(Probe file) {
    // A TIFF gets this far only if the built-in reader saw a vendor's tags in it.
    boolean tiff = file.head().startsWith("II*\0") || file.head().startsWith("MM\0*");
    return tiff || of(file).isPresent() || FileNames.hasVendorEnding(file.path().toString());
  }

  String readerClass() {
    return "loci.formats.in." + reader + "Reader";
  }
}
