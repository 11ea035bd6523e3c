package org.ziggurat.format.czi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.czi.CziWriter.JPEG;
import static org.ziggurat.format.czi.CziWriter.JPEG_XR;
import static org.ziggurat.format.czi.CziWriter.RAW;
import static org.ziggurat.format.czi.CziWriter.ZSTD;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.jpegxr.JpegXrTile;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class CziPixelsTest {
  private static final Block STACK = Voxels.random(new Coords(2, 2, 3, 7, 9), VoxelType.UINT16, 1);

  @TempDir Path folder;

  private Path write(CziWriter writer) throws IOException {
    return writer.write(folder.resolve("a.czi"));
  }

  @ParameterizedTest
  @CsvSource({
    "UINT8, 0",
    "UINT8, 6",
    "UINT16, 0",
    "UINT16, 5",
    "UINT16, 6",
    "FLOAT32, 5",
    "INT32, 0",
    "FLOAT64, 6"
  })
  void greyPlanesTakeTheirPlacesAlongTimeChannelsAndDepth(VoxelType type, int compression)
      throws IOException {
    Block stack = Voxels.random(STACK.box().shape(), type, 1);
    Path file = write(new CziWriter().planes(stack, compression, "X=-400 Y=17"));
    SourceContract.check(TestInputs.image(file), stack);
  }

  @ParameterizedTest
  @CsvSource({
    "UINT8, 3, 0",
    "UINT8, 4, 0",
    "UINT8, 3, 5",
    "UINT16, 3, 0",
    "UINT16, 3, 6",
    "FLOAT32, 3, 0"
  })
  void blueGreenRedBecomesRedGreenBlue(VoxelType type, int samples, int compression)
      throws IOException {
    Block plane = Voxels.random(new Coords(1, samples, 1, 7, 9), type, 1);
    Source image = TestInputs.image(write(new CziWriter().add(plane, compression, "")));
    SourceContract.check(image, plane);
    assertThat(image.info().kind()).isEqualTo(ImageInfo.Kind.RGB);
  }

  @Test
  void eachColourChannelBecomesThree() throws IOException {
    Block both = Voxels.random(new Coords(1, 6, 1, 7, 9), VoxelType.UINT8, 1);
    CziWriter writer = new CziWriter().xml(CziSeeds.DESCRIBED);
    for (int c = 1; c >= 0; c--) {
      writer.add(Voxels.crop(both, both.box().with(Axis.C, 3L * c, 3L * c + 3)), RAW, "C=" + c);
    }
    Source image = TestInputs.image(write(writer));
    SourceContract.check(image, both);
    assertThat(image.info().channels())
        .extracting(Channel::name)
        .containsExactly("DAPI Red", "DAPI Green", "DAPI Blue", "GFP Red", "GFP Green", "GFP Blue");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gray8 1.0", "gray16 0.6", "float 1.0", "rgb24 0.6", "rgb48 1.0", "rgba32 1.0"})
  void jpegXrIsDecoded(String name) throws IOException, DecodeException {
    JpegXrTile tile = JpegXrTile.named(name);
    Path file = write(new CziWriter().add(tile.decode(), JPEG_XR, tile.bytes(), ""));
    SourceContract.check(TestInputs.image(file), tile.decode());
  }

  @ParameterizedTest
  @CsvSource({"20, 24", "19, 26", "21, 23"})
  void aJpegIsCroppedOrPaddedToTheSizeInTheDirectory(int height, int width) throws IOException {
    BufferedImage picture = Pictures.waves(new BufferedImage(24, 20, BufferedImage.TYPE_3BYTE_BGR));
    byte[] jpeg = Pictures.encode(picture, "jpeg", _ -> {});
    Block expected = Pictures.decode(jpeg);
    Block stated = Voxels.zeros(Box.of(new Coords(1, 3, 1, height, width)), VoxelType.UINT8);
    Block read =
        Voxels.readAll(TestInputs.image(write(new CziWriter().add(stated, JPEG, jpeg, ""))));
    assertThat(read.box()).isEqualTo(stated.box());
    for (Coords at : read.box().positions()) {
      assertThat(read.valueAt(at))
          .isCloseTo(at.y() < 20 && at.x() < 24 ? expected.valueAt(at) : 0, within(1.0));
    }
  }

  @Test
  void aSubBlockMayHoldManyPlanes() throws IOException {
    Block plane = Voxels.zeros(Box.of(Coords.zyx(1, 7, 9)), VoxelType.UINT16);
    byte[] all = STACK.voxels().toArray(JAVA_BYTE);
    Path file = write(new CziWriter().add(plane, RAW, all, "Z=4:3 C=0:2 T=0:2"));
    SourceContract.check(TestInputs.image(file), STACK);
  }

  @Test
  void anEntryOfEveryDimensionPushesThePixelsFurtherOn() throws IOException {
    Path file = write(new CziWriter().planes(STACK, RAW, "M=0 S=0 B=0 V=0 R=0 I=0 H=0"));
    SourceContract.check(TestInputs.image(file), STACK);
  }

  @Test
  void aFileThatIsCutAnywhereIsRefusedByName() throws IOException {
    byte[] whole = new CziWriter().xml(CziSeeds.DESCRIBED).planes(STACK, ZSTD, "").bytes();
    for (int length = 20; length < whole.length - 32; length += 211) {
      Path file = Files.write(folder.resolve("cut.czi"), Arrays.copyOf(whole, length));
      TestInputs.assertRefused(file, "cut.czi is damaged or incomplete");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, cut short",
    "4, not JPEG XR",
    "5, zstd stream",
    "6, zstd header",
    "7, compression 7",
    "104, --bio-formats"
  })
  void pixelsThatAreNotWhatTheirEntrySaysAreRefused(int compression, String words)
      throws IOException {
    Block plane = Voxels.zeros(Box.of(Coords.zyx(1, 40, 40)), VoxelType.UINT16);
    TestInputs.assertRefused(
        write(new CziWriter().add(plane, compression, new byte[99], "")), "a.czi", words);
  }

  @Test
  void aSubBlockThatIsNotWhereTheDirectorySaysIsRefused() throws IOException {
    byte[] bytes = new CziWriter().planes(STACK, RAW, "").bytes();
    Arrays.fill(bytes, 544, 600, (byte) 0);
    TestInputs.assertRefused(
        Files.write(folder.resolve("a.czi"), bytes), "byte 544", "header is corrupt");
  }

  @Test
  void complexNumbersAreRefused() throws IOException {
    Block plane = Voxels.zeros(Box.of(Coords.ONES), VoxelType.INT64);
    TestInputs.assertRefused(write(new CziWriter().add(plane, RAW, "")), "complex numbers");
  }
}
