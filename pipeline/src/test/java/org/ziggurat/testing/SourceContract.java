package org.ziggurat.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.Jpeg2000Decoder;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.PictureDecoder;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** What every {@link Source} must do. Each format's tests check their sources against it. */
public final class SourceContract {
  private SourceContract() {}

  /** Checks that the source gives exactly these voxels, however it is read. */
  public static void check(Source source, Block expected) {
    assertThat(source.info().bounds()).isEqualTo(expected.box());
    assertThat(source.info().type()).isEqualTo(expected.type());
    Voxels.assertSame(Voxels.readAll(source), expected);
    blockByBlockCostsNoMoreThanAtOnce(source, expected);
    source.codedTiles().ifPresent(tiles -> codedTilesHoldTheSameVoxels(tiles, expected));
    IntStream.range(0, 3)
        .parallel()
        .forEach(seed -> anyBoxOverwritesEveryVoxel(source, expected, seed));
  }

  private static void blockByBlockCostsNoMoreThanAtOnce(Source source, Block expected) {
    ReadMeter atOnce = new ReadMeter();
    try (Source.Reader reader = source.newReader(atOnce)) {
      reader.read(Voxels.zeros(expected.box(), expected.type()));
    }
    Layout layout = source.layout();
    ReadMeter byBlock = new ReadMeter();
    Box onGrid = expected.box().translate(Coords.ZEROS.minus(layout.origin()));
    try (Source.Reader reader = source.newReader(byBlock)) {
      for (Coords index : onGrid.cells(layout.block()).positions()) {
        Box box = Box.cell(index, layout.block()).intersect(onGrid).translate(layout.origin());
        readAndCompare(reader, box, expected);
      }
    }
    assertThat(byBlock.bytes()).as("bytes read block by block").isLessThanOrEqualTo(atOnce.bytes());
  }

  private static void codedTilesHoldTheSameVoxels(CodedTiles tiles, Block expected) {
    try (CodedTiles.Reader reader = tiles.readers().apply(new ReadMeter());
        JpegDecoder jpeg = new JpegDecoder()) {
      PictureDecoder decoder =
          tiles.codec() == CodedTiles.Codec.JPEG ? jpeg : new Jpeg2000Decoder();
      for (Coords index : expected.box().cells(tiles.shape()).positions()) {
        Box box = Box.cell(index, tiles.shape()).intersect(expected.box());
        Block tile = Voxels.zeros(box, expected.type());
        jpeg.useTables(reader.sharedTables(index));
        MemorySegment stored = reader.read(index).orElse(null);
        for (long i = 0; stored == null && i < box.volume(); i++) {
          tile.type().setBits(tile.voxels(), i, tiles.background().orElseThrow());
        }
        if (stored != null) {
          decoder.decode(stored, tiles.ycbcr(), Canvas.of(tile, tiles.shape()));
        }
        Voxels.assertSame(tile, Voxels.crop(expected, box));
      }
    } catch (DecodeException e) {
      throw new AssertionError("A coded tile does not decode", e);
    }
  }

  private static void anyBoxOverwritesEveryVoxel(Source source, Block expected, int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Coords shape = expected.box().shape();
    try (Source.Reader reader = source.newReader(new ReadMeter())) {
      for (int i = 0; i < 6; i++) {
        Coords min = Coords.of(axis -> random.nextLong(shape.get(axis)));
        Coords max = Coords.of(axis -> random.nextLong(min.get(axis), shape.get(axis)) + 1);
        readAndCompare(reader, new Box(min, max), expected);
      }
    }
  }

  private static void readAndCompare(Source.Reader reader, Box box, Block expected) {
    Block dirty = Voxels.zeros(box, expected.type());
    dirty.voxels().fill((byte) 0xA5);
    reader.read(dirty);
    Voxels.assertSame(dirty, Voxels.crop(expected, box));
  }
}
