package org.ziggurat.format.nrrd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.VolumePlacement;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;

/** What each of a header's axes is, and where the spatial ones lie. */
final class NrrdAxes {
  private static final Set<String> DOMAIN_KINDS = Set.of("domain", "space", "", "???", "none");

  /** The axes that sample space, in the file's order. A fourth is taken for time. */
  private static final List<Axis> DOMAIN = List.of(Axis.X, Axis.Y, Axis.Z, Axis.T);

  private static final Map<String, String> ANATOMY =
      Map.of(
          "right-anterior-superior",
          "RAS",
          "ras",
          "RAS",
          "rast",
          "RAS",
          "left-anterior-superior",
          "LAS",
          "las",
          "LAS",
          "last",
          "LAS",
          "left-posterior-superior",
          "LPS",
          "lps",
          "LPS",
          "lpst",
          "LPS");

  private final NrrdHeader header;
  private final List<Extent> extents = new ArrayList<>();

  NrrdAxes(NrrdHeader header) {
    this.header = header;
    header.require("sizes");
    NrrdVectors.check(header);
    int domain = 0;
    for (int index = 0; index < header.dimension(); index++) {
      Axis axis = Axis.C;
      if (isTime(index)) {
        axis = Axis.T;
      } else if (isDomain(index) && domain < DOMAIN.size()) {
        axis = DOMAIN.get(domain++);
      }
      extents.add(new Extent(axis, header.whole(header.ofAxis("sizes", index), "sizes")));
    }
  }

  List<Extent> extents() {
    return extents;
  }

  String kind(int index) {
    return header.ofAxis("kinds", index).toLowerCase(Locale.ROOT);
  }

  private boolean isTime(int index) {
    List<Double> step = NrrdVectors.parts(header.ofAxis("spacedirections", index));
    return kind(index).equals("time")
        || !Double.isNaN(Units.seconds(1, header.ofAxis("units", index)))
        || (step.size() == 4 && step.subList(0, 3).equals(List.of(0.0, 0.0, 0.0)));
  }

  /** Without kinds, an axis that lacks the direction or the spacing that others have is a list. */
  private boolean isDomain(int index) {
    boolean isStated = kind(index).equals("domain") || kind(index).equals("space");
    if (isStated || !DOMAIN_KINDS.contains(kind(index))) {
      return isStated || !NrrdVectors.parts(header.ofAxis("spacedirections", index)).isEmpty();
    }
    if (header.has("spacedirections")) {
      return !NrrdVectors.parts(header.ofAxis("spacedirections", index)).isEmpty();
    }
    return index > 0
        || header.dimension() < 3
        || !Double.isNaN(number("spacings", 0))
        || Double.isNaN(number("spacings", 1));
  }

  ImageInfo place(ImageInfo image) {
    double[][] columns = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    Calibration units = Calibration.NONE;
    boolean hasDirections = header.has("spacedirections");
    boolean hasDepth = false;
    for (int index = 0; index < extents.size(); index++) {
      Axis axis = extents.get(index).axis();
      int column = DOMAIN.indexOf(axis);
      List<Double> direction = NrrdVectors.parts(header.ofAxis("spacedirections", index));
      if (axis == Axis.T) {
        Spacing time =
            direction.size() == 4
                ? Spacings.of(axis, direction.get(3), 0, spaceUnit(3))
                : spacing(axis, index);
        units = units.with(axis, time.physical() ? time : Spacing.UNKNOWN);
      } else if (axis != Axis.C && !direction.isEmpty()) {
        columns[column] = inSpace(direction);
        units = units.with(axis, new Spacing(1, 0, hasSpaceUnits()));
        hasDepth |= axis == Axis.Z;
      } else if (axis != Axis.C && !hasDirections) {
        Spacing spacing = spacing(axis, index);
        double sign = number("spacings", index) < 0 ? -1 : 1;
        columns[column][column] = sign * spacing.step();
        columns[Affine.SHIFT][column] = spacing.origin();
        units = units.with(axis, spacing);
      }
    }
    if (hasDirections) {
      columns[Affine.SHIFT] = inSpace(NrrdVectors.parts(header.get("spaceorigin")));
      columns[2] = hasDepth ? columns[2] : normal(columns[0], columns[1]);
    }
    Affine map = VolumePlacement.mapOf(columns);
    if (Transform.split(map, units).isEmpty()) {
      return image.withCalibration(Calibration.NONE.with(Axis.T, units.t()));
    }
    String space = header.get("space").toLowerCase(Locale.ROOT).replace("-time", "");
    String anatomy = hasDirections ? ANATOMY.getOrDefault(space, "") : "";
    return VolumePlacement.apply(
        image.withCalibration(units),
        List.of(new Transform(anatomy.isEmpty() ? "world" : anatomy, map)),
        anatomy);
  }

  /** An axis's own step and start. Its limits are those of its cells, unless it has nodes. */
  private Spacing spacing(Axis axis, int index) {
    String centring = header.ofAxis(header.has("centers") ? "centers" : "centerings", index);
    boolean hasNodes = centring.equalsIgnoreCase("node");
    double min = number("axismins", index);
    double step = number("spacings", index);
    if (Double.isNaN(step)) {
      step =
          (number("axismaxs", index) - min)
              / (double) (extents.get(index).size() - (hasNodes ? 1 : 0));
    }
    return Spacings.of(
        axis, Math.abs(step), hasNodes ? min : min + step / 2, header.ofAxis("units", index));
  }

  private double number(String field, int index) {
    return MetadataText.number(header.ofAxis(field, index));
  }

  /** A vector's x, y and z, in micrometres if the header has units. */
  private double[] inSpace(List<Double> vector) {
    double[] parts = new double[3];
    for (int i = 0; i < Math.min(3, vector.size()); i++) {
      parts[i] = hasSpaceUnits() ? Units.micrometres(vector.get(i), spaceUnit(i)) : vector.get(i);
    }
    return parts;
  }

  private boolean hasSpaceUnits() {
    List<String> units = header.parts("spaceunits");
    return !units.isEmpty()
        && units.stream().limit(3).noneMatch(unit -> Double.isNaN(Units.micrometres(1, unit)));
  }

  private String spaceUnit(int index) {
    List<String> units = header.parts("spaceunits");
    return index < units.size() ? units.get(index) : "";
  }

  /** A plane has no z of its own, and gets one at right angles. */
  private static double[] normal(double[] x, double[] y) {
    double[] z = {x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]};
    double length = Math.hypot(z[0], Math.hypot(z[1], z[2]));
    return new double[] {z[0] / length, z[1] / length, z[2] / length};
  }
}
