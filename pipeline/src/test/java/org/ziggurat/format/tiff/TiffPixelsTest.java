package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ziggurat.format.tiff.TiffBuilder.tags;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

class TiffPixelsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "LZW,false",
    "LZW,true",
    "PackBits,false",
    "PackBits,true",
    "ZLib,false",
    "Deflate,true"
  })
  void readsWhatAnotherProgramCompressed(String codec, boolean tiled) throws IOException {
    for (int type :
        new int[] {
          BufferedImage.TYPE_USHORT_GRAY,
          BufferedImage.TYPE_3BYTE_BGR,
          BufferedImage.TYPE_BYTE_BINARY
        }) {
      BufferedImage image = Pictures.waves(new BufferedImage(301, 70, type));
      byte[] file = TiffSeeds.compressed(image, codec, tiled ? 128 : 0, 48);
      SourceContract.check(TestInputs.image(Files.write(file(), file)), Pictures.voxels(image));
    }
  }

  @Test
  void everyLayoutTypeAndPredictorGivesTheSameVoxels() throws IOException {
    Random random = new Random(7);
    for (int round = 0; round < 120; round++) {
      VoxelType type = VoxelType.values()[round % VoxelType.values().length];
      Coords shape =
          new Coords(1, 1 + random.nextInt(3), 1, 1 + random.nextInt(40), 1 + random.nextInt(40));
      Block image = Voxels.random(shape, type, round);
      Variant variant =
          new Variant(
              random.nextBoolean() ? ByteOrder.BIG_ENDIAN : LITTLE_ENDIAN,
              random.nextBoolean(),
              random.nextBoolean(),
              random.nextInt(type.isFloat() ? 4 : 3));
      SourceContract.check(
          TestInputs.image(variant.write(image, random.nextBoolean()).save(file())), image);
    }
  }

  /** A way to store a page; predictor 0 stands for no compression. */
  private record Variant(ByteOrder order, boolean planar, boolean tiled, int predictor) {
    TiffBuilder write(Block image, boolean big) throws IOException {
      Coords shape = image.box().shape();
      VoxelType type = image.type();
      Coords cell =
          new Coords(1, planar ? 1 : shape.c(), 1, tiled ? 16 : 7, tiled ? 16 : shape.x());
      Map<Integer, Object> tags = tags(shape.x(), shape.y(), 8 * type.bytes());
      tags.put(Tag.SAMPLES_PER_PIXEL, shape.c());
      tags.put(Tag.SAMPLE_FORMAT, type.isFloat() ? 3 : type.isUnsigned() ? 1 : 2);
      tags.put(Tag.PLANAR_CONFIGURATION, planar ? 2 : 1);
      tags.put(Tag.COMPRESSION, predictor == 0 ? 1 : 8);
      tags.put(Tag.PREDICTOR, Math.max(1, predictor));
      tags.putAll(
          tiled ? Map.of(Tag.TILE_WIDTH, 16, Tag.TILE_HEIGHT, 16) : Map.of(Tag.ROWS_PER_STRIP, 7));
      List<byte[]> blocks = new ArrayList<>();
      for (Coords index : image.box().cells(cell).positions()) {
        Box box = Box.cell(index, cell);
        Block block = Voxels.crop(image, tiled ? box : box.intersect(image.box()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = predictor == 0 ? bytes : new DeflaterOutputStream(bytes)) {
          for (int y = 0; y < block.box().shape().y(); y++) {
            out.write(row(block, y));
          }
        }
        blocks.add(bytes.toByteArray());
      }
      return new TiffBuilder(order, big).page(tags, blocks.toArray(byte[][]::new));
    }

    private byte[] row(Block block, int y) {
      Coords shape = block.box().shape();
      int step = (int) shape.c();
      int width = block.type().bytes();
      long[] values = new long[(int) shape.x() * step];
      Arrays.setAll(
          values,
          i ->
              block
                  .type()
                  .getBits(block.voxels(), shape.indexOf(new Coords(0, i % step, 0, y, i / step))));
      byte[] row = new byte[values.length * width];
      for (int i = 0; i < values.length; i++) {
        long value = values[i] - (predictor == 2 && i >= step ? values[i - step] : 0);
        for (int low = 0; low < width; low++) {
          int high = width - 1 - low;
          int inOrder = i * width + (order.equals(LITTLE_ENDIAN) ? low : high);
          row[predictor == 3 ? high * values.length + i : inOrder] = (byte) (value >>> 8 * low);
        }
      }
      for (int i = row.length - 1; predictor == 3 && i >= step; i--) {
        row[i] -= row[i - step];
      }
      return row;
    }
  }

  @Test
  void narrowSamplesWidenAndRowsStartOnAByte() throws IOException {
    assertValues(tags(3, 2, 12), "abcdef1230" + "0010020030", 0xABC, 0xDEF, 0x123, 1, 2, 3);
    assertValues(tags(3, 1, 4, Tag.SAMPLE_FORMAT, 2), "f780", -1, 7, -8);
    assertValues(tags(3, 1, 1, Tag.FILL_ORDER, 2), "03", 1, 1, 0);
    assertValues(tags(2, 1, 16, Tag.SAMPLE_FORMAT, 3), "003e00c0", 1.5, -2);
  }

  @Test
  void oldStyleLzwIsRead() throws IOException {
    // Clear, 7, the string that is being defined, end: in 9 bits each, lowest bit first.
    long codes = 256 | 7 << 9 | 258 << 18 | 257L << 27;
    String hex = HexFormat.of().toHexDigits(Long.reverseBytes(codes)).substring(0, 10);
    assertValues(tags(3, 1, 8, Tag.COMPRESSION, 5), hex, 7, 7, 7);
  }

  @Test
  void subsampledYcbcrBecomesRgb() throws IOException {
    Map<Integer, Object> tags = tags(2, 1, 8, Tag.SAMPLES_PER_PIXEL, 3, Tag.PHOTOMETRIC, 6);
    tags.put(Tag.YCBCR_SUBSAMPLING, new short[] {2, 1});
    assertValues(tags, "6478808a", 114, 134, 93, 113, 100, 120);
  }

  @Test
  void tilesThatWereNeverWrittenAreZerosAndAreMentioned() throws IOException {
    Map<Integer, Object> tags = tags(4, 1, 8, Tag.TILE_WIDTH, 2, Tag.TILE_HEIGHT, 1);
    Path file = new TiffBuilder().page(tags, new byte[0], new byte[] {5, 6}).save(file());
    assertThat(Voxels.readAll(TestInputs.image(file)).voxels().toArray(JAVA_BYTE))
        .containsExactly(0, 0, 5, 6);
    assertThat(TestInputs.open(file).notes()).singleElement().asString().contains("empty");
  }

  @Test
  void aTileWithALengthButNoPlaceIsDamage() throws IOException {
    Map<Integer, Object> tags = tags(2, 1, 8, Tag.TILE_WIDTH, 2, Tag.TILE_HEIGHT, 1);
    tags.putAll(Map.of(Tag.TILE_OFFSETS, 0, Tag.TILE_BYTE_COUNTS, 2));
    TestInputs.assertRefused(new TiffBuilder().page(tags).save(file()), "tile 0", "never written");
  }

  @Test
  void stripsMayLieInAnyOrder() throws IOException {
    TiffBuilder tiff = new TiffBuilder();
    int data = tiff.ints(0x04030201);
    int[] offsets = {data + 2, data + 3, data, data + 1};
    tiff.page(tags(1, 4, 8, Tag.ROWS_PER_STRIP, 1, Tag.STRIP_OFFSETS, offsets));
    Block expected = Voxels.zeros(Box.of(Coords.zyx(1, 4, 1)), VoxelType.UINT8);
    expected.voxels().copyFrom(MemorySegment.ofArray(new byte[] {3, 4, 1, 2}));
    SourceContract.check(TestInputs.image(tiff.save(file())), expected);
  }

  @Test
  void aNarrowBoxOfAWideImageReadsOnlyItsOwnBytes() throws IOException {
    Block image = Voxels.random(Coords.zyx(1, 5, 20_000), VoxelType.UINT16, 1);
    Source source = TestInputs.image(new TiffBuilder().page(image, 0, 0, 0).save(file()));
    Block part =
        Voxels.zeros(Box.at(new Coords(0, 0, 0, 1, 900), Coords.zyx(1, 3, 10)), image.type());
    ReadMeter meter = new ReadMeter();
    try (Source.Reader reader = source.newReader(meter)) {
      reader.read(part);
    }
    Voxels.assertSame(part, Voxels.crop(image, part.box()));
    assertThat(meter.bytes()).isEqualTo(60);
    assertThat(source.layout().block()).isEqualTo(Coords.zyx(1, 1, 20_000));
  }

  @Test
  void jpegTilesAreReadInColourAndCutToTheImage() throws IOException {
    BufferedImage tile = Pictures.waves(new BufferedImage(32, 32, BufferedImage.TYPE_3BYTE_BGR));
    byte[] jpeg = Pictures.encode(tile, "jpeg", _ -> {});
    Map<Integer, Object> tags = tags(30, 21, 8, Tag.TILE_WIDTH, 32, Tag.TILE_HEIGHT, 32);
    tags.putAll(Map.of(Tag.SAMPLES_PER_PIXEL, 3, Tag.PHOTOMETRIC, 6, Tag.COMPRESSION, 7));
    Source source = TestInputs.image(new TiffBuilder().page(tags, jpeg).save(file()));
    Block actual = Voxels.readAll(source);
    Block expected = Pictures.decode(jpeg);
    for (Coords at : actual.box().positions()) {
      assertThat(actual.valueAt(at)).isCloseTo(expected.valueAt(at), within(2.0));
    }
    SourceContract.check(source, actual);
    assertThat(source.info().kind()).isEqualTo(ImageInfo.Kind.RGB);
  }

  private void assertValues(Map<Integer, Object> tags, String hex, double... expected)
      throws IOException {
    Path file = new TiffBuilder().page(tags, HexFormat.of().parseHex(hex)).save(file());
    Block block = Voxels.readAll(TestInputs.image(file));
    assertThat(
            LongStream.range(0, block.box().volume())
                .mapToDouble(i -> block.type().getDouble(block.voxels(), i))
                .toArray())
        .containsExactly(expected);
  }

  private Path file() {
    return folder.resolve("image.tif");
  }
}
