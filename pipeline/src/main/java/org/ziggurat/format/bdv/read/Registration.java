package org.ziggurat.format.bdv.read;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.util.xml.XmlElement;

/** A setup's voxel size, and its position where its transforms do no more than scale and shift. */
final class Registration {
  private Registration() {}

  static Calibration calibration(
      XmlElement voxelSize, Optional<XmlElement> registration, Consumer<String> notes) {
    List<Double> sizes = MetadataText.numbers(voxelSize.child("size").text());
    List<List<Double>> affines =
        registration.stream()
            .flatMap(view -> view.all("ViewTransform").stream())
            .map(transform -> MetadataText.numbers(transform.child("affine").text()))
            .toList();
    boolean simple = affines.stream().allMatch(Registration::scalesAndShifts);
    if (!simple) {
      notes.accept("Registrations that rotate, shear or mirror are not applied, and are left out.");
    }
    Calibration calibration = Calibration.NONE;
    for (int row = 0; row < 3 && sizes.size() == 3; row++) {
      Axis axis = Axis.SPATIAL.get(2 - row);
      double origin = simple ? shiftInVoxels(affines, row) * sizes.get(row) : 0;
      calibration =
          calibration.with(
              axis, Spacings.of(axis, sizes.get(row), origin, voxelSize.child("unit").text()));
    }
    return calibration;
  }

  /**
   * The total shift along an axis, in voxels, since the unit of the transforms is not stated. The
   * last transform applies first.
   */
  private static double shiftInVoxels(List<List<Double>> affines, int row) {
    double scale = 1;
    double shift = 0;
    for (List<Double> affine : affines.reversed()) {
      scale *= affine.get(5 * row);
      shift = shift * affine.get(5 * row) + affine.get(4 * row + 3);
    }
    return shift / scale;
  }

  /** Twelve numbers are three rows, each of three factors and a shift. */
  private static boolean scalesAndShifts(List<Double> affine) {
    return affine.size() == 12
        && IntStream.range(0, 12)
            .allMatch(i -> i % 5 == 0 ? affine.get(i) > 0 : i % 4 == 3 || affine.get(i) == 0);
  }
}
