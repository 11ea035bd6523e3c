package org.ziggurat.format.tiff;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.Conversion;
import org.ziggurat.Job;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.JpegHeader;
import org.ziggurat.codec.encode.FlatJpeg;
import org.ziggurat.codec.encode.FlatJpeg2000;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceEncoding;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.progress.Progress;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.CopiedTiles;
import org.ziggurat.testing.Outputs;
import org.ziggurat.testing.Pictures;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.TestInputs;
import org.ziggurat.testing.Voxels;

/** A TIFF's JPEG and JPEG 2000 tiles go into an OME-TIFF as they are. */
class TileCopyTest {
  private static final Coords TILE = new Coords(1, 3, 1, 32, 32);
  private static final Coords HALVED = Coords.zyx(1, 2, 2);
  private static final int JPEG = 7;

  @TempDir Path folder;
  private Path output;

  @BeforeEach
  void nameOutput() {
    output = folder.resolve("out.ome.tif");
  }

  /** The tags of a page of 3 by 2 tiles, whose last column and row reach past its edges. */
  private static Map<Integer, Object> tags(int samples, int compression, Object... more) {
    Map<Integer, Object> tags = TiffBuilder.tags(90, 50, 8, more);
    tags.putAll(Map.of(Tag.TILE_WIDTH, 32, Tag.TILE_HEIGHT, 32, Tag.COMPRESSION, compression));
    tags.put(Tag.SAMPLES_PER_PIXEL, samples);
    return tags;
  }

  private static byte[] jpeg(int side, int samples, float quality) throws IOException {
    int type = samples == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR;
    return Pictures.encode(
        Pictures.waves(new BufferedImage(side, side, type)),
        "jpeg",
        parameters -> {
          parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
          parameters.setCompressionQuality(quality);
        });
  }

  /** Six tiles that all differ, of which the first has the quality 85. */
  private static byte[][] jpegs(int samples) throws IOException {
    byte[][] tiles = new byte[6][];
    for (int i = 0; i < tiles.length; i++) {
      tiles[i] = jpeg(32, samples, 0.85f - 0.1f * i);
    }
    return tiles;
  }

  private Path save(Map<Integer, Object> tags, byte[]... tiles) throws IOException {
    return new TiffBuilder().page(tags, tiles).save(folder.resolve("slide.tif"));
  }

  private Plan plan(Path input, String... arguments) {
    Job job = new Job(input.toString(), output.toString(), Outputs.settings(arguments));
    try (Conversion conversion = Conversion.prepare(job)) {
      return conversion.plan();
    }
  }

  private void assertExactAndWhole(Path input) {
    SourceContract.check(TestInputs.image(output), Outputs.read(input));
    Outputs.verify(output);
    Outputs.verify(input, output);
  }

  private byte[][] storedTiles() {
    CodedTiles tiles = TestInputs.image(output).codedTiles().orElseThrow();
    assertThat(tiles.background()).as("no tile is absent").isEmpty();
    try (CodedTiles.Reader reader = tiles.readers().apply(new ReadMeter())) {
      return IntStream.range(0, 6)
          .mapToObj(i -> reader.read(new Coords(0, 0, 0, i / 3, i % 3)).orElseThrow())
          .map(tile -> tile.toArray(JAVA_BYTE))
          .toArray(byte[][]::new);
    }
  }

  @Test
  void aTileThatIsFarLargerThanItsImageIsNotCopied() throws IOException {
    Map<Integer, Object> tags = tags(1, JPEG);
    tags.putAll(Map.of(Tag.TILE_WIDTH, 272, Tag.TILE_HEIGHT, 272));

    Plan plan = plan(save(tags, jpeg(272, 1, 0.8f)));

    assertThat(plan.pyramids().getFirst().copy()).isEmpty();
    assertThat(plan.notes()).anyMatch(note -> note.contains("far larger than the image"));
  }

  @Test
  void aPhilipsSlideIsCopiedWithWhiteForItsAbsentTiles() throws IOException {
    byte[][] tiles = jpegs(3);
    tiles[1] = new byte[0];
    String xml = "<DataObject ObjectType=\"DPUfsImport\"/>";
    Path input = save(tags(3, JPEG, Tag.SOFTWARE, "Philips DP v1.0", Tag.DESCRIPTION, xml), tiles);

    CopiedTiles.check(input);

    assertThat(Outputs.read(input).valueAt(new Coords(0, 1, 0, 5, 40))).isEqualTo(255);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void jpegTilesAreReadOnceAndKeepEveryByte(int samples) throws IOException {
    byte[][] tiles = jpegs(samples);
    Path input = save(tags(samples, JPEG), tiles);

    Plan plan = plan(input, "--voxel-size=1,0.5,0.5");
    Progress result = Outputs.convert(input, output, "--voxel-size=1,0.5,0.5");

    assertThat(plan.describeCodecs()).isEqualTo("JPEG tiles copied");
    assertThat(plan.notes()).anyMatch(note -> note.endsWith("coarser levels use jpeg:75."));
    assertThat(storedTiles()).isDeepEqualTo(tiles);
    assertThat(result.sourceBytesRead()).isEqualTo(plan.costs().sourceBytes());
    assertThat(result.levels().getFirst().bytesWritten()).isEqualTo(result.sourceBytesRead());
    assertExactAndWhole(input);
    Source half = TestInputs.image(output).reductions().getFirst();
    assertThat(half.info().shape()).isEqualTo(new Coords(1, samples, 1, 25, 45));
  }

  @Test
  void eachPageKeepsItsOwnSharedTables() throws IOException, DecodeException {
    TiffBuilder tiff = new TiffBuilder();
    for (float quality : new float[] {0.9f, 0.3f}) {
      MemorySegment whole = MemorySegment.ofArray(jpeg(32, 1, quality));
      JpegHeader header = JpegHeader.parse(whole);
      ByteArrayOutputStream tables = new ByteArrayOutputStream();
      ByteArrayOutputStream tile = new ByteArrayOutputStream();
      tables.write(HexFormat.of().parseHex("ffd8"));
      tile.write(HexFormat.of().parseHex("ffd8"));
      for (MemorySegment segment : header.segments()) {
        boolean isFrame = segment.get(JAVA_BYTE, 1) == (byte) header.process();
        (isFrame ? tile : tables).write(segment.toArray(JAVA_BYTE));
      }
      tables.write(HexFormat.of().parseHex("ffd9"));
      tile.write(whole.asSlice(header.scanOffset()).toArray(JAVA_BYTE));
      tiff.page(
          tags(1, JPEG, Tag.JPEG_TABLES, tables.toByteArray()),
          Collections.nCopies(6, tile.toByteArray()).toArray(byte[][]::new));
    }
    Path input = tiff.save(folder.resolve("stack.tif"));

    Outputs.convert(input, output);

    assertThat(plan(input).notes()).anyMatch(note -> note.endsWith("use jpeg:80."));
    assertExactAndWhole(input);
  }

  @Test
  void unmarkedRgbIsNotTakenForYcbcr() throws IOException {
    byte[] marked = FlatJpeg.of(40, TILE, false, Coords.ONES);
    byte[] bare = Arrays.copyOfRange(marked, 16, marked.length);
    System.arraycopy(marked, 0, bare, 0, 2);
    Path input =
        save(
            tags(3, JPEG, Tag.PHOTOMETRIC, 2), Collections.nCopies(6, bare).toArray(byte[][]::new));

    Outputs.convert(input, output);

    assertThat(plan(input).pyramids().getFirst().copy().orElseThrow().ycbcr()).isFalse();
    assertThat(Outputs.read(output).valueAt(new Coords(0, 1, 0, 49, 89))).isEqualTo(40);
    assertExactAndWhole(input);
  }

  @ParameterizedTest
  @CsvSource({"1,0", "3,255"})
  void absentTilesGetBytesThatDecodeToTheBackground(int samples, int expected) throws IOException {
    byte[][] tiles = jpegs(samples);
    tiles[0] = new byte[0];
    tiles[5] = new byte[0];
    Path input = save(tags(samples, JPEG, Tag.DESCRIPTION, "Aperio"), tiles);

    Outputs.convert(input, output);

    assertThat(storedTiles()[1]).isEqualTo(tiles[1]);
    assertThat(Outputs.read(output).valueAt(Coords.ZEROS)).isEqualTo(expected);
    assertExactAndWhole(input);
  }

  @ParameterizedTest
  @CsvSource({"33005,1,16,1,2", "33005,3,8,1,2", "33003,3,8,1,6", "33003,3,8,2,2"})
  void jpeg2000TilesAreCopiedAndLosslessOnesKeepEveryLevelExact(
      int compression, int samples, int bits, int step, int photometric) throws IOException {
    byte[][] tiles = new byte[6][0];
    for (int i = 1; i < tiles.length; i++) {
      Coords tile = TILE.with(Axis.C, samples);
      tiles[i] = FlatJpeg2000.of(40 * i, tile, bits, compression == 33003, Coords.zyx(1, 1, step));
    }
    Map<Integer, Object> tags =
        tags(samples, compression, Tag.PHOTOMETRIC, samples == 1 ? 1 : photometric);
    tags.put(Tag.BITS_PER_SAMPLE, bits);
    Path input = save(tags, tiles);

    Outputs.convert(input, output);

    assertThat(plan(input).notes())
        .anyMatch(note -> note.matches(".*2000 tiles are copied.*gzip.*"));
    assertThat(storedTiles()[4]).isEqualTo(tiles[4]);
    assertThat(Outputs.read(output).valueAt(new Coords(0, samples - 1, 0, 40, 40))).isEqualTo(160);
    assertExactAndWhole(input);
    assertThat(plan(input, "--preset=vizarr").pyramids().getFirst().copy()).isEmpty();
  }

  @Test
  void anImageSmallerThanItsOneTileKeepsThatTile() throws IOException {
    Map<Integer, Object> tags = tags(3, JPEG);
    tags.putAll(Map.of(Tag.WIDTH, 9, Tag.HEIGHT, 5));
    Path input = save(tags, jpeg(32, 3, 0.8f));

    Outputs.convert(input, output);

    assertThat(TestInputs.image(output).codedTiles().orElseThrow().shape()).isEqualTo(TILE);
    assertExactAndWhole(input);
  }

  @ParameterizedTest
  @CsvSource({
    "--compression=gzip,false",
    "--compression=jpeg,false",
    "'--chunks=1,64,64',false",
    "--crop=x=1:80,false",
    "--channels=0,false",
    "'--chunks=1,32,32',true",
    "--preset=omero,true",
    "--levels=1,true"
  })
  void anOptionThatAsksForOtherTilesIsHonoured(String option, boolean isCopied) throws IOException {
    Plan plan = plan(save(tags(3, JPEG), jpegs(3)), option);

    assertThat(plan.pyramids().getFirst().copy().isPresent()).isEqualTo(isCopied);
  }

  @Test
  void tilesThatAreCutAtTheEdgeAreDecoded() throws IOException {
    byte[][] tiles = jpegs(3);
    tiles[5] = jpeg(26, 3, 0.8f);
    tiles[3] =
        Pictures.encode(new BufferedImage(32, 18, BufferedImage.TYPE_3BYTE_BGR), "jpeg", _ -> {});
    Path input = save(tags(3, JPEG), tiles);

    Outputs.convert(input, output);

    assertThat(plan(input).notes()).anyMatch(note -> note.contains("decoded and not copied"));
    assertExactAndWhole(input);
  }

  @Test
  void aTileCodedUnlikeTheOthersIsReplacedIfBlankAndOtherwiseRefused() throws IOException {
    byte[][] tiles = jpegs(3);
    tiles[1] = FlatJpeg.of(250, TILE, false, Coords.ONES);
    Path input = save(tags(3, JPEG), tiles);
    Outputs.convert(input, output);
    assertThat(storedTiles()[1]).isEqualTo(FlatJpeg.of(250, TILE, true, HALVED));
    assertExactAndWhole(input);

    tiles[1] =
        Pictures.encode(
            Pictures.waves(new BufferedImage(32, 32, BufferedImage.TYPE_3BYTE_BGR)),
            "jpeg",
            parameters -> parameters.setProgressiveMode(ImageWriteParam.MODE_DEFAULT));
    save(tags(3, JPEG), tiles);
    assertThatThrownBy(() -> Outputs.convert(input, output, "--overwrite"))
        .hasMessageContainingAll("x 32, y 0", "--compression");
  }

  /** The first tile is decoded at half its size. The second is padded with black. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theFirstCoarserLevelIsTheMeanOfThePixelsWithinTheImage(int samples) throws IOException {
    int type = samples == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR;
    byte[][] tiles = new byte[2][];
    for (int tile = 0; tile < 2; tile++) {
      BufferedImage picture = new BufferedImage(32, 32, type);
      for (int i = 0; i < 32 * 32; i++) {
        int x = 32 * tile + i % 32;
        for (int c = 0; c < samples && x < 47; c++) {
          picture.getRaster().setSample(i % 32, i / 32, c, 60 + 2 * x + i / 32 + 20 * c);
        }
      }
      tiles[tile] = Pictures.encode(picture, "jpeg", _ -> {});
    }
    Map<Integer, Object> tags = tags(samples, JPEG);
    tags.putAll(Map.of(Tag.WIDTH, 47, Tag.HEIGHT, 32));
    Path input = save(tags, tiles);

    Outputs.convert(input, output);

    Block full = Outputs.read(input);
    Block half = Voxels.readAll(TestInputs.image(output).reductions().getFirst());
    for (Coords at : half.box().positions()) {
      Box window = Box.cell(at, HALVED).intersect(full.box());
      double mean = 0;
      for (Coords each : window.positions()) {
        mean += full.valueAt(each) / (double) window.volume();
      }
      assertThat(half.valueAt(at)).as("%s", at).isCloseTo(mean, within(10.0));
    }
    assertExactAndWhole(input);
  }

  /** Tile 1 is decoded at half its size, and tile 4, which crosses the edge, in full. */
  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aDamagedTileIsNeverCopied(int tile) throws IOException {
    byte[][] tiles = jpegs(3);
    tiles[tile] = Arrays.copyOf(tiles[tile], tiles[tile].length - 40);
    Path input = save(tags(3, JPEG), tiles);

    assertThatThrownBy(() -> Outputs.convert(input, output))
        .hasMessageContainingAll("slide.tif", "tile " + tile);
    assertThat(output).doesNotExist();
  }

  @Test
  void verifyFindsAChangedByteAndAnotherSource() throws IOException {
    byte[][] tiles = jpegs(3);
    Path input = save(tags(3, JPEG), tiles);
    Outputs.convert(input, output);

    tiles[4] = tiles[0];
    save(tags(3, JPEG), tiles);
    assertThatThrownBy(() -> Outputs.verify(input, output))
        .hasMessageContaining("differs from its source in chunk 0/0/0/1/1");

    byte[] bytes = Files.readAllBytes(output);
    bytes[2048 + 15]++; // The first tile's density in JFIF, which changes no voxel.
    Files.write(output, bytes);
    assertThatThrownBy(() -> Outputs.verify(output)).hasMessageContaining("the tile at byte 2048");
  }

  @Test
  void aCancelledCopyResumes() throws IOException {
    Map<Integer, Object> smaller = tags(3, JPEG);
    smaller.put(Tag.WIDTH, 70);
    Path input =
        new TiffBuilder()
            .page(tags(3, JPEG), jpegs(3))
            .page(smaller, jpegs(3))
            .save(folder.resolve("two.tif"));
    Outputs.cancelAt(11, input, output);

    Progress resumed = Outputs.convert(input, output, "--resume");

    assertThat(resumed.sourceBytesRead()).isEqualTo(plan(input).costs().sourceBytes() / 2);
    Outputs.verify(input, output);
  }

  @Test
  void aGridOfPiecesIsCopiedToo() throws IOException {
    byte[] tile = jpeg(32, 3, 0.8f);
    StoragePath file = StoragePath.of(Files.write(folder.resolve("tile.jpg"), tile));
    ImageInfo info =
        ImageInfo.of("pieces", new Coords(1, 3, 1, 50, 90), VoxelType.UINT8)
            .withKind(ImageInfo.Kind.RGB);
    SampleLayout samples = SampleLayout.planar(3, 32, 32, 1);
    PieceEncoding encoding = new JpegPieces();
    Function<Coords, Source> withSecondAt =
        corner ->
            new PieceSource(
                info,
                Stream.of(Coords.ZEROS, corner)
                    .map(at -> new Piece(Box.at(at, TILE), samples, file, 0, tile.length, encoding))
                    .toList(),
                230,
                List::of);
    Source grid = withSecondAt.apply(new Coords(0, 0, 0, 32, 64));

    Outputs.write(Outputs.dataset(grid), output);

    assertThat(storedTiles()[5]).isEqualTo(tile);
    SourceContract.check(grid, Outputs.read(output));
    assertThat(withSecondAt.apply(new Coords(0, 0, 0, 33, 64)).codedTiles()).isEmpty();
  }

  private record JpegPieces() implements PieceEncoding {
    @Override
    public boolean isRaw() {
      return false;
    }

    @Override
    public Optional<Pictures> pictures() {
      return Optional.of(new Pictures(CodedTiles.Codec.JPEG, true));
    }

    @Override
    public Decoder newDecoder() {
      return (_, stored, samples) -> {
        try (JpegDecoder jpeg = new JpegDecoder()) {
          jpeg.decode(stored, true, new Canvas(samples, 32, 32, 3, 1, 32, 32));
        }
      };
    }
  }
}
