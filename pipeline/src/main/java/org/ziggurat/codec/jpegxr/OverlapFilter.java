package org.ziggurat.codec.jpegxr;

import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.DecodeException;

/**
 * Undoes the encoder's filtering across the edges of blocks. It is given an array for each place in
 * a window, row by row, with windows 0 to {@code last}; see {@link TransformStage}.
 */
sealed interface OverlapFilter permits FullOverlap, ChromaOverlap {
  /** Filters the windows between two rows of blocks. */
  void between(int[][] windows, int last);

  /** Filters the half windows along the top or the bottom, whose places start at {@code first}. */
  void border(int[][] windows, int first, int last);

  /** The filter of the stage that gives DC values, whose blocks have this side. */
  static @Nullable OverlapFilter coarse(ImageHeader image, int side) throws DecodeException {
    if (image.overlap < 2) {
      return null;
    }
    if (side == 2 && image.macroblocksAcross() < 2 && !image.hdPhoto) {
      throw BitReader.corrupt();
    }
    return side == 4 ? new FullOverlap(image.hdPhoto, 0) : new ChromaOverlap(image.hdPhoto);
  }

  /** The filter of the stage that gives a component's samples. */
  static @Nullable OverlapFilter fine(ImageHeader image, PlaneHeader plane, int component)
      throws DecodeException {
    if (image.overlap == 0) {
      return null;
    }
    if (!image.hdPhoto) {
      return new FullOverlap(false, 0);
    }
    if (plane.bands < 3) {
      return new FullOverlap(true, Integer.MAX_VALUE);
    }
    if (plane.highpassSteps == null) {
      throw ImageHeader.unsupported("from before the standard, with quantisers that vary");
    }
    // The reference decoder takes the previous component's step for subsampled chroma.
    int step = plane.highpassSteps[Math.max(0, component - (plane.chroma.isSubsampled() ? 1 : 0))];
    return new FullOverlap(true, step > 20 ? step : 0);
  }
}
