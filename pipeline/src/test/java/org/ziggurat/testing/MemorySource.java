package org.ziggurat.testing;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** An image in memory that pretends to be stored in blocks, and counts the reads of each. */
public final class MemorySource implements Source {
  private final ImageInfo info;
  private final Block image;
  private final Coords block;
  private final Map<Coords, Integer> reads = new ConcurrentHashMap<>();

  public MemorySource(Block image, Coords block) {
    this(ImageInfo.of("test", image.box().shape(), image.type()), image, block);
  }

  public MemorySource(ImageInfo info, Block image, Coords block) {
    this.info = info;
    this.image = image;
    this.block = block;
  }

  /** How often each block that was read at all was read, by its index. */
  public Map<Coords, Integer> reads() {
    return reads;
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
  public Reader newReader(ReadMeter meter) {
    return into -> {
      if (!info.bounds().contains(into.box())) {
        throw new AssertionError(into.box() + " reaches outside the image");
      }
      for (Coords index : into.box().cells(block).positions()) {
        reads.merge(index, 1, Integer::sum);
        meter.add(
            1, Box.cell(index, block).intersect(info.bounds()).volume() * info.type().bytes());
      }
      into.copyFrom(image);
    };
  }
}
