package org.ziggurat.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.Crc;
import org.ziggurat.util.xml.XmlReader;

/** The XML file that lies beside an output and describes it, as BigDataViewer's does. */
public final class SidecarXml {
  /** The key under which a sink writes it. */
  public static final String KEY = "companion";

  private static final int HEAD_BYTES = 256;

  private SidecarXml() {}

  /** {@code embryo.xml} for {@code embryo.h5}. */
  public static Path of(Path output) {
    return of(StoragePath.of(output)).onDisk();
  }

  public static StoragePath of(StoragePath output) {
    String name = output.fileName();
    return output.resolveSibling(name.replaceFirst("(?i)(?<=.)\\.(n5|h5|hdf5)$", "") + ".xml");
  }

  /** A name as a relative URI, which is how BigDataViewer reads the path of an N5 container. */
  public static String uriOf(String name) {
    try {
      // A colon would start a scheme. Letters outside ASCII stay, so older versions find them too.
      return new URI(null, null, "/" + name, null).getRawPath().substring(1).replace(":", "%3A");
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  /** The path that a URI's path stands for; the text itself if it is none. */
  public static String decode(String uriPath) {
    try {
      return URLDecoder.decode(uriPath.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      return uriPath;
    }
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

  /** Ends a document with a comment that holds its checksum. */
  public static byte[] withChecksum(byte[] document) {
    byte[] comment = checksumComment(document, document.length);
    return ByteBuffer.allocate(document.length + comment.length).put(document).put(comment).array();
  }

  private static byte[] checksumComment(byte[] document, int length) {
    int crc = Crc.of(MemorySegment.ofArray(document).asSlice(0, length));
    return ("<!-- CRC-32C " + HexFormat.of().toHexDigits(crc) + " -->\n").getBytes(UTF_8);
  }

  /** Whether the XML was written for this output, and not a byte of it has changed since. */
  public static boolean isUntouched(StoragePath output) throws IOException {
    byte[] bytes = isOurs(output) ? of(output).readAllBytes() : new byte[0];
    int length = bytes.length - checksumComment(bytes, 0).length;
    return length > 0 && Arrays.equals(bytes, withChecksum(Arrays.copyOf(bytes, length)));
  }

  /** Throws unless the output's XML is there, and leads to the output under its present name. */
  public static void requireFor(StoragePath output) throws IOException {
    StoragePath file = of(output);
    if (!file.isRegularFile()) {
      throw ZigguratException.damagedOutput(output, file + " is missing");
    }
    try (InputStream in = file.newInputStream()) {
      String target = containerIn(XmlReader.of(in, file));
      String name = output.fileName().replaceFirst("(?s).*\\\\", "");
      if (Stream.of(decode(target), target)
          .noneMatch(path -> path.replaceFirst("(?s).*[/\\\\]", "").equals(name))) {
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

  /** Whether the output's XML is there, and is one that was written for this output. */
  public static boolean isOurs(StoragePath output) throws IOException {
    if (!of(output).isRegularFile(LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = of(output).newInputStream()) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8).contains(mark(output.fileName()));
    }
  }
}
