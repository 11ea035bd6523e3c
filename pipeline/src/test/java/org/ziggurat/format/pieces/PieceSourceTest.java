package org.ziggurat.format.pieces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.testing.SourceContract;
import org.ziggurat.testing.Voxels;

class PieceSourceTest {
  private static final PieceEncoding COPIED =
      new PieceEncoding() {
        @Override
        public boolean isRaw() {
          return false;
        }

        @Override
        public Decoder newDecoder() {
          return (_, stored, samples) -> samples.copyFrom(stored);
        }
      };

  @TempDir Path folder;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final List<Piece> pieces = new ArrayList<>();

  /** Stores a block with its axes in some order, fastest first, and padding after each. */
  private void store(Block block, List<Axis> order, int padding, PieceEncoding encoding) {
    Coords shape = block.box().shape();
    int width = block.type().bytes();
    Coords steps = Coords.ZEROS;
    long size = width;
    for (Axis axis : order) {
      steps = steps.with(axis, size);
      size = size * shape.get(axis) + padding;
    }
    long channelStep = steps.c();
    List<Long> channels =
        LongStream.range(0, shape.c()).mapToObj(c -> c * channelStep).toList().reversed();
    SampleLayout layout = new SampleLayout(channels, steps, width, size);
    byte[] stored = new byte[(int) size];
    for (Coords at : block.box().positions()) {
      long to = layout.offsetOf(at.minus(block.box().min()));
      MemorySegment.copy(
          block.voxels(), block.offsetOf(at), MemorySegment.ofArray(stored), to, width);
    }
    pieces.add(
        new Piece(
            block.box(),
            layout,
            StoragePath.of(folder.resolve("a")),
            bytes.size(),
            size,
            encoding));
    bytes.writeBytes(stored);
  }

  private Source sourceOf(Block image, long background) throws IOException {
    Files.write(folder.resolve("a"), bytes.toByteArray());
    ImageInfo info = ImageInfo.of("a", image.box().shape(), image.type());
    return new PieceSource(info, pieces, background, List::of);
  }

  @Test
  void rawSamplesMayLieInAnyOrder() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      bytes.reset();
      pieces.clear();
      List<Axis> order = new ArrayList<>(Axis.ALL);
      Collections.shuffle(order, random);
      Coords shape = Coords.of(axis -> 1 + random.nextInt(axis == Axis.X ? 12 : 4));
      Block image = Voxels.random(shape, VoxelType.values()[trial % 10], trial);
      store(image, order, trial % 3, PieceEncoding.RAW);
      SourceContract.check(sourceOf(image, 0), image);
    }
  }

  @Test
  void aRawPlaneLargerThanABandIsReadOnce() throws IOException {
    Block image = Voxels.random(new Coords(1, 3, 1, 150, 700), VoxelType.UINT8, 2);
    store(image, List.of(Axis.C, Axis.X, Axis.Y, Axis.Z, Axis.T), 0, PieceEncoding.RAW);
    Source source = sourceOf(image, 0);
    SourceContract.check(source, image);
    assertThat(bytesReadBlockByBlock(source)).isEqualTo(bytes.size());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void laterTilesLieOnTopAndEachIsReadOnce(boolean isCoded) throws IOException {
    Block image = Voxels.zeros(Box.of(new Coords(1, 1, 2, 70, 90)), VoxelType.UINT16);
    LongStream.range(0, image.box().volume())
        .forEach(i -> image.type().setBits(image.voxels(), i, 0x0FFF));
    Random random = new Random(3);
    for (int tile = 0; tile < 30; tile++) {
      Coords corner = new Coords(0, 0, tile % 2, random.nextInt(51), random.nextInt(66));
      Block block = Voxels.random(Coords.zyx(1, 20, 25), image.type(), tile).translate(corner);
      store(block, Axis.ALL.reversed(), 0, isCoded ? COPIED : PieceEncoding.RAW);
      image.copyFrom(block);
    }
    Source source = sourceOf(image, 0x0FFF);
    SourceContract.check(source, image);
    assertThat(bytesReadBlockByBlock(source)).isEqualTo(bytes.size());
  }

  @Test
  void moreTilesThanTheCacheHoldsAreStillRight() throws IOException {
    Block image = Voxels.random(Coords.zyx(1, 41, 41), VoxelType.UINT8, 4);
    for (Coords corner : Box.of(Coords.zyx(1, 20, 20)).positions()) {
      Box place = Box.at(corner.plus(corner), Coords.zyx(1, 3, 3));
      store(Voxels.crop(image, place), Axis.ALL.reversed(), 0, COPIED);
    }
    SourceContract.check(sourceOf(image, 0), image);
  }

  @Test
  void aPieceThatIsCutOffNamesItsFile() throws IOException {
    Block image = Voxels.random(Coords.zyx(1, 8, 8), VoxelType.UINT8, 5);
    store(image, Axis.ALL.reversed(), 0, COPIED);
    Source source = sourceOf(image, 0);
    SourceContract.check(source, image);
    Files.write(folder.resolve("a"), new byte[63]);
    assertThatThrownBy(() -> Voxels.readAll(source))
        .hasMessageContainingAll(folder.resolve("a") + " is damaged", "past the file's end");
  }

  private static long bytesReadBlockByBlock(Source source) {
    ReadMeter meter = new ReadMeter();
    Box bounds = source.info().bounds();
    Coords block = source.layout().block();
    try (Source.Reader reader = source.newReader(meter)) {
      StreamSupport.stream(bounds.cells(block).positions().spliterator(), false)
          .map(index -> Box.cell(index, block).intersect(bounds))
          .forEach(box -> reader.read(Voxels.zeros(box, source.info().type())));
    }
    return meter.bytes();
  }
}
