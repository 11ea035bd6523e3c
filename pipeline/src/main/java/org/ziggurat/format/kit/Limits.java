package org.ziggurat.format.kit;

import org.ziggurat.error.ZigguratException;

/** Bounds on what an input may hold, far above real images. They are checked before allocating. */
public final class Limits {

  /** The images in one input, and the nodes that are visited to find them. */
  public static final int NODES = 200_000;

  /** How deep groups are searched for images. */
  public static final int DEPTH = 16;

  private static final int CHANNELS = 65_536;

  private Limits() {}

  public static void checkChannels(Object file, long count) {
    if (count > CHANNELS) {
      throw ZigguratException.unsupported(file, "more than " + CHANNELS + " channels");
    }
  }

  /** Checks a running count of the groups, arrays or images of an input. */
  public static void checkCount(Object file, long count) {
    if (count > NODES) {
      throw ZigguratException.unsupported(file, "more than " + NODES + " images or groups");
    }
  }
}
