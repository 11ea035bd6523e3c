package org.ziggurat.format.picture;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;

/** An image whose planes are PNG or JPEG files. */
record PictureSource(ImageInfo info, Coords grid, List<@Nullable Picture> pictures, Layout layout)
    implements Source {
  /** Joins pictures, as {@link SliceFormat#join} does. */
  static PictureSource of(ImageInfo info, Coords grid, List<@Nullable Picture> pictures) {
    long storedBytes = 0;
    long readerBytes = 0;
    for (Picture picture : pictures) {
      if (picture != null) {
        storedBytes += picture.fileBytes();
        readerBytes = Math.max(readerBytes, picture.workingBytes());
      }
    }
    return new PictureSource(
        info, grid, pictures, Layout.of(info.shape().floorDiv(grid), storedBytes, readerBytes));
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return new PictureReader(meter);
  }

  private final class PictureReader implements Reader {
    private final GrowingBuffer stored = GrowingBuffer.withHeadroom();
    private final GrowingBuffer planes = GrowingBuffer.withHeadroom();
    private final JpegDecoder decoder = new JpegDecoder();
    private final ReadMeter meter;

    PictureReader(ReadMeter meter) {
      this.meter = meter;
    }

    @Override
    public void read(Block into) {
      for (Coords index : into.box().cells(layout.block()).positions()) {
        Box place = Box.cell(index, layout.block());
        Picture picture = pictures.get((int) grid.indexOf(index));
        if (picture == null) {
          into.clear(place);
        } else {
          read(picture, place, into);
          meter.add(1, picture.fileBytes());
        }
      }
    }

    private void read(Picture picture, Box place, Block into) {
      try {
        switch (picture) {
          case Png png -> PngDecoder.decode(png, place, into);
          case Jpeg jpeg -> copyUpright(jpeg, decode(jpeg), place, into);
        }
      } catch (IOException e) {
        throw ZigguratException.unreadable(picture.file(), e);
      } catch (DecodeException e) {
        throw ZigguratException.damaged(picture.file(), String.valueOf(e.getMessage()), e);
      }
    }

    private static void copyUpright(Jpeg jpeg, MemorySegment decoded, Box place, Block into) {
      if (jpeg.orientation() == Orientation.TOP_LEFT) {
        into.copyFrom(new Block(place, jpeg.type(), decoded));
        return;
      }
      Orientation.Placement placement = jpeg.orientation().place(place, into);
      Box wanted = placement.wanted();
      long left = wanted.min().x();
      for (Coords row : wanted.with(Axis.X, left, left + 1).positions()) {
        long from =
            jpeg.shape().indexOf(new Coords(0, row.c() - place.min().c(), 0, row.y(), left));
        long to = placement.indexOf(row.c(), row.y(), left);
        for (long end = from + wanted.shape().x(); from < end; from++, to += placement.strideX()) {
          into.voxels().set(ValueLayout.JAVA_BYTE, to, decoded.get(ValueLayout.JAVA_BYTE, from));
        }
      }
    }

    private MemorySegment decode(Jpeg jpeg) throws IOException, DecodeException {
      MemorySegment bytes = stored.take(jpeg.fileBytes());
      try (FileChannel channel = FileChannel.open(jpeg.file())) {
        for (ByteBuffer buffer = bytes.asByteBuffer(); buffer.hasRemaining(); ) {
          if (channel.read(buffer) < 0) {
            throw new DecodeException("it has shrunk since it was opened");
          }
        }
      }
      Coords shape = jpeg.shape();
      int width = (int) shape.x();
      int height = (int) shape.y();
      Canvas canvas =
          new Canvas(planes.take(shape.volume()), width, height, (int) shape.c(), 1, width, height);
      decoder.decode(bytes, true, canvas);
      return canvas.planes();
    }

    @Override
    public void close() {
      stored.close();
      planes.close();
      decoder.close();
    }
  }
}
