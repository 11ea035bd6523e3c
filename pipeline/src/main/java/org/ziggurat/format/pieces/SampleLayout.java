package org.ziggurat.format.pieces;

import java.util.List;
import java.util.stream.LongStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * Where a piece's little-endian samples lie. One is at its channel's offset, plus each other index
 * times that axis's step. No number is negative, and all are in bytes.
 *
 * @param channels the offset of each of the piece's channels
 * @param steps the step along c is not used
 * @param sampleBytes that of the image's type; or 2 in a float32 image, for half floats
 * @param bytes the size of the whole piece, with its padding
 */
public record SampleLayout(List<Long> channels, Coords steps, int sampleBytes, long bytes) {
  public SampleLayout {
    channels = List.copyOf(channels);
  }

  /** One plane after another, with no padding. */
  public static SampleLayout planar(long channels, long height, long width, int sampleBytes) {
    long plane = height * width * sampleBytes;
    return new SampleLayout(
        LongStream.range(0, channels).mapToObj(c -> c * plane).toList(),
        new Coords(0, 0, 0, width * sampleBytes, sampleBytes),
        sampleBytes,
        channels * plane);
  }

  /**
   * One plane, whose channels lie together in each pixel.
   *
   * @param order each channel's place in a pixel: 2, 1, 0 makes RGB of BGR
   * @param pixelSamples may exceed the number of channels, as in BGRA
   */
  public static SampleLayout interleaved(
      List<Integer> order, int pixelSamples, long height, long rowBytes, int sampleBytes) {
    return new SampleLayout(
        order.stream().map(place -> (long) place * sampleBytes).toList(),
        new Coords(0, 0, 0, rowBytes, (long) pixelSamples * sampleBytes),
        sampleBytes,
        height * rowBytes);
  }

  long offsetOf(Coords position) {
    return channels.get((int) position.c()) + withinChannel(position);
  }

  /** The offset of the first byte of a part of the piece. */
  public long start(Box part) {
    long lowest = Long.MAX_VALUE;
    for (int c = (int) part.min().c(); c < part.max().c(); c++) {
      lowest = Math.min(lowest, channels.get(c));
    }
    return lowest + withinChannel(part.min());
  }

  /** The distance from the first byte of a part to just past its last. */
  public long span(Box part) {
    return channelSpread(part) + withinChannel(part.shape().minus(Coords.ONES)) + sampleBytes;
  }

  /** The step along an axis within a part: an average for c, and 0 where the part is 1 thick. */
  long step(Axis axis, Box part) {
    long size = part.max().get(axis) - part.min().get(axis);
    if (size == 1) {
      return 0;
    }
    return axis == Axis.C ? channelSpread(part) / (size - 1) : steps.get(axis);
  }

  /** Of the axes along which a part is more than 1 thick, that with the longest step; else x. */
  public Axis slowest(Box part) {
    Axis slowest = Axis.X;
    for (Axis axis : Axis.ALL) {
      slowest = step(axis, part) > step(slowest, part) ? axis : slowest;
    }
    return slowest;
  }

  /** The layout of a part as a piece of its own, which begins at the part's {@link #start}. */
  public SampleLayout of(Box part) {
    long lowest = start(part) - withinChannel(part.min());
    List<Long> own = channels.subList((int) part.min().c(), (int) part.max().c());
    return new SampleLayout(
        own.stream().map(offset -> offset - lowest).toList(), steps, sampleBytes, span(part));
  }

  private long channelSpread(Box part) {
    long lowest = Long.MAX_VALUE;
    long highest = 0;
    for (int c = (int) part.min().c(); c < part.max().c(); c++) {
      lowest = Math.min(lowest, channels.get(c));
      highest = Math.max(highest, channels.get(c));
    }
    return highest - lowest;
  }

  private long withinChannel(Coords at) {
    return at.t() * steps.t() + at.z() * steps.z() + at.y() * steps.y() + at.x() * steps.x();
  }
}
