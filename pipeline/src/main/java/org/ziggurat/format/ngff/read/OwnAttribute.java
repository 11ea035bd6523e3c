package org.ziggurat.format.ngff.read;

import java.util.List;
import java.util.function.Consumer;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.util.json.JsonValue;

/**
 * Reads {@link MetadataJson#KEY}. Where that repeats in other terms what the standard transforms
 * say, and a program has changed those since, the standard ones hold.
 */
final class OwnAttribute {
  private static final double TOLERANCE = 1e-9;

  private OwnAttribute() {}

  /**
   * An image, as its standard attributes describe it, with what the attribute adds.
   *
   * @param hasAffines whether the format holds every transform, as SpatialData does
   * @param hasZ whether the array has that axis, so that its transforms say anything of it
   */
  static ImageInfo apply(
      JsonValue json, ImageInfo image, boolean hasAffines, boolean hasZ, Consumer<String> notes) {
    ImageInfo stated;
    try {
      stated = MetadataJson.apply(json, image, notes);
    } catch (ZigguratException _) {
      notes.accept(
          json.file()
              + " has "
              + MetadataJson.KEY
              + " that this version cannot read; it is left out.");
      return image;
    }
    List<Transform> standard = image.metadata().transforms();
    List<Transform> kept = stated.metadata().transforms();
    if (kept.equals(standard) && stated.calibration().equals(image.calibration())) {
      return stated;
    }
    if (!hasAffines && !kept.isEmpty() && !kept.getFirst().map().isDiagonal()) {
      Affine mirror = standard.isEmpty() ? Affine.IDENTITY : standard.getFirst().map();
      List<Transform> after =
          kept.stream().map(each -> new Transform(each.system(), mirror.then(each.map()))).toList();
      return stated.withMetadata(metadata -> metadata.transforms(after));
    }
    if (json.get("transforms").isPresent()) {
      // It leaves out a step of 1 and an origin of 0, for which the standard ones must not stand.
      ImageInfo blank =
          image.withCalibration(Calibration.NONE.with(Axis.T, image.calibration().t()));
      stated = MetadataJson.apply(json, blank, notes);
    }
    Spacing time = (hasAffines ? stated : image).calibration().t();
    List<Affine> wanted = places(image);
    List<Affine> found = places(stated).subList(0, hasAffines ? places(stated).size() : 1);
    boolean agrees =
        found.size() == wanted.size()
            && found.stream()
                .allMatch(one -> wanted.stream().anyMatch(other -> agree(one, other, hasZ)))
            && stated.calibration().x().physical() == image.calibration().x().physical();
    return agrees
        ? stated.withCalibration(stated.calibration().with(Axis.T, time))
        : stated
            .withCalibration(image.calibration().with(Axis.T, time))
            .withMetadata(metadata -> metadata.transforms(standard));
  }

  /** The maps from voxels into each coordinate system, the preferred one first. */
  private static List<Affine> places(ImageInfo info) {
    Affine calibrated = info.calibration().toAffine();
    List<Transform> transforms = info.metadata().transforms();
    return transforms.isEmpty()
        ? List.of(calibrated)
        : transforms.stream().map(each -> calibrated.then(each.map())).toList();
  }

  private static boolean agree(Affine one, Affine other, boolean hasZ) {
    boolean agree = true;
    for (int row = hasZ ? 0 : 1; row < 3; row++) {
      double step =
          Math.abs(one.get(row, 0)) + Math.abs(one.get(row, 1)) + Math.abs(one.get(row, 2));
      for (int column = hasZ ? 0 : 1; column < 4; column++) {
        double value = one.get(row, column);
        agree &= Math.abs(value - other.get(row, column)) <= TOLERANCE * (step + Math.abs(value));
      }
    }
    return agree;
  }
}
