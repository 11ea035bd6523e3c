package org.ziggurat.format.nd2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One loop of an acquisition.
 *
 * @param step as planned, in seconds or micrometres; NaN if there is no single one
 * @param points for a loop over positions, those that were visited; none if they are not listed
 */
record ExperimentLoop(Kind kind, long count, double step, List<Point> points) {
  /** What a loop runs over. {@code OTHER} is folded into time. */
  enum Kind {
    TIME,
    POSITION,
    Z,
    OTHER
  }

  /** A place on the stage, in micrometres, with the name that the user gave it, if any. */
  record Point(String name, double z, double y, double x) {}

  /** The type of a loop over channels, which adds no frames as each frame has them all. */
  static final int CHANNELS = 6;

  static ExperimentLoop of(Kind kind, long count) {
    return new ExperimentLoop(kind, count, Double.NaN, List.of());
  }

  /** The loop that a level of the experiment describes. */
  static ExperimentLoop of(Clx level) {
    Clx loop = level.get("uLoopPars");
    int count = Math.clamp(loop.whole("uiCount"), 0, Integer.MAX_VALUE);
    return switch ((int) level.whole("eType")) {
      case 0, CHANNELS -> of(Kind.OTHER, 0);
      case 1, 9 -> new ExperimentLoop(Kind.TIME, count, period(loop), List.of());
      case 8 -> phases(loop);
      case 2 -> positions(loop, count, level.get("pItemValid"));
      case 4, 10 -> {
        double step = Math.abs(loop.number("dZStep"));
        double range = Math.abs(loop.number("dZHigh") - loop.number("dZLow"));
        yield new ExperimentLoop(Kind.Z, count, step > 0 ? step : range / (count - 1), List.of());
      }
      default -> of(Kind.OTHER, count);
    };
  }

  /** A loop with no delay has a period of 0, and records what the camera managed. */
  private static double period(Clx loop) {
    double planned = loop.number("dPeriod");
    return (planned > 0 ? planned : loop.number("dAvgPeriodDiff")) / 1e3;
  }

  /** A time loop of several phases. Its own count includes those that were switched off. */
  private static ExperimentLoop phases(Clx loop) {
    List<Clx> all = loop.get("pPeriod").children();
    List<Clx> used =
        Arrays.stream(loop.get("pPeriodValid").allowed(all.size()))
            .mapToObj(all::get)
            .filter(phase -> phase.whole("uiCount") > 0)
            .toList();
    double[] periods = used.stream().mapToDouble(ExperimentLoop::period).distinct().toArray();
    long count = used.stream().mapToLong(phase -> Math.min(phase.whole("uiCount"), 1L << 31)).sum();
    return new ExperimentLoop(
        Kind.TIME, count, periods.length == 1 ? periods[0] : Double.NaN, List.of());
  }

  private static ExperimentLoop positions(Clx loop, int stated, Clx mask) {
    boolean isRelative = loop.number("bRelativeXY") > 0;
    double left =
        isRelative && Double.isFinite(loop.number("dReferenceX")) ? loop.number("dReferenceX") : 0;
    double top =
        isRelative && Double.isFinite(loop.number("dReferenceY")) ? loop.number("dReferenceY") : 0;
    boolean hasZ = loop.number("bUseZ") > 0;
    List<Point> all = new ArrayList<>();
    for (Clx point : loop.get("Points").children()) {
      all.add(
          new Point(
              point.text("dPosName") + point.text("pPosName"),
              hasZ ? point.number("dPosZ") : Double.NaN,
              top + point.number("dPosY"),
              left + point.number("dPosX")));
    }
    // Older files have a list for each coordinate, and may list more points than they count.
    List<Clx> xs = loop.get("dPosX").children();
    int listed = all.isEmpty() ? xs.size() : all.size();
    if (listed == 0) {
      return of(
          Kind.POSITION, mask.isEmpty() ? stated : mask.allowed(Math.min(stated, 1 << 22)).length);
    }
    int[] visited = mask.allowed(mask.isEmpty() && stated > 0 ? Math.min(stated, listed) : listed);
    List<Point> points =
        all.isEmpty() ? List.of() : Arrays.stream(visited).mapToObj(all::get).toList();
    return new ExperimentLoop(Kind.POSITION, visited.length, Double.NaN, points);
  }
}
