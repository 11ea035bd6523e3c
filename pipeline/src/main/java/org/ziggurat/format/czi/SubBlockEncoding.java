package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * How a sub-block's pixels are stored.
 *
 * @param shape as stored, with c counting channels and not their samples. A line scan may put many
 *     planes in one sub-block.
 * @param samples where each lies once decoded, with colour as red, green and blue
 */
record SubBlockEncoding(CziCodec codec, Coords shape, SampleLayout samples) {
  /** {@code planeOrder} lists those of t, c and z that are longer than 1, the fastest first. */
  static SubBlockEncoding of(
      Object file, CziPixelType pixels, int compression, Coords shape, List<Axis> planeOrder) {
    Limits.checkShape(file, shape);
    CziCodec codec = new CziCodec(CziCodec.Kind.of(compression, file), pixels);
    int bytes = pixels.type.bytes();
    if (shape.volume() > (1L << 48)) {
      throw ZigguratException.damaged(file, "it states a sub-block of " + shape + " pixels");
    }
    if (codec.isPicture()) {
      if (!planeOrder.isEmpty() || (codec.kind() == CziCodec.Kind.JPEG && bytes > 1)) {
        throw ZigguratException.unsupported(file, "JPEG of over 8 bits, or of several planes");
      }
      return new SubBlockEncoding(
          codec, shape, SampleLayout.planar(pixels.samples, shape.y(), shape.x(), bytes));
    }
    long pixelBytes = (long) pixels.samples * bytes;
    Coords steps = new Coords(0, 0, 0, shape.x() * pixelBytes, pixelBytes);
    long size = shape.y() * steps.y();
    for (Axis axis : planeOrder.stream().distinct().toList()) {
      steps = steps.with(axis, size);
      size *= shape.get(axis);
    }
    List<Long> channels = new ArrayList<>();
    for (long c = 0; c < shape.c(); c++) {
      for (long sample = 0; sample < pixels.samples; sample++) {
        boolean isColour = pixels.samples > 1 && sample < 3;
        channels.add(c * steps.c() + (isColour ? 2 - sample : sample) * bytes);
      }
    }
    return new SubBlockEncoding(codec, shape, new SampleLayout(channels, steps, bytes, size));
  }

  CziPixelType pixels() {
    return codec.pixels();
  }

  /** A sub-block as a piece whose first voxel lies at {@code corner}, where c counts channels. */
  Piece piece(SubBlock block, Coords corner) {
    Coords perPixel = Coords.ONES.with(Axis.C, pixels().samples);
    // The room may include dead segments, and no codec makes data three times as large.
    long bound = Math.min(block.part().room(block.position()), 3 * samples.bytes() + (64 << 10));
    return new Piece(
        Box.at(corner.times(perPixel), shape.times(perPixel)),
        samples,
        block.part().path(),
        block.position(),
        bound,
        codec);
  }
}
