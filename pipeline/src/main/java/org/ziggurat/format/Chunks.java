package org.ziggurat.format;

import org.ziggurat.plan.Pyramid;

/** Sizes that every format's writer needs. */
public final class Chunks {
  private Chunks() {}

  /** The size of a pyramid's largest chunk, uncompressed. */
  public static long bytes(Pyramid pyramid) {
    return pyramid.levels().getFirst().chunk().volume() * pyramid.info().type().bytes();
  }
}
