package org.ziggurat.app.objects;

import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The colours that stand for a column's values, with how many objects have each. */
public final class ColourScale {
  private static final int BINS = 48;

  /**
   * The share of objects at each end that gets the end's colour, so that outliers do not set it.
   */
  private static final double SATURATED = 0.005;

  /** Even steps along viridis, by Stéfan van der Walt and Nathaniel Smith (CC0). */
  private static final int[] RAMP = {
    0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725
  };

  /** Okabe and Ito's colours, which suit the colour-blind. The commonest texts get one each. */
  private static final int[] DISTINCT = {
    0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442, 0x0072B2, 0xD55E00, 0xCC79A7
  };

  private static final int OTHER = 0x999999;

  /**
   * One bar of the histogram.
   *
   * @param name the text that it counts; empty for a range of numbers
   */
  public record Bar(String name, int rgb, int count) {}

  private final ColumnValues values;
  private final List<Bar> bars = new ArrayList<>();
  private final int[] categoryColours;
  private double low;
  private double high;
  private String lowText = "";
  private String highText = "";

  public ColourScale(ColumnValues values, ObjectRows objects) {
    this.values = values;
    double[] present =
        IntStream.of(objects.unsorted())
            .mapToDouble(values::value)
            .filter(Double::isFinite)
            .toArray();
    categoryColours = new int[values.categories().size()];
    if (values.isText()) {
      countCategories(present);
    } else if (present.length > 0) {
      countNumbers(present);
    }
  }

  private void countCategories(double[] codes) {
    int[] counts = new int[categoryColours.length];
    Arrays.stream(codes).forEach(code -> counts[(int) code]++);
    Arrays.fill(categoryColours, OTHER);
    List<Integer> commonest =
        IntStream.range(0, counts.length)
            .filter(code -> counts[code] > 0)
            .boxed()
            .sorted(Comparator.comparingInt(code -> -counts[code]))
            .limit(DISTINCT.length)
            .toList();
    for (int code : commonest) {
      categoryColours[code] = DISTINCT[bars.size()];
      bars.add(new Bar(values.categories().get(code), categoryColours[code], counts[code]));
    }
    int others = codes.length - bars.stream().mapToInt(Bar::count).sum();
    if (others > 0) {
      bars.add(new Bar("others", OTHER, others));
    }
  }

  private void countNumbers(double[] numbers) {
    Arrays.sort(numbers);
    int last = numbers.length - 1;
    int cut = (int) (numbers.length * SATURATED);
    cut = numbers[cut] < numbers[last - cut] ? cut : 0;
    low = numbers[cut];
    high = numbers[last - cut];
    MathContext digits = new MathContext(4);
    lowText = (numbers[0] < low ? "≤ " : "") + ColumnValues.rounded(low, digits);
    highText = (numbers[last] > high ? "≥ " : "") + ColumnValues.rounded(high, digits);
    int[] counts = new int[BINS];
    for (double number : numbers) {
      counts[Math.min(BINS - 1, (int) (shareOf(number) * BINS))]++;
    }
    for (int bin = 0; bin < BINS; bin++) {
      bars.add(new Bar("", rampAt((bin + 0.5) / BINS), counts[bin]));
    }
  }

  private double shareOf(double value) {
    return high > low ? Math.clamp((value / 2 - low / 2) / (high / 2 - low / 2), 0, 1) : 0.5;
  }

  private static int rampAt(double share) {
    double place = share * (RAMP.length - 1);
    int step = Math.min((int) place, RAMP.length - 2);
    int rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = RAMP[step] >> shift & 0xFF;
      int to = RAMP[step + 1] >> shift & 0xFF;
      rgb |= (int) Math.round(from + (to - from) * (place - step)) << shift;
    }
    return rgb;
  }

  /** As 0xRRGGBB; negative for a missing value, and for a negative row. */
  public int colourOf(int row) {
    double value = row < 0 ? Double.NaN : values.value(row);
    if (Double.isNaN(value)) {
      return -1;
    }
    return values.isText() ? categoryColours[(int) value] : rampAt(shareOf(value));
  }

  public boolean isText() {
    return values.isText();
  }

  public List<Bar> bars() {
    return Collections.unmodifiableList(bars);
  }

  /** The value of the first colour. */
  public String lowText() {
    return lowText;
  }

  public String highText() {
    return highText;
  }
}
