package org.ziggurat.operation.mosaic.stitch;

import java.util.Arrays;

/**
 * The Fourier transform of a volume whose sides are powers of two. Each butterfly works on two
 * whole rows, which the JIT vectorises, and the planes are transposed to reach x. Frequencies are
 * left in bit-reversed order, since spectra are only multiplied and transformed back.
 */
final class Spectrum {
  private static final int TRANSPOSED_ROWS = 16;

  final int depth;
  final int height;
  final int width;

  /** The frequencies, in a row along y for each z and x. */
  final float[][] real;

  final float[][] imaginary;

  /** The voxels, in a row along x for each z and y. */
  final float[][] spaceReal;

  final float[][] spaceImaginary;

  Spectrum(int depth, int height, int width) {
    this(depth, height, width, new float[depth * height][width], new float[depth * height][width]);
  }

  private Spectrum(
      int depth, int height, int width, float[][] spaceReal, float[][] spaceImaginary) {
    this.depth = depth;
    this.height = height;
    this.width = width;
    this.spaceReal = spaceReal;
    this.spaceImaginary = spaceImaginary;
    real = new float[depth * width][height];
    imaginary = new float[depth * width][height];
  }

  /** Another of this size, which shares the memory for voxels. */
  Spectrum twin() {
    return new Spectrum(depth, height, width, spaceReal, spaceImaginary);
  }

  /** Becomes the spectrum of a patch that is padded with zeros. */
  void transform(Patch patch) {
    for (int row = 0; row < spaceReal.length; row++) {
      Arrays.fill(spaceReal[row], 0);
      Arrays.fill(spaceImaginary[row], 0);
      int z = row / height;
      int y = row % height;
      if (z < patch.depth && y < patch.height) {
        System.arraycopy(patch.values, patch.indexOf(z, y, 0), spaceReal[row], 0, patch.width);
      }
    }
    forward(spaceReal, spaceImaginary, depth, height);
    forward(spaceReal, spaceImaginary, height, 1);
    transpose(spaceReal, real);
    transpose(spaceImaginary, imaginary);
    forward(real, imaginary, width, 1);
  }

  /** Finds the voxels, times their number. The frequencies are used up. */
  void invert() {
    backward(real, imaginary, width, 1);
    transpose(real, spaceReal);
    transpose(imaginary, spaceImaginary);
    backward(spaceReal, spaceImaginary, height, 1);
    backward(spaceReal, spaceImaginary, depth, height);
  }

  /** Transforms along an axis of some length, whose neighbours lie {@code stride} rows apart. */
  private static void forward(float[][] re, float[][] im, int length, int stride) {
    for (int half = length / 2; half >= 1; half /= 2) {
      pass(re, im, half, stride, true);
    }
  }

  private static void backward(float[][] re, float[][] im, int length, int stride) {
    for (int half = 1; half < length; half *= 2) {
      pass(re, im, half, stride, false);
    }
  }

  private static void pass(float[][] re, float[][] im, int half, int stride, boolean isForward) {
    int gap = half * stride;
    for (int k = 0; k < half; k++) {
      float cos = (float) StrictMath.cos(Math.PI * k / half);
      float sin = (float) StrictMath.sin(Math.PI * k / half);
      for (int start = k * stride; start < re.length; start += 2 * gap) {
        for (int row = start; row < start + stride; row++) {
          if (isForward) {
            split(re[row], im[row], re[row + gap], im[row + gap], cos, -sin);
          } else {
            merge(re[row], im[row], re[row + gap], im[row + gap], cos, sin);
          }
        }
      }
    }
  }

  private static void split(float[] ar, float[] ai, float[] br, float[] bi, float cos, float sin) {
    for (int i = 0; i < ar.length; i++) {
      float r = ar[i] - br[i];
      float m = ai[i] - bi[i];
      ar[i] += br[i];
      ai[i] += bi[i];
      br[i] = r * cos - m * sin;
      bi[i] = r * sin + m * cos;
    }
  }

  private static void merge(float[] ar, float[] ai, float[] br, float[] bi, float cos, float sin) {
    for (int i = 0; i < ar.length; i++) {
      float r = br[i] * cos - bi[i] * sin;
      float m = br[i] * sin + bi[i] * cos;
      br[i] = ar[i] - r;
      bi[i] = ai[i] - m;
      ar[i] += r;
      ai[i] += m;
    }
  }

  private void transpose(float[][] from, float[][] to) {
    int rows = from.length / depth;
    int columns = to.length / depth;
    for (int z = 0; z < depth; z++) {
      for (int first = 0; first < rows; first += TRANSPOSED_ROWS) {
        int end = Math.min(rows, first + TRANSPOSED_ROWS);
        for (int column = 0; column < columns; column++) {
          gather(from, z * rows, column, to[z * columns + column], first, end);
        }
      }
    }
  }

  private static void gather(float[][] from, int top, int column, float[] to, int first, int end) {
    for (int row = first; row < end; row++) {
      to[row] = from[top + row][column];
    }
  }
}
