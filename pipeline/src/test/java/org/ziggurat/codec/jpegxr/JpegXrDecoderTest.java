package org.ziggurat.codec.jpegxr;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;

class JpegXrDecoderTest {
  @ParameterizedTest
  @MethodSource("org.ziggurat.codec.jpegxr.JpegXrTile#all")
  void decodesToTheSameBitsAsImagecodecs(JpegXrTile tile) throws DecodeException {
    CRC32 crc = new CRC32();
    crc.update(tile.decode().voxels().toArray(JAVA_BYTE));
    assertThat(crc.getValue()).isEqualTo(tile.crc());
  }

  @Test
  void aPictureOfNearlyTheRightSizeIsCroppedOrPadded() throws DecodeException {
    JpegXrTile tile = JpegXrTile.named("rgb48 1.0");
    Block whole = tile.decode();
    Block fitted = tile.decode(tile.bytes(), tile.shape().plus(new Coords(0, 0, 0, 2, -2)), 2);
    for (Coords at : fitted.box().positions()) {
      assertThat(fitted.valueAt(at)).isEqualTo(at.y() < tile.shape().y() ? whole.valueAt(at) : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"X, 18", "X, 24", "Y, 15", "C, 1", "C, 4"})
  void aPictureOfAnotherShapeIsRefused(Axis axis, int size) {
    JpegXrTile tile = JpegXrTile.named("rgb24 0.6");
    assertThatThrownBy(() -> tile.decode(tile.bytes(), tile.shape().with(axis, size), 2))
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining("21 x 18 pixels of 3 8-bit samples");
  }

  @ParameterizedTest
  @CsvSource({
    "8, 0x19, hard tile boundaries",
    "11, 0x42, neither grey nor RGB",
    "11, 0x04, other samples"
  })
  void anUnsupportedKindIsNamed(int offset, int value, String words) {
    JpegXrTile tile = JpegXrTile.named("gray16 -q 120 -l 2 -U 2 2");
    byte[] bytes = tile.bytes();
    bytes[new String(bytes, ISO_8859_1).indexOf("WMPHOTO") + offset] = (byte) value;
    assertThatThrownBy(() -> tile.decode(bytes, tile.shape(), 0)).hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource({"gray16 1.0", "rgb24 -q 30 -l 2 -d 2 -f", "rgba32 0.6"})
  void aCutStreamIsRefusedWhereverItEnds(String name) {
    JpegXrTile tile = JpegXrTile.named(name);
    byte[] bytes = tile.bytes();
    for (int length = 0; length < bytes.length - 4; length += 11) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> tile.decode(cut, tile.shape(), 0))
          .isInstanceOf(DecodeException.class);
    }
  }

  @Test
  void damageCausesNoErrorButOurOwn() {
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (JpegXrTile tile : JpegXrTile.all()) {
      for (int round = 0; round < 40; round++) {
        byte[] bytes = tile.bytes();
        bytes[random.nextInt(round % 2 == 0 ? bytes.length : Math.min(200, bytes.length))] =
            (byte) random.nextInt();
        try {
          tile.decode(bytes, tile.shape(), 16);
        } catch (DecodeException _) {
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(100);
  }
}
