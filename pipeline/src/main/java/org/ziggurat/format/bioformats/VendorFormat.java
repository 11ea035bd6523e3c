package org.ziggurat.format.bioformats;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.format.Probe;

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

  /** The endings of other formats that Bio-Formats reads, and that few other files have. */
  private static final Pattern ENDINGS =
      Pattern.compile(
          """
          (?ix) .*\\.( 1sc | 2fl | afi | aim | al3d | am | amiramesh | apl | arf | avi | bif | bmp
          | c01 | ch5 | cif | cxd | czi | dcimg | dcm | dicom | dm[234] | dv | ets | fake | fits
          | flex | fli | frm | gel | gif | hdr | his | htd | ics | ids | im3 | ims | ipl | ipw
          | j2k | jdce | jp2 | jpx | klb | lei | lif | liff | lim | lms | lof | lsm | mea | mov
          | mrc | mrcs | msr | mvd2 | naf | nd | nd2 | ndpi | ndpis | nef | nhdr | nii | nii\\.gz
          | nrrd | obf | oib | oif | oir | ome | ome\\.xml | pgm | pic | psd | r3d | rec | scn
          | sdt | seq | sif | sld | sldy | spc | spe | spi | stk | vff | vms | vsi | vws | wpi
          | xdce | xlef | xrm | txm | txrm | zfp | zfr | zvi )
          """);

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

  /** Whether it is worth telling the user to install Bio-Formats for a file. */
  static boolean isLikely(Probe file) {
    // A TIFF gets this far only if the built-in reader saw a vendor's tags in it.
    boolean tiff = file.head().startsWith("II*\0") || file.head().startsWith("MM\0*");
    return tiff || of(file).isPresent() || ENDINGS.matcher(file.path().toString()).matches();
  }

  String readerClass() {
    return "loci.formats.in." + reader + "Reader";
  }
}
