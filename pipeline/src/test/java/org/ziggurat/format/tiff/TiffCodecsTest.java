package org.ziggurat.format.tiff;

import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.codec.jpeg.CodedTile;
import org.ziggurat.codec.jpegxr.JpegXrTile;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

/** The codecs that only other programs write, in tiles that imagecodecs has made. */
class TiffCodecsTest {
  @TempDir Path folder;

  /** Two tiles side by side, the second cut by the image's edge. */
  static TiffBuilder twoTiles(byte[] tile, Coords shape, VoxelType type, int compression) {
    return new TiffBuilder()
        .page(
            tags(
                shape.x() + 5,
                shape.y(),
                8 * type.bytes(),
                Tag.COMPRESSION,
                compression,
                Tag.SAMPLES_PER_PIXEL,
                shape.c(),
                Tag.SAMPLE_FORMAT,
                type.isFloat() ? 3 : 1,
                Tag.TILE_WIDTH,
                shape.x(),
                Tag.TILE_HEIGHT,
                shape.y()),
            tile,
            tile);
  }

  private void check(byte[] bytes, Block tile, int compression) throws IOException {
    Coords shape = tile.box().shape();
    Block expected = Voxels.zeros(Box.of(shape.with(Axis.X, shape.x() + 5)), tile.type());
    expected.copyFrom(tile);
    expected.copyFrom(tile.translate(Coords.ZEROS.with(Axis.X, shape.x())));
    Path file = twoTiles(bytes, shape, tile.type(), compression).save(folder.resolve("a.tif"));
    SourceContract.check(TestInputs.image(file), expected);
  }

  @ParameterizedTest
  @CsvSource({
    "gray8 0.6, 34934",
    "gray16 1.0, 22610",
    "float 1.0, 34934",
    "rgb24 0.6, 22610",
    "rgba32 1.0, 34934"
  })
  void jpegXr(String name, int compression) throws Exception {
    JpegXrTile tile = JpegXrTile.named(name);
    check(tile.bytes(), tile.decode(), compression);
  }

  @Test
  void aJpegXrTileThatFallsShortIsDamageAndNotZeros() throws IOException {
    JpegXrTile tile = JpegXrTile.named("gray8 0.6");
    Path file =
        new TiffBuilder()
            .page(
                tags(24, 18, 8, Tag.COMPRESSION, 34934, Tag.TILE_WIDTH, 32, Tag.TILE_HEIGHT, 32),
                tile.bytes())
            .save(folder.resolve("a.tif"));
    TestInputs.assertRefused(file, "a.tif", "21 x 18");
  }

  @ParameterizedTest
  @CsvSource({"htj2k 16x1, 34712", "htj2k 8x3, 33005"})
  void highThroughputJpeg2000(String name, int compression) throws IOException {
    CodedTile tile = CodedTile.named(name);
    Path file =
        twoTiles(tile.bytes(), tile.shape(), tile.type(), compression)
            .save(folder.resolve("a.tif"));
    Block first = Voxels.crop(Voxels.readAll(TestInputs.image(file)), Box.of(tile.shape()));
    tile.assertDecodedAs(first);
    check(tile.bytes(), first, compression);
  }
}
