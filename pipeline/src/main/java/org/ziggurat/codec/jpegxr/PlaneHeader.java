package org.ziggurat.codec.jpegxr;

import org.jspecify.annotations.Nullable;
import org.ziggurat.codec.decode.DecodeException;

/** The header of the picture's main plane, or of its alpha plane. */
final class PlaneHeader {
  final Chroma chroma;

  /** Whether samples carry three more bits through the transform, as lossy coding has them. */
  final boolean scaled;

  /** How many of DC, lowpass, highpass and its low bits are present. */
  final int bands;

  /** For integers, the low bits that were dropped before coding; for floats, the mantissa's. */
  final int shiftOrMantissaBits;

  final int exponentBias;

  // Each component's quantiser step, or null where each tile states its own.
  final int @Nullable [] dcSteps;
  final int @Nullable [] lowpassSteps;
  final int @Nullable [] highpassSteps;

  PlaneHeader(BitReader bits, ImageHeader image) throws DecodeException {
    int colour = bits.read(3);
    if (colour >= Chroma.values().length) {
      throw ImageHeader.unsupported("in neither grey nor RGB");
    }
    chroma = Chroma.values()[colour];
    scaled = bits.flag();
    bands = 4 - bits.read(4);
    bits.skip(chroma == Chroma.NONE ? 0 : 8); // Where chroma is centred, which is only advice.
    shiftOrMantissaBits = image.sampleBytes > 1 ? bits.read(8) : 0;
    exponentBias = image.sampleBytes == 4 ? (byte) bits.read(8) : 0;
    dcSteps = readUniform(bits, false);
    lowpassSteps = bands < 2 || bits.flag() ? dcSteps : readUniform(bits, false);
    highpassSteps = bands < 3 || bits.flag() ? lowpassSteps : readUniform(bits, true);
    bits.alignToByte();
    bits.requireWithinEnd();
    if (bands < 1 || shiftOrMantissaBits > (image.sampleBytes == 4 ? 23 : 15)) {
      throw BitReader.corrupt();
    }
  }

  /** Reads a quantiser: one index for all components, one for luma and chroma, or one for each. */
  int[] readSteps(BitReader bits, boolean highpass) {
    int[] steps = new int[chroma.components()];
    int further = steps.length == 1 ? 0 : bits.read(2);
    int index = 0;
    for (int component = 0; component < steps.length; component++) {
      if (component <= further) {
        index = bits.read(8);
      }
      // Scaled chroma is doubled after the coarser stage, so its steps there are half as large.
      steps[component] = step(index, component > 0 && !highpass ? 0 : 1);
    }
    return steps;
  }

  private int @Nullable [] readUniform(BitReader bits, boolean highpass) {
    return bits.flag() ? readSteps(bits, highpass) : null;
  }

  /** An index is a small floating-point number, with four bits of mantissa. */
  private int step(int index, int scaledShift) {
    if (index == 0) {
      return 1;
    }
    int value = index < 16 ? index : (16 + index % 16) << (index / 16 - 1);
    return scaled ? value << scaledShift : (value + 3) >> 2;
  }
}
