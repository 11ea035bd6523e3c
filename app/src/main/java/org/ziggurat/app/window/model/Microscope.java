package org.ziggurat.app.window.model;

import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.image.Axis;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.geometry.Plane;

/** Kinds of light-sheet microscope, each with the angle and the skew that it usually has. */
public enum Microscope {
  NONE("No deskew", 0, Axis.X),
  LATTICE("Lattice light sheet (Janelia, 3i)", 31.8, Axis.X),
  ZEISS_LATTICE("ZEISS Lattice Lightsheet 7", 30, Axis.Y),
  DISPIM("diSPIM, scanned by the stage", 45, Axis.X),
  OTHER("Oblique plane, or another kind", 30, Axis.X);

  /** The options that describe a deskew. */
  static final List<Option<?>> OPTIONS =
      List.of(
          Options.DESKEW,
          Options.DESKEW_STEP,
          Options.STEP_IS,
          Options.SKEW_AXIS,
          Options.COVERSLIP);

  private final String label;
  private final double angle;
  private final Axis skew;

  Microscope(String label, double angle, Axis skew) {
    this.label = label;
    this.angle = angle;
    this.skew = skew;
  }

  /** The kind that some settings suit, whichever way its stage travels. */
  public static Microscope of(Settings settings) {
    double angle = Math.abs(settings.get(Options.DESKEW).orElse(0.0));
    Axis skew = settings.get(Options.SKEW_AXIS).orElse(Axis.X);
    return Stream.of(values())
        .filter(kind -> kind.angle == angle && (kind == NONE || kind.skew == skew))
        .findFirst()
        .orElse(OTHER);
  }

  Settings writtenTo(Settings settings) {
    Settings next = settings.with(Options.DESKEW, angle).without(Options.SKEW_AXIS);
    return skew == Axis.X ? next : next.with(Options.SKEW_AXIS, skew);
  }

  /** The plane in which its skew shows. */
  Plane sideView() {
    return skew == Axis.X ? Plane.XZ : Plane.YZ;
  }

  @Override
  public String toString() {
    return label;
  }
}
