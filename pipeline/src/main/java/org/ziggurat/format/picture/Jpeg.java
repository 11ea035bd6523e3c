package org.ziggurat.format.picture;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.ziggurat.codec.decode.DecodeException;
import org.ziggurat.codec.decode.GrowingBuffer;
import org.ziggurat.codec.decode.JpegDecoder;
import org.ziggurat.codec.decode.JpegHeader;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;
import org.ziggurat.image.VoxelType;

/** A grey or colour JPEG file. */
record Jpeg(Path file, long fileBytes, Coords shape, Orientation orientation) implements Picture {
  static final String SIGNATURE = "\u00FF\u00D8\u00FF";

  /** The decoded picture must fit in 2 GiB, at up to four bytes for each pixel. */
  private static final long MOST_PIXELS = (1 << 29) - 1;

  /** Even a blank picture takes a bit for each block of 8 by 8 pixels. */
  private static final long MOST_PIXELS_PER_BYTE = 4096;

  static Jpeg open(Path file, PictureTags tags) throws IOException {
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
      Coords shape = readHeader(bytes, file, tags);
      return new Jpeg(file, bytes.byteSize(), shape, tags.orientation());
    }
  }

  /** The stored shape of a stream that is whole and can be decoded. */
  static Coords readHeader(MemorySegment bytes, Object file, PictureTags tags) {
    try {
      JpegHeader header = JpegHeader.parse(bytes);
      long end = header.end(bytes);
      long pixels = (long) header.width() * header.height();
      if (pixels == 0 || pixels > end * MOST_PIXELS_PER_BYTE) {
        throw new DecodeException("it cannot hold the size that it states");
      }
      if (header.unsupportedKind().isPresent()) {
        throw ZigguratException.unsupported(file, header.unsupportedKind().get());
      }
      if (header.samples() != 1 && header.samples() != 3) {
        throw ZigguratException.unsupported(file, "JPEG that is neither grey nor RGB");
      }
      if (pixels > MOST_PIXELS || bytes.byteSize() > Integer.MAX_VALUE) {
        throw ZigguratException.unsupported(file, "JPEG of more than 536 megapixels or 2 GiB");
      }
      JpegSegments.read(header.annotations(), tags);
      return new Coords(1, header.samples(), 1, header.height(), header.width());
    } catch (DecodeException e) {
      throw ZigguratException.damaged(file, String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public VoxelType type() {
    return VoxelType.UINT8;
  }

  @Override
  public long workingBytes() {
    return workingBytes(shape, fileBytes);
  }

  static long workingBytes(Coords shape, long fileBytes) {
    return GrowingBuffer.bound(fileBytes)
        + GrowingBuffer.bound(shape.volume())
        + JpegDecoder.workingBytes(shape.y() * shape.x(), (int) shape.c(), fileBytes);
  }
}
