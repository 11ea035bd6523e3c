package org.ziggurat.format.dicom;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ziggurat.format.dicom.StackGrid.Placed;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;

/** When slices were taken. Only times from the first leave this class, and never a date. */
final class SliceTimes {
  /** Orders the slices at one depth by the first of their attributes that differs. */
  static final Comparator<StackSlice> ORDER =
      Comparator.<StackSlice>comparingDouble(
              slice ->
                  slice
                      .facts()
                      .number(DicomTag.TEMPORAL_POSITION_INDEX, DicomTag.TEMPORAL_POSITION))
          .thenComparingDouble(slice -> slice.facts().number(DicomTag.NOMINAL_TRIGGER_DELAY))
          .thenComparingDouble(SliceTimes::clock)
          .thenComparingDouble(slice -> slice.facts().number(DicomTag.ACQUISITION_NUMBER))
          .thenComparingDouble(slice -> slice.facts().number(DicomTag.TRIGGER_TIME))
          .thenComparing(
              slice -> slice.facts().numbers(DicomTag.DIMENSION_INDICES), Arrays::compare)
          .thenComparingDouble(slice -> slice.facts().number(DicomTag.INSTANCE_NUMBER))
          .thenComparingLong(slice -> (long) slice.file().firstFrame() + slice.frame());

  private static final Pattern DATE_TIME =
      Pattern.compile("(\\d{8})?(\\d\\d):?(\\d\\d):?(\\d\\d(?:\\.\\d+)?)(?:[+-]\\d{4})?");

  private SliceTimes() {}

  /**
   * Each slice's seconds from the first, by the first measure in which time points advance.
   *
   * @param placed is in t,c,z order
   */
  static Optional<double[]> elapsed(List<Placed> placed) {
    Placed first = placed.getFirst();
    Coords place = first.plane().with(Axis.T, 0);
    int[] course =
        IntStream.range(0, placed.size())
            .filter(i -> placed.get(i).plane().with(Axis.T, 0).equals(place))
            .toArray();
    double[] sinceFirstFrame = first.slice().facts().numbers(DicomTag.FRAME_TIME_VECTOR).clone();
    Arrays.parallelPrefix(sinceFirstFrame, Double::sum);
    List<ToDoubleFunction<StackSlice>> measures =
        List.of(
            slice ->
                slice.frame() < sinceFirstFrame.length
                    ? sinceFirstFrame[slice.frame()] / 1000
                    : Double.NaN,
            slice -> seconds(slice, DicomTag.FRAME_TIME) * slice.frame(),
            slice -> seconds(slice, DicomTag.NOMINAL_TRIGGER_DELAY),
            SliceTimes::clock,
            slice -> seconds(slice, DicomTag.FRAME_REFERENCE_TIME),
            slice -> seconds(slice, DicomTag.TRIGGER_TIME));
    for (ToDoubleFunction<StackSlice> measure : measures) {
      double[] times = placed.stream().map(Placed::slice).mapToDouble(measure).toArray();
      double start = Arrays.stream(times).min().orElseThrow();
      if (course.length > 1
          && Double.isFinite(start)
          && IntStream.range(1, course.length)
              .allMatch(i -> times[course[i]] > times[course[i - 1]])) {
        // A clock's microseconds are all that is exact in a difference.
        return Optional.of(
            Arrays.stream(times).map(time -> Math.rint((time - start) * 1e6) / 1e6).toArray());
      }
    }
    return Optional.empty();
  }

  private static double seconds(StackSlice slice, DicomTag milliseconds) {
    return slice.facts().number(milliseconds) / 1000;
  }

  /** Seconds since 1970, or since midnight if there is no date; NaN if there is no time. */
  private static double clock(StackSlice slice) {
    DicomItem facts = slice.facts();
    String text = facts.text(DicomTag.FRAME_DATE_TIME);
    text = text.isEmpty() ? facts.text(DicomTag.ACQUISITION_DATE_TIME) : text;
    text =
        text.isEmpty()
            ? facts.text(DicomTag.ACQUISITION_DATE) + facts.text(DicomTag.ACQUISITION_TIME)
            : text;
    Matcher parts = DATE_TIME.matcher(text);
    if (!parts.matches()) {
      return Double.NaN;
    }
    double time =
        3600.0 * Integer.parseInt(parts.group(2))
            + 60.0 * Integer.parseInt(parts.group(3))
            + Double.parseDouble(parts.group(4));
    try {
      String date = parts.group(1);
      return date == null
          ? time
          : time
              + 86_400.0
                  * (double) LocalDate.parse(date, DateTimeFormatter.BASIC_ISO_DATE).toEpochDay();
    } catch (DateTimeParseException _) {
      return time; // An anonymiser's date, such as 00000000.
    }
  }
}
