package org.ziggurat.operation.affine.kernel;

import org.ziggurat.image.Coords;

/** A device, set up for one sampling. */
public interface Backend {
  /** The largest tile that a resampler takes. */
  Coords tile();

  /** The smallest box that keeps a resampler busy: a multiple of the tile. */
  default Coords batch() {
    return tile();
  }

  /** What one resampler holds, on the host and on the device. */
  long resamplerBytes();

  Resampler newResampler();
}
