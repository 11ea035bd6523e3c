package org.ziggurat.format.dicom;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Transform;

/**
 * Where a stack lies in the patient. The image keeps the axes that it was stored in, and a further
 * coordinate system holds any turn from those to the patient's.
 */
final class StackPlacement {
  /** DICOM's axes run to the patient's left, back (posterior) and head (superior). */
  private static final String SYSTEM = "LPS";

  private static final List<String> RISING =
      List.of("inferior-to-superior", "anterior-to-posterior", "right-to-left");
  private static final List<String> FALLING =
      List.of("superior-to-inferior", "posterior-to-anterior", "left-to-right");

  /** An axis has an anatomical direction if it is within a degree of one. */
  private static final double ALIGNED = Math.cos(Math.toRadians(1));

  private final StackSlice first;
  private final double step;
  private final Affine turn;
  private final Affine back;

  /** {@code column} has a slice for each of the spacing's depths. */
  StackPlacement(List<StackSlice> column, DepthSpacing spacing) {
    first = column.getFirst();
    PlaneAxes axes = first.axes().orElseThrow();
    // With a tilted gantry the slices move on at an angle to their normal.
    Vector3 move =
        column
            .getLast()
            .position()
            .minus(first.position())
            .times(1.0 / (double) (spacing.size() - 1));
    boolean isInLine = spacing.isEven();
    for (int i = 0; i < column.size() && isInLine; i++) {
      Vector3 expected = first.position().plus(move.times((double) spacing.indices().get(i)));
      isInLine = axes.withinPlane(column.get(i).position().minus(expected)) < first.pixelSize() / 2;
    }
    Affine tilted = Vector3.basis(move.unit(), axes.down(), axes.across());
    boolean isRegular = isInLine && !tilted.isSingular();
    step = isRegular ? move.length() : Double.NaN;
    turn = isRegular ? tilted : Vector3.basis(axes.normal(), axes.down(), axes.across());
    back = turn.inverse();
  }

  /** From one slice to the next, in millimetres; NaN unless they are evenly spaced on a line. */
  double step() {
    return step;
  }

  /** Where a slice's first pixel is along one of the image's own axes, in micrometres. */
  double position(StackSlice slice, Axis axis) {
    Vector3 at = slice.position();
    return DicomImages.micrometres(back.apply(Axis.SPATIAL.indexOf(axis), at.z(), at.y(), at.x()));
  }

  /** An image, already calibrated, with its origin, its turn and its anatomical directions. */
  ImageInfo applyTo(ImageInfo info) {
    Map<Axis, String> directions = new EnumMap<>(Axis.class);
    Calibration calibration = info.calibration();
    boolean hasSize = calibration.y().physical() && calibration.x().physical();
    for (Axis axis : Axis.SPATIAL) {
      double origin = position(first, axis);
      if (hasSize && Double.isFinite(origin)) {
        calibration = calibration.with(axis, calibration.get(axis).withOrigin(origin));
      }
      for (int row = 0; row < 3; row++) {
        double cosine = turn.get(row, Axis.SPATIAL.indexOf(axis));
        if (Math.abs(cosine) > ALIGNED) {
          directions.put(axis, (cosine > 0 ? RISING : FALLING).get(row));
        }
      }
    }
    // On four legs, the same axes have other names, which depend on the part of the body.
    boolean isBiped = !first.facts().text(DicomTag.ORIENTATION_TYPE).equals("QUADRUPED");
    List<Transform> transforms =
        turn.equals(Affine.IDENTITY)
            ? List.of()
            : List.of(new Transform("", Affine.IDENTITY), new Transform(SYSTEM, turn));
    return info.withCalibration(calibration)
        .withMetadata(
            metadata ->
                metadata.transforms(transforms).orientation(isBiped ? directions : Map.of()));
  }
}
