package org.ziggurat.format.bdv.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.MetadataAttribute;
import org.ziggurat.format.kit.StatedGrid;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.json.Json;

/**
 * Puts an image where the registrations of its channels' setups do. An image has one place, which
 * is that of its first recorded time point.
 */
record ImagePlacement(List<ViewSetup> setups, List<Integer> timePoints, Consumer<String> notes) {
  private static final double TOLERANCE = 1e-9;

  /** The image in its place, and with what Ziggurat has recorded of it in the file. */
  ImageInfo applyTo(ImageInfo plain, Object file) {
    ViewSetup first = setups.getFirst();
    int start = first.recorded(timePoints).findFirst().orElseThrow();
    StatedGrid grid = first.grid(start, notes);
    ImageInfo image = grid.applyTo(plain);
    if (!first.metadata().isEmpty()) {
      image = withRecorded(image, first.registration().at(start), file);
    }
    boolean moves =
        setups.stream()
            .anyMatch(
                setup ->
                    setup
                            .recorded(timePoints)
                            .map(setup.registration()::at)
                            .distinct()
                            .limit(2)
                            .count()
                        > 1);
    return moves ? withMovement(image, grid) : image;
  }

  /**
   * The record tells voxel size, origin and transforms apart, which a registration does not. It
   * gives way to a registration that has been changed since.
   */
  private ImageInfo withRecorded(ImageInfo registered, Affine registration, Object file) {
    ImageInfo unplaced =
        registered
            .withCalibration(Calibration.NONE)
            .withMetadata(metadata -> metadata.transforms(List.of()));
    ImageInfo recorded =
        MetadataAttribute.apply(
            () -> Json.read(setups.getFirst().metadata().getBytes(UTF_8), file), unplaced, notes);
    boolean hasPlace =
        !recorded.calibration().with(Axis.T, Spacing.UNKNOWN).equals(Calibration.NONE)
            || !recorded.metadata().transforms().isEmpty();
    if (hasPlace && isNear(recorded.toSpace(), registration)) {
      return recorded;
    }
    return recorded
        .withCalibration(registered.calibration().with(Axis.T, recorded.calibration().t()))
        .withMetadata(metadata -> metadata.transforms(registered.metadata().transforms()));
  }

  /** Each stack's position goes to its first plane. What else differs has no place. */
  private ImageInfo withMovement(ImageInfo image, StatedGrid start) {
    PlaneTable.Builder planes =
        new PlaneTable.Builder().stageUnits(!start.calibration().x().physical());
    boolean onlyShifts = true;
    for (int c = 0; c < setups.size(); c++) {
      ViewSetup setup = setups.get(c);
      for (int t = 0; t < timePoints.size(); t++) {
        if (!setup.missing().contains(timePoints.get(t))) {
          Affine map = toSpace(setup.grid(timePoints.get(t), notes));
          onlyShifts &= isNear(unshifted(map), unshifted(toSpace(start)));
          planes.add(t, c, 0);
          for (int row = 0; row < 3; row++) {
            planes.set(
                PlaneTable.Column.position(Axis.SPATIAL.get(row)), map.get(row, Affine.SHIFT));
          }
        }
      }
    }
    boolean hasRoom = image.metadata().planes().isEmpty();
    notes.accept(
        "The registrations of "
            + image.name()
            + " differ between time points. It lies where the first puts it; "
            + (!hasRoom
                ? "the others are left out."
                : "the others' shifts are kept as planes' positions"
                    + (onlyShifts ? "." : ", and their rotation and scale are left out.")));
    return hasRoom ? image.withMetadata(metadata -> metadata.planes(planes.build())) : image;
  }

  static Affine toSpace(StatedGrid grid) {
    return grid.calibration().toAffine().then(grid.rest());
  }

  private static Affine unshifted(Affine map) {
    return new Affine((row, column) -> column == Affine.SHIFT ? 0 : map.get(row, column));
  }

  private static boolean isNear(Affine one, Affine other) {
    List<Double> a = one.toList();
    List<Double> b = other.toList();
    return IntStream.range(0, a.size())
        .allMatch(i -> Math.abs(a.get(i) - b.get(i)) <= TOLERANCE * (1 + Math.abs(b.get(i))));
  }
}
