package org.ziggurat.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/** A source of any size whose voxels are computed, and which records how it is read. */
final class FormulaSource implements Source {
  final List<Box> reads = new CopyOnWriteArrayList<>();
  final AtomicInteger openReaders = new AtomicInteger();
  Supplier<List<Source>> reductions = List::of;
  volatile Consumer<Box> beforeRead = _ -> {};
  private final ImageInfo info;
  private final Coords block;
  private final ToLongFunction<Coords> bits;

  FormulaSource(ImageInfo info, Coords block, ToLongFunction<Coords> bits) {
    this.info = info;
    this.block = block;
    this.bits = bits;
  }

  /** Eight-bit voxels, stored in small tiles. */
  static FormulaSource of(Coords shape, ToLongFunction<Coords> bits) {
    return new FormulaSource(
        ImageInfo.of("test", shape, VoxelType.UINT8), Coords.zyx(1, 64, 64), bits);
  }

  Series series() {
    return Series.of(this);
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    return Layout.of(block, info.bytes(), 0);
  }

  @Override
  public List<Source> reductions() {
    return reductions.get();
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    openReaders.incrementAndGet();
    return new Reader() {
      @Override
      public void read(Block into) {
        assertThat(info.bounds().contains(into.box())).isTrue();
        reads.add(into.box());
        beforeRead.accept(into.box());
        long index = 0;
        for (Coords position : into.box().positions()) {
          info.type().setBits(into.voxels(), index++, bits.applyAsLong(position));
        }
        meter.add(1, into.voxels().byteSize());
      }

      @Override
      public void close() {
        openReaders.decrementAndGet();
      }
    };
  }
}
