package org.ziggurat.convert.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.format.tiff.write.PlaneEncoder;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.settings.Compression;
import org.ziggurat.testing.Voxels;

class LossyToleranceTest {
  private static final Coords SHAPE = new Coords(1, 3, 1, 80, 144);

  private static Block picture(ToIntFunction<Coords> value) {
    Block block = Voxels.zeros(Box.of(SHAPE), VoxelType.UINT8);
    for (Coords at : block.box().positions()) {
      block.type().setBits(block.voxels(), block.offsetOf(at), value.applyAsInt(at));
    }
    return block;
  }

  @Test
  void oneColourOfOneSquareMayBeOffByEightCounts() {
    Block flat = picture(_ -> 100);
    Box corner = Box.at(new Coords(0, 2, 0, 64, 128), Coords.zyx(1, 16, 16));

    for (int error : new int[] {-9, -8, 8, 9}) {
      Block found = picture(at -> corner.contains(Box.at(at, Coords.ONES)) ? 100 + error : 100);
      assertThat(LossyTolerance.holds(flat, found)).isEqualTo(Math.abs(error) == 8);
    }
  }

  @Test
  void swappedColoursAreFoundInABusyPicture() {
    Block exact = picture(at -> (int) (40 + 40 * at.c() + at.x() % 2 * 60));
    Block swapped = picture(at -> (int) (120 - 40 * at.c() + at.x() % 2 * 60));

    assertThat(LossyTolerance.holds(exact, swapped)).isFalse();
  }

  /** Each bit of a number lights one colour. Clipping moves the mean of such specks the most. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
  void saturatedSpecksPassAtTheLowestQuality(int colours) throws DecodeException {
    for (double density : new double[] {0.02, 0.2, 0.5, 0.9}) {
      Block exact =
          picture(
              at -> {
                double chance = new SplittableRandom(at.y() * SHAPE.x() + at.x()).nextDouble();
                return chance < density ? 255 * (colours >> (int) at.c() & 1) : 0;
              });
      Block found = picture(_ -> 0);
      try (Arena arena = Arena.ofConfined();
          PlaneEncoder encoder =
              new PlaneEncoder(
                  new Compression(Compression.Codec.JPEG, 50), VoxelType.UINT8, SHAPE, arena);
          JpegDecoder decoder = new JpegDecoder()) {
        decoder.decode(encoder.encode(exact, SHAPE, SHAPE), true, Canvas.of(found, SHAPE));
      }

      assertThat(LossyTolerance.holds(exact, found)).as("%s", density).isTrue();
    }
  }
}
