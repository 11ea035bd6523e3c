package org.ziggurat.settings;

import java.util.Locale;

/** What computes a transform. */
public enum Device {
  /** A GPU, if there is one and it is the faster; otherwise the CPU. */
  AUTO,
  CPU,
  /** The best OpenCL device of any kind, and an error if there is none. */
  OPENCL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
