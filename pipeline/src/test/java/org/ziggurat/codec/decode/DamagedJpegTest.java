package org.ziggurat.codec.decode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Node;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.TestInputs;

class DamagedJpegTest {
  private static final int SIDE = 128;
  private static final int SECTOR = 512;

  enum Kind {
    BASELINE,
    WITH_RESTARTS,
    PROGRESSIVE
  }

  @ParameterizedTest
  @EnumSource
  void aZeroedSectorThatTheJdksLibjpegWarnsOfIsRefused(Kind kind) throws Exception {
    byte[] whole = jpeg(kind);
    int scan = (int) JpegHeader.parse(MemorySegment.ofArray(whole)).scanOffset() + 14;
    Random random = new Random(1);
    int warned = 0;
    for (int copy = 0; copy < 60; copy++) {
      byte[] damaged = whole.clone();
      int at = random.nextInt(scan, whole.length - SECTOR - 2);
      Arrays.fill(damaged, at, at + SECTOR, (byte) 0);
      if (isWarnedOf(damaged)) {
        warned++;
        assertRefused(damaged);
      }
    }
    assertThat(warned).isGreaterThan(40);
  }

  @ParameterizedTest
  @EnumSource
  void spareBytesBeforeTheEndChangeNothing(Kind kind) throws Exception {
    byte[] whole = jpeg(kind);
    for (boolean preferNative : new boolean[] {true, false}) {
      for (String spare : List.of("\0", "abc", "\0".repeat(40), "\u00FF".repeat(SECTOR))) {
        assertThat(decode(beforeEnd(whole, spare), preferNative))
            .isEqualTo(decode(whole, preferNative));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void moreThanPaddingBeforeTheEndIsRefused(Kind kind) throws IOException {
    assertRefused(beforeEnd(jpeg(kind), "\0".repeat(SECTOR)));
    assertRefused(beforeEnd(jpeg(kind), "left over".repeat(4)));
  }

  @Test
  void aLastRestartMarkerACommentAndASecondPictureAreNoDamage() throws Exception {
    assumeTrue(Leptonica.isAvailable());
    byte[] whole = jpeg(Kind.WITH_RESTARTS);
    for (String more : List.of("\u00FF\u00D7", "\u00FF\u00FE\0\3a", "\u00FF\u00D9" + text(whole))) {
      assertThat(decode(beforeEnd(whole, more), true)).isEqualTo(decode(whole, true));
    }
  }

  @Test
  void onlyZerosMayLieBeforeRestartMarkers() throws Exception {
    assumeTrue(Leptonica.isAvailable());
    byte[] whole = jpeg(Kind.WITH_RESTARTS);
    String restart = "(?=\u00FF[\u00D0-\u00D7])";
    for (int zeros : new int[] {1, 3, 20}) {
      assertThat(decode(bytes(text(whole).replaceAll(restart, "\0".repeat(zeros))), true))
          .isEqualTo(decode(whole, true));
    }
    assertRefused(bytes(text(whole).replaceFirst(restart, "twelve bytes")));
    assertRefused(bytes(text(whole).replace("\u00FF\u00D2", "\u00FF\u00D3")));
  }

  @Test
  void zeroedHuffmanTablesAreNotReplacedByLibjpegsOwn() throws IOException {
    byte[] damaged = jpeg(Kind.BASELINE);
    String text = text(damaged);
    Arrays.fill(damaged, text.indexOf("\u00FF\u00C4"), text.indexOf("\u00FF\u00DA"), (byte) 0);
    assertRefused(damaged);
  }

  @Test
  void aUsualHeaderIsNeverFatalToLibjpeg() throws IOException {
    assumeTrue(Leptonica.isAvailable());
    // The decoder drops application segments, and hands on only those that it has parsed.
    byte[] whole = bytes(text(jpeg(Kind.WITH_RESTARTS)).replaceFirst("(?s)\u00FF\u00E0.{16}", ""));
    Random random = new Random(1);
    int usual = 0;
    for (int at = 2; at < text(whole).indexOf("\u00FF\u00DA") + 14; at++) {
      for (int value : new int[] {0, whole[at] + 1, whole[at] ^ 0x10, random.nextInt()}) {
        MemorySegment stream = Arena.ofAuto().allocateFrom(JAVA_BYTE, whole);
        stream.set(JAVA_BYTE, at, (byte) value);
        if (isUsual(stream)) {
          usual++;
          assertThat(GuardedJpeg.accepts(stream)).as("%d at %d", value, at).isTrue();
        }
      }
    }
    assertThat(usual).isGreaterThan(100);
  }

  @Test
  void aDamagedFileIsNamed(@TempDir Path folder) throws IOException {
    byte[] damaged = beforeEnd(jpeg(Kind.BASELINE), "\0".repeat(SECTOR));
    TestInputs.assertRefused(Files.write(folder.resolve("a.jpg"), damaged), "a.jpg", "corrupt");
  }

  private static boolean isUsual(MemorySegment stream) {
    try {
      JpegHeader header = JpegHeader.parse(stream);
      byte[] opening = stream.asSlice(0, header.bytesBeforeOnlyScan(stream)).toArray(JAVA_BYTE);
      long parsed = 2 + header.segments().stream().mapToLong(MemorySegment::byteSize).sum();
      return parsed == header.scanOffset()
          && opening.length > 0
          && SequentialHeader.isUsual(header, opening);
    } catch (DecodeException _) {
      return false;
    }
  }

  private static void assertRefused(byte[] jpeg) {
    assertThatThrownBy(() -> decode(jpeg, true)).isInstanceOf(DecodeException.class);
    assertThatThrownBy(() -> decode(jpeg, false)).isInstanceOf(DecodeException.class);
  }

  private static byte[] decode(byte[] jpeg, boolean preferNative) throws DecodeException {
    try (Arena arena = Arena.ofConfined();
        JpegDecoder decoder = new JpegDecoder(preferNative)) {
      Canvas canvas = new Canvas(arena.allocate(3L * SIDE * SIDE), SIDE, SIDE, 3, 1, SIDE, SIDE);
      decoder.decode(arena.allocateFrom(JAVA_BYTE, jpeg), true, canvas);
      return canvas.planes().toArray(JAVA_BYTE);
    }
  }

  private static boolean isWarnedOf(byte[] jpeg) {
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(jpeg)), true, true);
    try {
      reader.readRaster(0, null);
      return !warnings.isEmpty();
    } catch (IOException _) {
      return true;
    } finally {
      reader.dispose();
    }
  }

  private static byte[] jpeg(Kind kind) throws IOException {
    BufferedImage image =
        Pictures.waves(new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_3BYTE_BGR));
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam parameters = writer.getDefaultWriteParam();
    if (kind == Kind.PROGRESSIVE) {
      parameters.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
    }
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    if (kind == Kind.WITH_RESTARTS) {
      Node tree = metadata.getAsTree(metadata.getNativeMetadataFormatName());
      IIOMetadataNode restarts = new IIOMetadataNode("dri");
      restarts.setAttribute("interval", "8");
      tree.getLastChild().insertBefore(restarts, tree.getLastChild().getFirstChild());
      metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, metadata), parameters);
    }
    return bytes.toByteArray();
  }

  private static byte[] beforeEnd(byte[] jpeg, String more) {
    return bytes(new StringBuilder(text(jpeg)).insert(jpeg.length - 2, more).toString());
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
