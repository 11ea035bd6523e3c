package org.ziggurat.format.tiff;

import java.lang.foreign.MemorySegment;
import org.ziggurat.format.pieces.SampleCopy;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.util.simd.SegmentCopies;

/**
 * A decoded rectangle of one plane, with one or more channels.
 *
 * @param box where it lies in the image; 1 deep in t and z
 * @param rowLength the pixels from one row's start to the next, padding included
 * @param interleaved whether a pixel's channels lie together, or each channel is a plane
 */
record DecodedRegion(Box box, MemorySegment voxels, long rowLength, boolean interleaved) {
  /** Copies the voxels that the block also covers. */
  void copyTo(Block block) {
    Box shared = box.intersect(block.box());
    Coords size = shared.shape();
    Coords skip = shared.min().minus(box.min());
    int width = block.type().bytes();
    int step = interleaved ? (int) box.shape().c() : 1;
    long channelStride = interleaved ? width : rowLength * box.shape().y() * width;
    long fromStride = rowLength * step * width;
    long toStride = block.box().shape().x() * width;
    long rowBytes = size.x() * width;
    for (long c = 0; c < size.c(); c++) {
      long from = (skip.c() + c) * channelStride + skip.y() * fromStride + skip.x() * step * width;
      long to = block.offsetOf(shared.min().plus(new Coords(0, c, 0, 0, 0)));
      for (long y = 0; y < size.y(); y++, from += fromStride, to += toStride) {
        if (step == 1) {
          SegmentCopies.copy(voxels, from, block.voxels(), to, rowBytes);
        } else {
          SampleCopy.gather(
              voxels.asSlice(from),
              (long) step * width,
              width,
              block.voxels().asSlice(to, rowBytes));
        }
      }
    }
  }
}
