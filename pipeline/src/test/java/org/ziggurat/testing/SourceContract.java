package org.ziggurat.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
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
