package org.ziggurat.format.kit;

import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Coords;

/** Bounds on what an input may hold, far above real images. They are checked before allocating. */
public final class Limits {

  /** The images in one input, and the nodes that are visited to find them. */
  public static final int NODES = 200_000;

  /** The planes or tiles that one input lists. */
  public static final int PIECES = 4_000_000;

  /** The planes of one input whose times and positions are kept. */
  public static final int DESCRIBED_PLANES = 500_000;

  /** One table or document of metadata. */
  public static final int METADATA_BYTES = 256 << 20;

  /** One compressed plane or tile, both as stored and as decoded. */
  public static final int CODED_BYTES = 2_000 << 20;

  /** How deep groups are searched for images. */
  public static final int DEPTH = 16;

  private static final int CHANNELS = 65_536;

  private Limits() {}

  public static void checkChannels(Object file, long count) {
    if (count > CHANNELS) {
      throw ZigguratException.unsupported(file, "more than " + CHANNELS + " channels");
    }
  }

  public static void checkPieces(Object file, long count) {
    if (count > PIECES) {
      throw ZigguratException.unsupported(file, "more than " + PIECES + " planes or tiles");
    }
  }

  /** Checks a shape that a file states, so that arithmetic on it cannot overflow. */
  public static void checkShape(Object file, Coords shape) {
    if (!Coords.ONES.fitsIn(shape)) {
      throw ZigguratException.damaged(file, "it states an image of " + shape + " voxels");
    }
    checkChannels(file, shape.c());
    double voxels = 1;
    for (long size : shape.toList()) {
      voxels *= size > Integer.MAX_VALUE ? Double.POSITIVE_INFINITY : (double) size;
    }
    if (voxels > 0x1p56) {
      throw ZigguratException.unsupported(file, "an image of " + shape + " voxels");
    }
  }

  /** Checks a running count of the groups, arrays or images of an input. */
  public static void checkCount(Object file, long count) {
    if (count > NODES) {
      throw ZigguratException.unsupported(file, "more than " + NODES + " images or groups");
    }
  }
}
