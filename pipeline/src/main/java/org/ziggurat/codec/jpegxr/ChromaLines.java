package org.ziggurat.codec.jpegxr;

import org.ziggurat.codec.decode.DecodeException;

/** Subsampled chroma at full size: a missing sample is the mean of its two neighbours. */
final class ChromaLines {
  private final Component component;
  private final boolean halfHeight;
  private final int height;
  private final int[] between;
  private int[] stored;
  private int[] previous;
  private int y;

  /** The sizes are those of the coded luma, which are whole macroblocks. */
  ChromaLines(Component component, boolean halfHeight, int width, int height) {
    this.component = component;
    this.halfHeight = halfHeight;
    this.height = height;
    between = new int[width / 2];
    stored = new int[width / 2];
    previous = new int[width / 2];
  }

  void nextLine(int[] into) throws DecodeException {
    int[] line = stored;
    if (!halfHeight || y == 0) {
      component.nextLine(stored);
    } else if (y % 2 == 1 && y < height - 1) {
      stored = previous;
      previous = line;
      component.nextLine(stored);
      average(previous, stored, between);
      line = between;
    }
    y++;
    widen(line, into);
  }

  private static void average(int[] above, int[] below, int[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = (above[i] + below[i] + 1) >> 1;
    }
  }

  private static void widen(int[] line, int[] into) {
    int last = line.length - 1;
    for (int i = 0; i < last; i++) {
      into[2 * i] = line[i];
      into[2 * i + 1] = (line[i] + line[i + 1] + 1) >> 1;
    }
    into[2 * last] = line[last];
    into[2 * last + 1] = line[last];
  }
}
