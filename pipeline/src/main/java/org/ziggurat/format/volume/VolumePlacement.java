package org.ziggurat.format.volume;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Transform;

/** Records where a volume lies, from a file's maps of its voxel indices to a patient or a cell. */
public final class VolumePlacement {
  /** Headers hold 32-bit floats, which blur a right angle by about this much. */
  private static final double ROUNDING = 1e-6;

  /** An axis that leans further than this, in radians, has no anatomical direction. */
  private static final double OBLIQUE = 1e-3;

  private static final Map<Character, String> SIDES =
      Map.of(
          'R', "left-to-right",
          'L', "right-to-left",
          'A', "posterior-to-anterior",
          'P', "anterior-to-posterior",
          'S', "inferior-to-superior",
          'I', "superior-to-inferior");

  private VolumePlacement() {}

  /**
   * A map from the steps along x, y and z and then the first voxel's position, each with x first.
   */
  public static Affine mapOf(double[]... columns) {
    return StatedGrid.withAxesReversed(new Affine((row, column) -> columns[column][row]));
  }

  /**
   * An image whose steps and origin come from the first sound map, and whose transforms lead to the
   * space of each. Without one it stays as it is.
   *
   * @param info tells which axes are in micrometres
   * @param maps from voxel indices, and not from calibrated positions
   * @param anatomy where the first space's x, y and z point, such as {@code RAS}; may be empty
   */
  public static ImageInfo apply(ImageInfo info, List<Transform> maps, String anatomy) {
    Calibration grid = null;
    List<Transform> transforms = new ArrayList<>();
    for (Transform each : maps) {
      Transform.Split split = Transform.split(cleaned(each.map()), info.calibration()).orElse(null);
      if (split == null) {
        continue;
      }
      if (grid == null) {
        grid = split.calibration();
        transforms.add(new Transform(each.system(), split.rest()));
      } else {
        transforms.add(new Transform(each.system(), grid.toAffine().inverse().then(each.map())));
      }
    }
    if (grid == null || !isFinite(transforms)) {
      return info;
    }
    Affine turn = transforms.getFirst().map();
    if (turn.equals(Affine.IDENTITY) && transforms.size() == 1) {
      transforms.clear();
    } else if (turn.isDiagonal() && !turn.equals(Affine.IDENTITY)) {
      // Half of all scans are stored mirrored. As the first transform, a mirror would be written as
      // a negative voxel size, which few programs take.
      transforms.addFirst(new Transform("", Affine.IDENTITY));
    }
    return info.withCalibration(grid)
        .withMetadata(each -> each.transforms(transforms).orientation(directions(turn, anatomy)));
  }

  private static boolean isFinite(List<Transform> transforms) {
    return transforms.stream()
        .allMatch(each -> each.map().toList().stream().allMatch(Double::isFinite));
  }

  /** The length of one step along an axis, which is 0 for z to 2 for x. */
  public static double step(Affine map, int axis) {
    return Math.hypot(map.get(0, axis), Math.hypot(map.get(1, axis), map.get(2, axis)));
  }

  private static Affine cleaned(Affine map) {
    return new Affine(
        (row, column) ->
            column != Affine.SHIFT && Math.abs(map.get(row, column)) < ROUNDING * step(map, column)
                ? 0
                : map.get(row, column));
  }

  /** None for an oblique volume. */
  private static Map<Axis, String> directions(Affine turn, String anatomy) {
    Map<Axis, String> directions = new EnumMap<>(Axis.class);
    for (int column = 0; column < 3 && !anatomy.isEmpty(); column++) {
      for (int row = 0; row < 3; row++) {
        double part = turn.get(row, column);
        if (Math.abs(part) > Math.cos(OBLIQUE)) {
          String side = Objects.requireNonNull(SIDES.get(anatomy.charAt(2 - row)));
          directions.put(
              Axis.SPATIAL.get(column),
              part > 0 ? side : side.replaceFirst("(.*)-to-(.*)", "$2-to-$1"));
        }
      }
    }
    return directions.size() == 3 ? directions : Map.of();
  }
}
