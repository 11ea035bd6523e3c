package org.ziggurat.format.ome;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.Units;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;

/** Makes a {@link PlaneTable} of the values of OME's {@code Plane} elements. */
public final class PlaneReading {
  /** The attribute for each of {@link PlaneTable.Column#ALL}. */
  public static final List<String> ATTRIBUTES =
      List.of("DeltaT", "ExposureTime", "PositionZ", "PositionY", "PositionX");

  static final List<String> UNITS = ATTRIBUTES.stream().map(name -> name + "Unit").toList();

  private final PlaneTable.Builder rows = new PlaneTable.Builder();

  /** Which of z, y and x have been given without a length as their unit. */
  private final Set<PlaneTable.Column> inStageUnits = EnumSet.noneOf(PlaneTable.Column.class);

  private boolean hasLengths;

  /** Starts a plane, whose c counts OME's logical channels. */
  public void add(long t, long c, long z) {
    rows.add(t, c, z);
  }

  /** With no unit, a time is in seconds, and a position in the stage's "reference frame". */
  public void set(PlaneTable.Column column, double value, String unit) {
    if (Double.isNaN(value)) {
      return;
    }
    if (!column.isPosition()) {
      rows.set(column, unit.isEmpty() || unit.equals("s") ? value : Units.seconds(value, unit));
      return;
    }
    double length =
        unit.isEmpty() ? Double.NaN : unit.equals("µm") ? value : Units.micrometres(value, unit);
    rows.set(column, Double.isNaN(length) ? value : length);
    if (Double.isNaN(length)) {
      inStageUnits.add(column);
    } else {
      hasLengths = true;
    }
  }

  /** A table has one unit, so where some positions are lengths, the others are left out. */
  public PlaneTable build() {
    PlaneTable table = rows.stageUnits(!hasLengths).build();
    for (PlaneTable.Column column : hasLengths ? inStageUnits : Set.<PlaneTable.Column>of()) {
      table = table.changed(column, _ -> Double.NaN);
    }
    return table;
  }

  /** A table of logical channels as one of an image whose channels are their samples. */
  public static PlaneTable forSamples(PlaneTable planes, int samples) {
    return samples == 1
        ? planes
        : planes.moved(
            plane ->
                IntStream.range(0, samples)
                    .mapToObj(sample -> plane.with(Axis.C, plane.c() * samples + sample))
                    .toList());
  }

  /** A calibration with the origin and the time step that planes show, where it has none. */
  public static Calibration complete(Calibration stated, PlaneTable planes, long timePoints) {
    Calibration calibration = stated;
    if (!stated.t().physical()) {
      calibration = calibration.with(Axis.T, Spacing.of(planes.evenTimeStep(timePoints)));
    }
    for (Axis axis : planes.hasStageUnits() ? List.<Axis>of() : Axis.SPATIAL) {
      double first = planes.first(PlaneTable.Column.position(axis));
      calibration = calibration.with(axis, Spacings.withOrigin(stated.get(axis), first));
    }
    return calibration;
  }
}
