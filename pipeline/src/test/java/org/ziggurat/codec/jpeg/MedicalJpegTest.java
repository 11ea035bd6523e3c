package org.ziggurat.codec.jpeg;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.PictureDecoder;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Voxels;

class MedicalJpegTest {
  static Stream<CodedTile> tiles() {
    return CodedTile.all().stream().filter(tile -> !tile.name().contains("j2k"));
  }

  @ParameterizedTest
  @MethodSource("tiles")
  void decodesAsTheLibraryThatWroteIt(CodedTile tile) throws DecodeException {
    tile.assertDecodedAs(decode(tile, tile.bytes(), tile.shape()));
  }

  @Test
  void aLosslessScanStartsAfreshAtEachRestartAndRestoresDroppedBits() throws DecodeException {
    // 2 x 2 samples of 8 bits less 1, a restart after each row, and the codes 0, 10 and 110 for
    // differences of 0, 1 and 2 bits. The rows are +1, -2 and 0, +3, each from 64.
    String header =
        "ffd8 ffc3000b080002000201011100 ffc40016 00 01010100000000000000000000000000 000102"
            + " ffdd00040002 ffda0008010100020001";
    Block decoded = decodeHex(new LosslessJpegDecoder(), header + " b9 ffd0 6f ffd9", 2, 2);
    assertThat(decoded.voxels().toArray(JAVA_BYTE)).containsExactly(130, 126, 128, 134);
    assertThatThrownBy(
            () -> decodeHex(new LosslessJpegDecoder(), header + " b9 ffd1 6f ffd9", 2, 2))
        .hasMessageContaining("corrupt");
  }

  @Test
  void aJpegLsScanStartsAfreshAtEachRestart() throws DecodeException {
    CodedTile tile = CodedTile.named("ls 8x1 near 0");
    String hex = HexFormat.of().formatHex(tile.bytes());
    int scan = hex.indexOf("ffda0008");
    String rows = hex.substring(scan + 20, hex.length() - 4);
    String twice =
        "ffd8 fff7000b08001a001501011100 ffdd0004000d"
            + hex.substring(scan, scan + 20)
            + rows
            + "ffd0"
            + rows
            + "ffd9";
    byte[] decoded = decodeHex(new JpegLsDecoder(), twice, 26, 21).voxels().toArray(JAVA_BYTE);
    byte[] once = decode(tile, tile.bytes(), tile.shape()).voxels().toArray(JAVA_BYTE);
    assertThat(decoded).startsWith(once).endsWith(once);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lossless 8x3 predictor 1", "ls 8x3 near 0", "extended 12x1 quality 95"})
  void aPictureIsCroppedToItsCanvasButNeverPadded(String name) throws DecodeException {
    CodedTile tile = CodedTile.named(name);
    Coords less = tile.shape().minus(new Coords(0, 0, 0, 2, 3));
    Voxels.assertSame(
        decode(tile, tile.bytes(), less),
        Voxels.crop(decode(tile, tile.bytes(), tile.shape()), Box.of(less)));
    assertThatThrownBy(() -> decode(tile, tile.bytes(), tile.shape().with(Axis.X, 22)))
        .hasMessageContaining("21 x 13 pixels");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lossless 16x1 predictor 4", "ls 8x3 near 3", "extended 12x1 quality 30"})
  void aCutStreamIsRefusedAndADamagedOneNeverCrashes(String name) {
    CodedTile tile = CodedTile.named(name);
    byte[] bytes = tile.bytes();
    for (int length = 0; length < bytes.length - 3; length += 3) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> decode(tile, cut, tile.shape())).isInstanceOf(DecodeException.class);
    }
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
      byte[] damaged = bytes.clone();
      damaged[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
      try {
        decode(tile, damaged, tile.shape());
      } catch (DecodeException _) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private static Block decode(CodedTile tile, byte[] bytes, Coords shape) throws DecodeException {
    PictureDecoder decoder =
        tile.name().startsWith("lossless")
            ? new LosslessJpegDecoder()
            : tile.name().startsWith("ls") ? new JpegLsDecoder() : new ExtendedJpegDecoder();
    return decode(decoder, bytes, shape, tile.type());
  }

  private static Block decodeHex(PictureDecoder decoder, String hex, int height, int width)
      throws DecodeException {
    byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
    return decode(decoder, bytes, Coords.zyx(1, height, width), VoxelType.UINT8);
  }

  private static Block decode(PictureDecoder decoder, byte[] bytes, Coords shape, VoxelType type)
      throws DecodeException {
    Block block = Voxels.zeros(Box.of(shape), type);
    int width = (int) shape.x();
    int height = (int) shape.y();
    decoder.decode(
        MemorySegment.ofArray(bytes),
        false,
        new Canvas(
            block.voxels(), width, height, (int) shape.c(), type.bytes(), width + 8L, height + 8L));
    return block;
  }
}
