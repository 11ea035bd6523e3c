package org.ziggurat.format.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

/** What a TIFF's samples mean, and how its own program shows them. */
class TiffValuesTest {
  private static final String SIGNED = "cf=0\nc0=-32768.0\nc1=1.0\nvunit=Gray Value\n";

  @TempDir Path folder;

  private Source open(TiffBuilder tiff) throws IOException {
    return TestInputs.image(tiff.save(folder.resolve("a.tif")));
  }

  @Test
  void imageJsSignedValuesLoseTheirOffsetAloneAndInAFolder() throws IOException {
    Block expected = Voxels.random(Coords.zyx(2, 5, 7), VoxelType.INT16, 1);
    for (int z = 0; z < 2; z++) {
      ByteBuffer stored = ByteBuffer.allocate(70);
      for (int i = 0; i < 35; i++) {
        stored.putChar((char) (expected.type().getBits(expected.voxels(), 35L * z + i) + 32_768));
      }
      new TiffBuilder(ByteOrder.BIG_ENDIAN, false)
          .page(
              tags(7, 5, 16, Tag.DESCRIPTION, "ImageJ=1.54f\n" + SIGNED + "min=32668\nmax=33000\n"),
              stored.array())
          .save(folder.resolve("ct" + z + ".tif"));
    }
    SourceContract.check(TestInputs.image(folder), expected);
    ImageInfo info = TestInputs.image(folder.resolve("ct0.tif")).info();
    assertThat(info.channels().getFirst().display())
        .isEqualTo(ChannelDisplay.USUAL.withRange(-100, 232));
    assertThat(info.metadata().rescale()).isEmpty();
  }

  @Test
  void anotherStraightLineIsRecordedUnlessAFoldersFilesDisagree() throws IOException {
    IntFunction<TiffBuilder> slice =
        slope ->
            new TiffBuilder()
                .page(
                    tags(
                        1,
                        1,
                        16,
                        Tag.DESCRIPTION,
                        "ImageJ=1.54f\ncf=0\nc0=-1024\nc1=" + slope + "\nvunit=HU\n"),
                    new byte[2]);
    ImageInfo info = TestInputs.image(slice.apply(2).save(folder.resolve("z1.tif"))).info();
    assertThat(info.type()).isEqualTo(VoxelType.UINT16);
    assertThat(info.metadata().rescale()).contains(new Rescale(2, -1024, "HU"));
    slice.apply(3).save(folder.resolve("z2.tif"));
    assertThat(TestInputs.image(folder).info().metadata().rescale()).isEmpty();
    assertThat(TestInputs.open(folder).notes().getLast()).contains("slope");
  }

  @Test
  void eachChannelOfACompositeHasItsRangeAndTable() throws IOException {
    List<Channel> channels =
        open(VendorFiles.composite("min=1\nmax=2\n", 100, 900, 250, 3000)).info().channels();
    assertThat(channels)
        .extracting(Channel::display)
        .containsExactly(
            ChannelDisplay.USUAL.withRange(100, 900).withInverted(true),
            ChannelDisplay.USUAL.withRange(250, 3000));
    assertThat(channels).extracting(Channel::rgb).containsExactly(0xFF0000, 0x00FF00);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 8, 16, 32})
  void whiteIsZeroKeepsItsValuesAndIsInverted(int bits) throws IOException {
    Source image =
        open(new TiffBuilder().page(tags(8, 1, bits, Tag.PHOTOMETRIC, 0), new byte[bits]));
    assertThat(image.info().channels().getFirst().display().isInverted()).isTrue();
    assertThat(Voxels.readAll(image).valueAt(Coords.ZEROS)).isZero();
  }

  @Test
  void aSmoothTableOfSeveralColoursIsKeptWhole() throws IOException {
    short[] map = new short[768];
    for (int i = 0; i < 256; i++) {
      map[i] = (short) (257 * Math.min(255, 2 * i));
      map[256 + i] = (short) (257 * i);
    }
    ImageInfo info =
        open(new TiffBuilder()
                .page(tags(1, 1, 8, Tag.PHOTOMETRIC, 3, Tag.COLOUR_MAP, map), new byte[1]))
            .info();
    assertThat(info.kind()).isEqualTo(ImageInfo.Kind.INTENSITY);
    assertThat((List<?>) info.channels().getFirst().attributes().get("lookup_table"))
        .hasSize(256)
        .element(16)
        .isEqualTo("201000");
  }

  @ParameterizedTest
  @CsvSource({
    "lossless,3,0",
    "lossless,4,0",
    "lossless with alpha,4,0",
    "lossy,3,8",
    "lossy with alpha,4,8"
  })
  void webpTilesAreDecoded(String kind, int samples, double tolerance) throws IOException {
    Source image =
        open(VendorFiles.webp(Base64.getDecoder().decode(VendorFiles.WEBP.get(kind)), samples));
    Block voxels = Voxels.readAll(image);
    for (Coords at : Box.of(new Coords(1, samples, 1, 10, 20)).positions()) {
      long x = at.x() % 16;
      long[] pixel = {
        8 * x, 8 * at.y(), 4 * (x + at.y()), kind.endsWith("alpha") ? 255 - 8 * x : 255
      };
      assertThat(voxels.valueAt(at)).isCloseTo((double) pixel[(int) at.c()], within(tolerance));
    }
    SourceContract.check(image, voxels);
  }

  @Test
  void aCutWebpTileIsRefused() throws IOException {
    byte[] tile = Arrays.copyOf(Base64.getDecoder().decode(VendorFiles.WEBP.get("lossy")), 60);
    TestInputs.assertRefused(
        VendorFiles.webp(tile, 3).save(folder.resolve("a.tif")), "tile 0", "WebP");
  }

  @ParameterizedTest
  @ValueSource(strings = {"YXC", "ZYXC", "YXZ", "XYZ", "TZYXC", "YCX"})
  void tifffilesAxesMayComeInAnyOrder(String axes) throws IOException {
    Coords shape = Coords.of(axis -> axes.contains(axis.name()) ? axis.ordinal() + 2 : 1);
    Block expected = Voxels.random(shape, VoxelType.UINT8, 1);
    List<Axis> order =
        axes.chars().mapToObj(letter -> Axis.valueOf(Character.toString(letter))).toList();
    byte[] array = new byte[(int) shape.volume()];
    for (Coords at : Box.of(shape).positions()) {
      long index = 0;
      for (Axis axis : order) {
        index = index * shape.get(axis) + at.get(axis);
      }
      array[(int) index] = (byte) expected.valueAt(at);
    }
    String json =
        "{\"shape\": " + order.stream().map(shape::get).toList() + ", \"axes\": \"" + axes + "\"}";
    int width = (int) shape.get(order.getLast());
    int height = (int) shape.get(order.get(order.size() - 2));
    TiffBuilder tiff = new TiffBuilder();
    for (int at = 0; at < array.length; at += width * height) {
      tiff.page(
          tags(width, height, 8, Tag.DESCRIPTION, at == 0 ? json : ""),
          Arrays.copyOfRange(array, at, at + width * height));
    }
    SourceContract.check(open(tiff), expected);
  }
}
