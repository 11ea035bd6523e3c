package org.ziggurat.viewer.render;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.ziggurat.viewer.render.ScreenTiles.Patch;

/** The pixels of a frame, and the ways to fill a patch of them. */
final class Raster {
  private static final int OPAQUE = 0xFF000000;
  private static final int HATCH = 0xFF7A2E2E;
  private static final int HATCH_GROUND = 0xFF2A1818;

  private int[] argb = new int[0];
  private long[] sums = new long[0];
  private double[] values = new double[0];
  private int width;
  private int height;

  /** Makes the raster this size, and clear. */
  void reset(int newWidth, int newHeight) {
    width = newWidth;
    height = newHeight;
    if (argb.length < width * height) {
      argb = new int[width * height];
    }
    if (sums.length < width) {
      sums = new long[width];
      values = new double[width];
    }
    Arrays.fill(argb, 0, width * height, 0);
  }

  IntBuffer pixels() {
    return IntBuffer.wrap(argb, 0, width * height);
  }

  /** Blends the channels' colours additively. */
  void composite(Patch patch, List<PatchValues> channels, List<ChannelStyle> styles) {
    int columns = patch.columns();
    long[][] ramps = styles.stream().map(Raster::ramp).toArray(long[][]::new);
    for (int y = 0; y < patch.rows(); y++) {
      int start = rowStart(patch, y);
      if (!channels.isEmpty() && channels.getFirst().repeatsRow(y)) {
        System.arraycopy(argb, start - width, argb, start, columns);
        continue;
      }
      Arrays.fill(sums, 0, columns, 0);
      for (int c = 0; c < ramps.length; c++) {
        addRow(channels.get(c), y, columns, styles.get(c), ramps[c]);
      }
      saturateRow(start, columns);
    }
  }

  private void addRow(PatchValues samples, int y, int columns, ChannelStyle style, long[] ramp) {
    samples.row(y, values);
    double low = style.low();
    double gain = 255 / Math.max(style.high() - low, Double.MIN_NORMAL * 256);
    int inversion = style.isInverted() ? 255 : 0;
    for (int x = 0; x < columns; x++) {
      int step = (int) ((values[x] - low) * gain + 0.5);
      sums[x] += ramp[Math.min(255, Math.max(0, step)) ^ inversion];
    }
  }

  private void saturateRow(int start, int columns) {
    for (int x = 0; x < columns; x++) {
      long sum = sums[x];
      int red = Math.min(255, (int) (sum >>> 42));
      int green = Math.min(255, (int) (sum >>> 21) & 0x1FFFFF);
      int blue = Math.min(255, (int) sum & 0x1FFFFF);
      argb[start + x] = OPAQUE | red << 16 | green << 8 | blue;
    }
  }

  /** A colour's 256 shades, with 21 bits for each of red, green and blue so that sums fit. */
  private static long[] ramp(ChannelStyle style) {
    long[] ramp = new long[256];
    for (int step = 0; step < ramp.length; step++) {
      long shade =
          style.gamma() == 1 ? step : Math.round(255 * Math.pow(step / 255.0, style.gamma()));
      for (int lane = 0; lane < 3; lane++) {
        ramp[step] |= (((style.rgb() >> (8 * lane)) & 0xFFL) * shade / 255) << (21 * lane);
      }
    }
    return ramp;
  }

  void lookUp(Patch patch, PatchValues indices, List<Integer> palette) {
    paint(
        patch,
        (x, y, _) -> {
          long index = indices.bits(x, y);
          return OPAQUE | (index >= 0 && index < palette.size() ? palette.get((int) index) : 0);
        });
  }

  /** Marks what could not be read, so that it is not mistaken for a dark region. */
  void hatch(Patch patch) {
    int phase = patch.across().from() + patch.down().from();
    paint(patch, (x, y, _) -> (phase + x + y) % 12 < 3 ? HATCH : HATCH_GROUND);
  }

  /** Gives a pixel of a patch its colour, from the one that it has. */
  interface Brush {
    int colour(int x, int y, int under);
  }

  void paint(Patch patch, Brush brush) {
    for (int y = 0; y < patch.rows(); y++) {
      int start = rowStart(patch, y);
      for (int x = 0; x < patch.columns(); x++) {
        argb[start + x] = brush.colour(x, y, argb[start + x]);
      }
    }
  }

  private int rowStart(Patch patch, int y) {
    return (patch.down().from() + y) * width + patch.across().from();
  }
}
