package org.ziggurat.format.bioformats;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;

class TruncationCheckTest {
  @TempDir Path folder;

  static Stream<Arguments> files() {
    return Stream.of(
        Arguments.of(VendorFormat.CZI, czi()),
        Arguments.of(VendorFormat.ND2, nd2()),
        Arguments.of(VendorFormat.DELTAVISION, deltaVision()),
        Arguments.of(VendorFormat.DICOM, dicom("", false)),
        Arguments.of(VendorFormat.DICOM, dicom(".1", false)),
        Arguments.of(VendorFormat.DICOM, dicom(".5", true)),
        Arguments.of(VendorFormat.LIF, lif(false)),
        Arguments.of(VendorFormat.LIF, lif(true)));
  }

  @ParameterizedTest
  @MethodSource("files")
  void aWholeFilePassesEvenWithPaddingAfterIt(VendorFormat vendor, byte[] bytes)
      throws IOException {
    for (int padding : new int[] {0, 100}) {
      Path file =
          Files.write(folder.resolve("whole"), Arrays.copyOf(bytes, bytes.length + padding));
      assertThat(VendorFormat.of(Probe.of(file))).contains(vendor);
      assertThatNoException().isThrownBy(() -> TruncationCheck.refuse(file, vendor));
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void aCutFileIsRefused(VendorFormat vendor, byte[] bytes) throws IOException {
    for (int length : new int[] {bytes.length * 3 / 4, bytes.length - 30}) {
      Path file = Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, length));
      assertThatThrownBy(() -> TruncationCheck.refuse(file, vendor))
          .isInstanceOf(ZigguratException.class)
          .hasMessageContainingAll("cut", "ends early, after " + length);
    }
  }

  /**
   * The directory comes before the pixels, so that only following the segments finds a late cut.
   */
  private static byte[] czi() {
    ByteBuffer file = ByteBuffer.allocate(3 * 288).order(LITTLE_ENDIAN);
    int at = 0;
    for (String name : List.of("ZISRAWFILE", "ZISRAWDIRECTORY", "ZISRAWSUBBLOCK")) {
      file.put(at, name.getBytes(US_ASCII)).putLong(at + 16, 256).putLong(at + 24, 250);
      at += 288;
    }
    return file.putLong(84, 288).array();
  }

  /** 3 planes of 8 by 8 bytes. */
  static byte[] deltaVision() {
    ByteBuffer file = ByteBuffer.allocate(1024 + 3 * 64).order(LITTLE_ENDIAN);
    file.putInt(8).putInt(8).putInt(3).putShort(96, (short) 0xC0A0);
    return file.putShort(180, (short) 1).putShort(196, (short) 1).array();
  }

  private static byte[] dicom(String syntaxEnding, boolean fragments) {
    ByteBuffer file = ByteBuffer.allocate(1000).order(LITTLE_ENDIAN).position(128);
    byte[] syntax = ("1.2.840.10008.1.2" + syntaxEnding + "\0").getBytes(US_ASCII);
    file.put("DICM\2\0\20\0UI".getBytes(US_ASCII)).putShort((short) syntax.length).put(syntax);
    file.putInt(0x00107FE0).put((syntaxEnding.isEmpty() ? "" : "OB\0\0").getBytes(US_ASCII));
    if (fragments) {
      file.putInt(-1).putInt(0xE000FFFE).putInt(400).put(new byte[400]).putLong(0xE0DDFFFEL);
    } else {
      file.putInt(400).put(new byte[400]);
    }
    return Arrays.copyOf(file.array(), file.position());
  }

  private static byte[] nd2() {
    ByteBuffer file = ByteBuffer.allocate(500).order(LITTLE_ENDIAN).putInt(0x0ABECEDA);
    return file.put(460, "ND2 CHUNK MAP SIGNATURE 0000001!".getBytes(US_ASCII)).array();
  }

  private static byte[] lif(boolean version1) {
    ByteBuffer file = ByteBuffer.allocate(1000).order(LITTLE_ENDIAN);
    file.putInt(0x70).putInt(21).put((byte) 0x2A).putInt(8).put("<Header>".getBytes(UTF_16LE));
    for (int size : new int[] {0, 300}) {
      file.putInt(0x70).putInt(version1 ? 12 : 16).put((byte) 0x2A).putInt(size);
      file.put(new byte[version1 ? 0 : 4]).put((byte) 0x2A).putInt(1).putChar('M');
      file.put(new byte[size]);
    }
    return Arrays.copyOf(file.array(), file.position());
  }
}
