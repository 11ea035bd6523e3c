package org.ziggurat.format.tiff;

import java.util.List;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * An image whose pages are not its y,x planes, as when tifffile saves an array with its channels
 * last: each page is then one row of the image, and its columns are the channels.
 *
 * @param stored the pages as they are
 * @param meanings the image's axis that each of the pages' t, c, z, y and x is
 */
record ReorderedSource(ImageInfo info, Source stored, List<Axis> meanings) implements Source {
  /** Pages are read in parts of about this size, so that memory does not grow with the box. */
  private static final long PART_BYTES = 256 << 10;

  /** Moves numbers from the pages' axes to the image's. */
  static Coords toImage(Coords stored, List<Axis> meanings) {
    return Coords.of(axis -> stored.get(Axis.ALL.get(meanings.indexOf(axis))));
  }

  /** Moves numbers from the image's axes to the pages'. */
  static Coords toStored(Coords image, List<Axis> meanings) {
    return Coords.of(axis -> image.get(meanings.get(axis.ordinal())));
  }

  @Override
  public Layout layout() {
    Layout pages = stored.layout();
    return Layout.of(
        toImage(pages.block(), meanings),
        pages.storedBytes(),
        pages.readerBytes() + part().volume() * info.type().bytes());
  }

  /** Whole stored blocks, so that none is decoded twice. */
  private Coords part() {
    Coords block = stored.layout().block();
    long blocks = Math.max(1, PART_BYTES / (block.volume() * info.type().bytes()));
    return block.with(Axis.Y, block.y() * blocks).min(stored.info().shape());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    Reader pages = stored.newReader(meter);
    GrowingBuffer buffer = new GrowingBuffer();
    Coords part = part();
    return Reader.of(
        into -> {
          Box wanted =
              new Box(toStored(into.box().min(), meanings), toStored(into.box().max(), meanings));
          for (Coords index : wanted.cells(part).positions()) {
            Block read =
                new Block(
                    Box.cell(index, part).intersect(wanted),
                    info.type(),
                    buffer.take(part.volume() * info.type().bytes()));
            pages.read(read);
            scatter(read, into);
          }
        },
        () -> {
          pages.close();
          buffer.close();
        });
  }

  private void scatter(Block from, Block into) {
    VoxelType type = info.type();
    Coords size = from.box().shape();
    Coords target = into.box().shape();
    Coords strides =
        toStored(Coords.of(axis -> target.indexOf(Coords.ZEROS.with(axis, 1))), meanings);
    long start = into.offsetOf(toImage(from.box().min(), meanings)) / type.bytes();
    long next = 0;
    for (long c = 0; c < size.c(); c++) {
      for (long y = 0; y < size.y(); y++) {
        long to = start + c * strides.c() + y * strides.y();
        for (long x = 0; x < size.x(); x++, to += strides.x()) {
          type.setBits(into.voxels(), to, type.getBits(from.voxels(), next++));
        }
      }
    }
  }
}
