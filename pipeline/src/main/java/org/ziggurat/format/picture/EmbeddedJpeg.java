package org.ziggurat.format.picture;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/** A small JPEG picture that another file holds in its metadata, such as a slide's label. */
public final class EmbeddedJpeg implements Source {
  private final ImageInfo info;
  private final byte[] stream;
  private final Object file;

  private EmbeddedJpeg(ImageInfo info, byte[] stream, Object file) {
    this.info = info;
    this.stream = stream;
    this.file = file;
  }

  /**
   * Keeps the array. {@code file} names the holder in errors.
   *
   * @throws ZigguratException if the stream is cut, or of a kind that cannot be decoded
   */
  public static Source of(String name, byte[] stream, Object file) {
    Coords shape =
        Jpeg.readHeader(MemorySegment.ofArray(stream), file, PictureTags.orientationOnly());
    return new EmbeddedJpeg(Picture.describe(name, shape, VoxelType.UINT8), stream, file);
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    return Layout.of(info.shape(), stream.length, Jpeg.workingBytes(info.shape(), stream.length));
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return into -> {
      try (Arena arena = Arena.ofConfined();
          JpegDecoder decoder = new JpegDecoder()) {
        Block whole = Block.allocate(info.bounds(), info.type(), arena);
        int width = (int) info.shape().x();
        int height = (int) info.shape().y();
        decoder.decode(
            arena.allocateFrom(ValueLayout.JAVA_BYTE, stream),
            true,
            new Canvas(whole.voxels(), width, height, (int) info.shape().c(), 1, width, height));
        into.copyFrom(whole);
        meter.add(1, stream.length);
      } catch (DecodeException e) {
        throw ZigguratException.damaged(
            file, "its " + info.name() + " picture cannot be decoded, as " + e.getMessage(), e);
      }
    };
  }
}
