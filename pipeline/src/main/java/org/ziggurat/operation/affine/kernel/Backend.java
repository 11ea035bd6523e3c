package org.ziggurat.operation.affine.kernel;

import org.ziggurat.image.Coords;

/** The CPU or an OpenCL device, set up for one transform. */
public interface Backend {
  /** The largest tile that a resampler takes. */
  Coords tile();

  /** What one resampler holds, on the host and on the device. */
  long resamplerBytes();

  Resampler newResampler();
}
