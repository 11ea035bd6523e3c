package org.ziggurat.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.xml.XmlReader;

/** The XML file that lies beside an output and describes it, as BigDataViewer's does. */
public final class SidecarXml {
  /** The key under which a sink writes it. */
  public static final String KEY = "companion";

  private static final int HEAD_BYTES = 256;

  private SidecarXml() {}

  /** {@code embryo.xml} for {@code embryo.h5}. */
  public static Path of(Path output) {
    String name = String.valueOf(output.getFileName());
    return output.resolveSibling(name.replaceFirst("(?i)(?<=.)\\.(n5|h5|hdf5)$", "") + ".xml");
  }

  /**
   * The comment that follows the XML declaration. A program that saves a user's work in the file
   * drops comments, so a file that still has this one may be replaced along with its output.
   */
  public static String mark(String outputName) {
    CRC32C crc = new CRC32C();
    crc.update(outputName.getBytes(UTF_8));
    return " Written by Ziggurat for output " + Long.toHexString(crc.getValue()) + " ";
  }

  /**
   * Throws unless the output's companion is there, and leads to the output under its present name.
   */
  public static void requireFor(Path output) throws IOException {
    Path file = of(output);
    if (!Files.isRegularFile(file)) {
      throw ZigguratException.damagedOutput(output, file + " is missing");
    }
    try (InputStream in = Files.newInputStream(file)) {
      String target = containerIn(XmlReader.of(in, file));
      if (!target
          .replaceFirst("(?s).*[/\\\\]", "")
          .equals(String.valueOf(output.getFileName()).replaceFirst("(?s).*\\\\", ""))) {
        throw ZigguratException.damagedOutput(
            output, file + " leads to " + target + " in its place");
      }
    }
  }

  private static String containerIn(XmlReader xml) {
    while (xml.next()) {
      if (xml.name().equals("hdf5") || xml.name().equals("n5")) {
        return xml.element().exactText();
      }
    }
    return "";
  }

  /** Whether the output's companion is there, and is one that was written for this output. */
  public static boolean isOurs(Path output) throws IOException {
    if (!Files.isRegularFile(of(output), LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(of(output))) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8)
          .contains(mark(String.valueOf(output.getFileName())));
    }
  }
}
