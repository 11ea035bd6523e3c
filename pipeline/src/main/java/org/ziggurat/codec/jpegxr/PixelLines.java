package org.ziggurat.codec.jpegxr;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.simd.LittleEndian.INT;
import static org.ziggurat.util.simd.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.codec.decode.Canvas;
import org.ziggurat.codec.decode.DecodeException;

/** Turns a plane's components into grey, alpha or RGB samples on a canvas, line by line. */
final class PixelLines {
  private final ImageHeader image;
  private final PlaneHeader plane;
  private final Component[] components;
  private final List<ChromaLines> subsampled = new ArrayList<>();
  private final int samples;
  private final int[][] lines;
  private final byte[] bytes;
  private final short[] shorts;
  private final int fractionBits;
  private final int offset;

  PixelLines(ImageHeader image, PlaneHeader plane, Component[] components, boolean isAlpha) {
    this.image = image;
    this.plane = plane;
    this.components = components;
    samples = isAlpha ? 1 : image.samples;
    int width = 16 * image.macroblocksAcross();
    lines = new int[Math.min(samples, components.length)][width];
    for (int i = 1; i < lines.length && plane.chroma.isSubsampled(); i++) {
      subsampled.add(
          new ChromaLines(
              components[i], plane.chroma == Chroma.YUV_420, width, 16 * image.macroblocksDown()));
    }
    bytes = new byte[width];
    shorts = new short[width];
    fractionBits = plane.scaled ? 3 : 0;
    // Integers are coded about the middle of their range. A half rounds up in 16-bit ones and, as
    // the reference decoder has it, in interleaved alpha.
    int middle =
        image.sampleBytes == 4 ? 0 : 1 << (8 * image.sampleBytes - 1 - plane.shiftOrMantissaBits);
    offset = plane.scaled ? 8 * middle + (image.sampleBytes == 2 || isAlpha ? 4 : 3) : middle;
  }

  int samples() {
    return samples;
  }

  void next() throws DecodeException {
    for (int i = 0; i < lines.length; i++) {
      if (i > 0 && !subsampled.isEmpty()) {
        subsampled.get(i - 1).nextLine(lines[i]);
      } else {
        components[i].nextLine(lines[i]);
      }
    }
    if (lines.length == 3) {
      toRgb(lines[0], lines[1], lines[2]);
    }
    for (int[] line : lines) {
      toValues(line);
    }
  }

  /** Writes as much of the current line as fits to row {@code y} of the canvas. */
  void write(Canvas canvas, int firstSample, int y) {
    int count = Math.min(canvas.width(), image.width);
    MemorySegment planes = canvas.planes();
    for (int sample = 0; sample < samples; sample++) {
      int[] line = lines[Math.min(sample, lines.length - 1)];
      long at = ((long) (firstSample + sample) * canvas.height() + y) * canvas.width();
      switch (image.sampleBytes) {
        case 1 -> MemorySegment.copy(toBytes(line), image.left, planes, JAVA_BYTE, at, count);
        case 2 -> MemorySegment.copy(toShorts(line), image.left, planes, SHORT, 2 * at, count);
        default -> MemorySegment.copy(line, image.left, planes, INT, 4 * at, count);
      }
    }
  }

  /** From Y, U and V to red, green and blue, in place. */
  private static void toRgb(int[] first, int[] second, int[] third) {
    for (int i = 0; i < first.length; i++) {
      int u = -second[i];
      int v = third[i];
      int green = first[i] - (u >> 1);
      int red = u + green - ((v + 1) >> 1);
      first[i] = red;
      second[i] = green;
      third[i] = v + red;
    }
  }

  private void toValues(int[] line) {
    if (image.sampleBytes == 4) {
      for (int i = 0; i < line.length; i++) {
        line[i] = floatBits((line[i] + offset) >> fractionBits);
      }
      return;
    }
    int shift = plane.shiftOrMantissaBits;
    int largest = (1 << (8 * image.sampleBytes)) - 1;
    for (int i = 0; i < line.length; i++) {
      line[i] = Math.min(Math.max(((line[i] + offset) >> fractionBits) << shift, 0), largest);
    }
  }

  private byte[] toBytes(int[] line) {
    for (int i = 0; i < line.length; i++) {
      bytes[i] = (byte) line[i];
    }
    return bytes;
  }

  private short[] toShorts(int[] line) {
    for (int i = 0; i < line.length; i++) {
      shorts[i] = (short) line[i];
    }
    return shorts;
  }

  /** A float is coded as a signed integer whose magnitude is an exponent and a short mantissa. */
  private int floatBits(int coded) {
    int mantissaBits = plane.shiftOrMantissaBits;
    int one = 1 << mantissaBits;
    int storedExponent = Math.abs(coded) >>> mantissaBits;
    int mantissa = (Math.abs(coded) & (one - 1)) | (storedExponent == 0 ? 0 : one);
    int exponent = Math.max(storedExponent, 1) + 127 - plane.exponentBias;
    for (; mantissa > 0 && mantissa < one && exponent > 1; exponent--) {
      mantissa <<= 1;
    }
    return (coded & Integer.MIN_VALUE)
        | (mantissa < one ? 0 : exponent << 23)
        | (mantissa & (one - 1)) << (23 - mantissaBits);
  }
}
