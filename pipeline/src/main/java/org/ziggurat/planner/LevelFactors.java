package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.settings.DownsampleAxes;

/** Which axes are halved from each level to the next, and where the pyramid ends. */
final class LevelFactors {
  /** Keeps a ratio of exactly 2 from counting as under 2 after a unit conversion. */
  private static final double ROUNDING = 1e-9;

  private LevelFactors() {}

  /** The factors that lead from each level to the next: one fewer than there are levels. */
  static List<Coords> of(
      ImageInfo info, Coords chunk, DownsampleAxes axes, Optional<Integer> levels) {
    List<Coords> steps = new ArrayList<>();
    Coords shape = info.shape();
    Coords factor = Coords.ONES;
    while (levels.isPresent()
        ? steps.size() + 1 < levels.get()
        : shape.y() > chunk.y() || shape.x() > chunk.x()) {
      boolean halveZ =
          axes == DownsampleAxes.XYZ
              || (axes == DownsampleAxes.AUTO && isNearlyCubic(info.calibration(), factor));
      Coords step = Coords.zyx(halveZ ? 2 : 1, 2, 2).min(shape);
      if (step.equals(Coords.ONES)) {
        break;
      }
      steps.add(step);
      shape = shape.ceilDiv(step);
      factor = factor.times(step);
    }
    return steps;
  }

  /** Sizes that have no unit in common cannot be compared, so z is then left alone. */
  private static boolean isNearlyCubic(Calibration voxel, Coords factor) {
    double across =
        Math.max(voxel.y().step() * (double) factor.y(), voxel.x().step() * (double) factor.x());
    return voxel.z().physical() == voxel.x().physical()
        && voxel.z().step() * (double) factor.z() < 2 * across * (1 - ROUNDING);
  }
}
