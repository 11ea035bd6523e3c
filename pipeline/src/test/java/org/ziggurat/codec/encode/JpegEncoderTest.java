package org.ziggurat.codec.encode;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.testing.Pictures;

class JpegEncoderTest {
  @ParameterizedTest
  @CsvSource({"1,true", "3,true", "1,false", "3,false"})
  void anotherDecoderFindsThePicture(int samples, boolean isNative) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment pixels = arena.allocate(48L * 40 * samples);
      for (int i = 0; i < pixels.byteSize(); i++) {
        pixels.set(JAVA_BYTE, i, (byte) (i / samples % 48 + i / samples / 48 + 60 * (i % samples)));
      }

      JpegEncoder encoder = new JpegEncoder(95, pixels.byteSize(), arena, isNative);
      Block decoded = Pictures.decode(encoder.encode(pixels, 48, 40).toArray(JAVA_BYTE));

      assertThat(decoded.box().shape()).isEqualTo(new Coords(1, samples, 1, 40, 48));
      for (Coords at : decoded.box().positions()) {
        assertThat(decoded.valueAt(at) - (at.x() + at.y() + 60 * at.c())).isBetween(-3.0, 3.0);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1,false,1,1", "3,false,1,1", "3,true,1,1", "3,true,1,2", "3,true,2,2"})
  void aFlatPictureIsExactInEveryGrey(int samples, boolean ycbcr, int stepY, int stepX)
      throws IOException {
    Coords shape = new Coords(1, samples, 1, 16, 48);
    for (int grey : new int[] {0, 1, 64, 127, 128, 129, 230, 255}) {
      Block decoded = Pictures.decode(FlatJpeg.of(grey, shape, ycbcr, Coords.zyx(1, stepY, stepX)));

      assertThat(decoded.box().shape()).isEqualTo(shape);
      assertThat(decoded.voxels().toArray(JAVA_BYTE)).containsOnly((byte) grey);
    }
  }
}
