package org.ziggurat.format.nd2;

import java.util.AbstractList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.nd2.ExperimentLoop.Kind;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;

/** The frames at one position of the stage, which make one image. */
final class Nd2Position {
  private final Nd2Contents contents;
  private final FrameGrid grid;
  private final int[] frames;
  private final Optional<ExperimentLoop.Point> point;
  private final Coords shape;

  /** How far the focus was recorded to move through the first stack; NaN if it was not. */
  private final double zTravel;

  /** The image reaches as far in t and z as its frames do, which are not empty and rise. */
  Nd2Position(
      Nd2Contents contents, FrameGrid grid, int[] frames, Optional<ExperimentLoop.Point> point) {
    this.contents = contents;
    this.grid = grid;
    this.frames = frames;
    this.point = point;
    Coords last = Coords.ZEROS;
    int top = frames[0];
    for (int frame : frames) {
      Coords corner = corner(frame);
      top = corner.z() > last.z() ? frame : top;
      last = last.max(corner);
    }
    zTravel =
        contents.recorded(Column.POSITION_Z, top) - contents.recorded(Column.POSITION_Z, frames[0]);
    shape = last.plus(contents.shape());
  }

  private Coords corner(int frame) {
    return new Coords(grid.index(frame, Kind.TIME), 0, grid.index(frame, Kind.Z), 0, 0);
  }

  Coords shape() {
    return shape;
  }

  long missingPlanes() {
    return (shape.t() * shape.z() - frames.length) * shape.c();
  }

  List<Piece> pieces() {
    int each = contents.frames().piecesEach();
    return new AbstractList<>() {
      @Override
      public Piece get(int index) {
        int frame = frames[index / each];
        return contents.frames().piece(frame, index % each, corner(frame));
      }

      @Override
      public int size() {
        return frames.length * each;
      }
    };
  }

  /** Adds this position's size, steps, times and places to what all the frames share. */
  ImageInfo describe(ImageInfo frame) {
    PlaneTable planes = planes();
    Calibration calibration =
        frame
            .calibration()
            .with(Axis.T, Spacing.of(timeStep(planes)))
            .with(Axis.Z, Spacing.of(step(Kind.Z)));
    // In a stack that runs downwards, no origin would put every plane in its place.
    for (Axis axis : zTravel < 0 ? List.of(Axis.Y, Axis.X) : Axis.SPATIAL) {
      calibration =
          calibration.with(
              axis, Spacings.withOrigin(calibration.get(axis), position(axis, frames[0])));
    }
    return frame.withShape(shape).withCalibration(calibration).withMetadata(m -> m.planes(planes));
  }

  private double step(Kind kind) {
    return grid.only(kind).map(ExperimentLoop::step).orElse(Double.NaN);
  }

  /** The planned step if the microscope kept to it, and otherwise the one that it managed. */
  private double timeStep(PlaneTable planes) {
    double planned = step(Kind.TIME);
    int lastRound = frames[0];
    for (int frame : frames) {
      lastRound = grid.index(frame, Kind.Z) == 0 ? frame : lastRound;
    }
    double mean =
        (contents.recorded(Column.TIME, lastRound) - contents.recorded(Column.TIME, frames[0]))
            / grid.index(lastRound, Kind.TIME);
    return !(mean > 0) || Math.abs(mean - planned) <= 0.01 * planned
        ? planned
        : planes.evenTimeStep(shape.t());
  }

  private double position(Axis axis, int frame) {
    double recorded = contents.recorded(Column.position(axis), frame);
    if (axis == Axis.Z && shape.z() > 1) {
      // A piezo drive may make the stack while the drive that is recorded stands still.
      return Math.abs(zTravel) > step(Kind.Z) / 2 ? recorded : Double.NaN;
    }
    if (!Double.isNaN(recorded)) {
      return recorded;
    }
    if (point.isPresent()) {
      return axis == Axis.Z ? point.get().z() : axis == Axis.Y ? point.get().y() : point.get().x();
    }
    double first =
        contents.picture().number(axis == Axis.Z ? "dZPos" : axis == Axis.Y ? "dYPos" : "dXPos");
    return first != 0 && grid.index(frame, Kind.POSITION) == 0 ? first : Double.NaN;
  }

  private PlaneTable planes() {
    PlaneTable.Builder table = new PlaneTable.Builder();
    // A frame's channels share its time and place, so in a long run the first stands for them all.
    long channels = grid.frames() * shape.c() <= Limits.DESCRIBED_PLANES ? shape.c() : 1;
    for (int frame : frames) {
      if (frame >= Limits.DESCRIBED_PLANES) {
        break;
      }
      Coords at = corner(frame);
      double z = position(Axis.Z, frame);
      double y = position(Axis.Y, frame);
      double x = position(Axis.X, frame);
      for (long c = 0; c < channels; c++) {
        table
            .add(at.t(), c, at.z())
            .set(Column.TIME, contents.recorded(Column.TIME, frame))
            .set(Column.POSITION_Z, z)
            .set(Column.POSITION_Y, y)
            .set(Column.POSITION_X, x);
      }
    }
    return table.build();
  }
}
