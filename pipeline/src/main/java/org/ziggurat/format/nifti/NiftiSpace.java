package org.ziggurat.format.nifti;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.volume.VolumePlacement;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Transform;

/** The voxel size, and the header's two maps to the patient: a quaternion and a matrix. */
final class NiftiSpace {
  private static final List<String> SYSTEMS =
      List.of("scanner", "aligned", "talairach", "mni152", "template");

  /** Steps that differ by less than this share count as one. */
  private static final double SAME_STEP = 1e-3;

  private NiftiSpace() {}

  static ImageInfo apply(NiftiHeader header, ImageInfo image) {
    String unit = header.lengthUnit();
    Calibration calibration = Calibration.NONE;
    for (int dim = 1; dim <= Math.min(3, header.dim(0)); dim++) {
      Axis axis = Axis.SPATIAL.get(3 - dim);
      calibration =
          calibration.with(axis, Spacings.of(axis, Math.abs(header.pixdim(dim)), 0, unit));
    }
    if (image.shape().t() > 1 && !header.timeUnit().isEmpty()) {
      calibration =
          calibration.with(
              Axis.T,
              Spacings.of(Axis.T, header.pixdim(4), header.timeOffset(), header.timeUnit()));
    }
    double factor = unit.isEmpty() ? 1 : Units.micrometres(1, unit);
    List<Transform> maps = new ArrayList<>();
    for (Transform each : maps(header)) {
      maps.add(
          new Transform(each.system(), each.map().then(Affine.scaling(factor, factor, factor))));
    }
    return VolumePlacement.apply(image.withCalibration(calibration), maps, "RAS");
  }

  /**
   * The matrix comes first, unless it also stretches the voxels to fit a template while the
   * quaternion keeps their true size. A second map to the same space is left out.
   */
  private static List<Transform> maps(NiftiHeader header) {
    Transform sform =
        new Transform(
            system(header.sformCode()), StatedGrid.withAxesReversed(new Affine(header::sform)));
    Transform qform = new Transform(system(header.qformCode()), quaternion(header));
    boolean hasSform = header.sformCode() > 0 && !sform.map().isSingular();
    if (!hasSform || header.qformCode() <= 0) {
      return hasSform ? List.of(sform) : header.qformCode() > 0 ? List.of(qform) : List.of();
    }
    if (sform.system().equals(qform.system())) {
      return List.of(sform);
    }
    boolean keepsSteps =
        IntStream.range(0, 3)
            .mapToDouble(
                axis ->
                    VolumePlacement.step(sform.map(), axis)
                        / VolumePlacement.step(qform.map(), axis))
            .allMatch(ratio -> Math.abs(ratio - 1) < SAME_STEP);
    return keepsSteps ? List.of(sform, qform) : List.of(qform, sform);
  }

  private static String system(int code) {
    return code >= 1 && code <= SYSTEMS.size() ? SYSTEMS.get(code - 1) : "world";
  }

  private static Affine quaternion(NiftiHeader header) {
    double squares = 0;
    for (int i = 0; i < 3; i++) {
      squares += header.qform(i) * header.qform(i);
    }
    // The first part is not stored. Rounding leaves a half turn a little short of 1, or over it.
    boolean isHalfTurn = 1 - squares < 1e-7;
    double norm = isHalfTurn ? Math.sqrt(squares) : 1;
    double a = isHalfTurn ? 0 : Math.sqrt(1 - squares);
    double b = header.qform(0) / norm;
    double c = header.qform(1) / norm;
    double d = header.qform(2) / norm;
    double[][] turn = {
      {a * a + b * b - c * c - d * d, 2 * (b * c - a * d), 2 * (b * d + a * c)},
      {2 * (b * c + a * d), a * a + c * c - b * b - d * d, 2 * (c * d - a * b)},
      {2 * (b * d - a * c), 2 * (c * d + a * b), a * a + d * d - b * b - c * c}
    };
    return StatedGrid.withAxesReversed(
        new Affine(
            (row, column) -> {
              if (column == Affine.SHIFT) {
                return header.qform(3 + row);
              }
              double step = Math.abs(header.pixdim(column + 1));
              double sign = column == 2 && header.pixdim(0) < 0 ? -1 : 1;
              return turn[row][column] * sign * (step > 0 ? step : 1);
            }));
  }
}
