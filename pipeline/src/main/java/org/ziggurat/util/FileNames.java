package org.ziggurat.util;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;

/** The endings of image files, and their names without them. */
public final class FileNames {
  private static final Set<String> COMMON_ENDINGS =
      words(
          """
          btf h5 h5ad hdf hdf5 jpeg jpg map mrxs n5 ozx png ptif qptiff svs tf2 tf8 tif tiff xml zarr
          lif lof nd2 xlcf xlef xlif xllf
          ali ccp4 d3d img preali raw st
          """);

  /** Endings that Bio-Formats reads, and that few other kinds of file have. */
  private static final Set<String> VENDOR_ENDINGS =
      words(
          """
          1sc 2fl afi aim al3d am amiramesh apl arf avi bif bmp c01 ch5 cif cxd czi dcimg dcm dicom
          dm2 dm3 dm4 dv ets fake fits flex fli frm gel gif hdr his htd ics ids im3 ims ipl ipw j2k
          jdce jp2 jpx klb lei liff lim lms lsm mea mov mrc mrcs msr mvd2 naf nd ndpi
          ndpis nef nhdr nii nrrd obf oib oif oir ome pgm pic psd r3d rec scn sdt seq sif sld sldy
          spc spe spi stk txm txrm vff vms vsi vws wpi xdce xrm zfp zfr zvi
          """);

  private FileNames() {}

  /**
   * A name without its image ending, such as {@code .ome.tif} or {@code .nii.gz}. Any other ending,
   * as in {@code scan.001}, is part of the name.
   */
  public static String stem(String name) {
    boolean isZippedZarr = ending(without(name, ".zip")).equals("zarr");
    String unzipped = isZippedZarr ? without(name, ".zip") : uncompressed(name);
    String ending = ending(unzipped);
    if (!COMMON_ENDINGS.contains(ending) && !VENDOR_ENDINGS.contains(ending)) {
      return name;
    }
    return without(without(without(unzipped, "." + ending), ".ome"), ".companion");
  }

  /** The stem of a path's last part. */
  public static String stem(Path file) {
    return stem(String.valueOf(file.toAbsolutePath().normalize().getFileName()));
  }

  /** What follows a name's last dot, in lower case; empty if it has none. */
  public static String ending(String name) {
    int dot = name.lastIndexOf('.');
    return dot > 0 ? name.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  /** The ending before any {@code .gz} or {@code .bz2}. */
  public static String uncompressedEnding(String name) {
    return ending(uncompressed(name));
  }

  private static String uncompressed(String name) {
    return without(without(name, ".gz"), ".bz2");
  }

  /** Whether a name suggests a file that Bio-Formats reads. */
  public static boolean hasVendorEnding(String name) {
    return VENDOR_ENDINGS.contains(ending(without(name, ".gz")))
        || name.toLowerCase(Locale.ROOT).endsWith(".ome.xml");
  }

  /** Whether Windows takes a name for a device, as it does these with any ending. */
  public static boolean isWindowsDevice(String name) {
    return name.matches("(?is)(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\\$|conout\\$) *(\\..*)?");
  }

  /**
   * What is the same for names that may be one file. Windows and macOS ignore case, and macOS also
   * whether an accent is a character of its own.
   */
  public static String folded(String name) {
    String lower = name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    return Normalizer.normalize(lower, Normalizer.Form.NFD);
  }

  private static String without(String name, String suffix) {
    int start = name.length() - suffix.length();
    return start > 0 && name.regionMatches(true, start, suffix, 0, suffix.length())
        ? name.substring(0, start)
        : name;
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().replace('\n', ' ').split(" ", -1));
  }
}
