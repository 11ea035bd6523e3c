package org.ziggurat.format.mrc;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.UnreadVariantException;
import org.ziggurat.format.volume.DenseArray;
import org.ziggurat.format.volume.DenseSource;
import org.ziggurat.format.volume.Extent;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.format.volume.StoredRun;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.FileNames;

/** A DeltaVision or Priism file: sections of several wavelengths, depths and times. */
final class DeltaVision {
  /** The orders of sections that the header can name, each with its fastest axis first. */
  private static final List<List<Axis>> ORDERS =
      List.of(
          List.of(Axis.Z, Axis.T, Axis.C),
          List.of(Axis.C, Axis.Z, Axis.T),
          List.of(Axis.Z, Axis.C, Axis.T));

  private static final int NAMED_WAVELENGTHS = 5;

  // The floats in a section's record. Times are in seconds, and positions in micrometres.
  private static final int TIME = 1;
  private static final int STAGE_X = 2;
  private static final int STAGE_Y = 3;
  private static final int STAGE_Z = 4;
  private static final int EXPOSURE = 8;
  private static final int EXCITATION = 10;
  private static final int EMISSION = 11;

  /** A stage that returns to a point does so to within this, in micrometres. */
  private static final double SAME_PLACE = 2;

  private final MrcHeader header;
  private final StoredRun file;
  private final List<Axis> order;
  private final Coords grid;
  private final List<ByteBuffer> records;

  private DeltaVision(MrcHeader header, StoredRun file) {
    this.header = header;
    this.file = file;
    int sequence = header.bytes().getShort(182);
    if (sequence < 0 || sequence >= ORDERS.size()) {
      throw new UnreadVariantException(
          file.file(), "DeltaVision with its sections in the order " + sequence);
    }
    order = ORDERS.get(sequence);
    long times = Math.max(1, header.bytes().getChar(180));
    long waves = Math.max(1, header.bytes().getChar(196));
    if (header.size(2) % (times * waves) != 0) {
      throw ZigguratException.damaged(
          file.file(),
          "its %d sections do not make stacks of %d wavelengths at %d times"
              .formatted(header.size(2), waves, times));
    }
    grid = new Coords(times, waves, header.size(2) / (times * waves), 1, 1);
    boolean hasRecords = header.recordIntegers() >= 0 && header.recordFloats() > EMISSION;
    records =
        hasRecords
            ? header.records(file, 4 * (header.recordIntegers() + header.recordFloats()))
            : List.of();
  }

  static Dataset read(MrcHeader header, StoredRun file) {
    return new DeltaVision(header, file).read();
  }

  private Dataset read() {
    List<Extent> extents = new ArrayList<>(MrcModes.section(header));
    order.forEach(axis -> extents.add(new Extent(axis, grid.get(axis))));
    DenseArray all = DenseArray.of(file.file(), MrcModes.sample(header, file.file()), extents);
    DatasetBuilder builder = new DatasetBuilder(file.file(), "DeltaVision").addFile(file.file());
    if (hasPointsWithinStack()) {
      throw new UnreadVariantException(
          file.file(), "DeltaVision with several stage points in one stack");
    }
    int points = points();
    if (points == 1 && jumps() > 0) {
      builder.note("The stage moves between some time points, so they may be separate places.");
    }
    String name = FileNames.stem(file.file().name());
    for (int point = 0; point < points; point++) {
      DenseArray array = all.withTimePoints(point, points);
      ImageInfo info = array.describe(points == 1 ? name : name + " point " + (point + 1));
      info =
          array.shape().c() == grid.c() ? withChannels(info) : MrcModes.withChannels(header, info);
      info = withPlanes(info, point, points).withMetadata(each -> each.vendor(header.labels()));
      builder.add(new DenseSource(info, array, file.after(header.voxelOffset())));
    }
    return builder.build();
  }

  /** A float of the record of the section at t, c and z; NaN without records. */
  private double field(Coords plane, int index) {
    long section = 0;
    for (Axis axis : order.reversed()) {
      section = section * grid.get(axis) + plane.get(axis);
    }
    return records.isEmpty()
        ? Double.NaN
        : HeaderFields.decimal(records.get((int) section), 4 * (header.recordIntegers() + index));
  }

  private double fieldWidth() {
    return Math.max(SAME_PLACE, header.real(40) * Math.min(header.size(0), header.size(1)));
  }

  /** Processed files leave some records empty, and those tell of no place. */
  private boolean isApart(Coords one, Coords other, double distance) {
    boolean areStated =
        Stream.of(one, other).allMatch(at -> field(at, STAGE_X) != 0 || field(at, STAGE_Y) != 0);
    return areStated
        && Math.hypot(
                field(one, STAGE_X) - field(other, STAGE_X),
                field(one, STAGE_Y) - field(other, STAGE_Y))
            > distance;
  }

  private boolean hasPointsWithinStack() {
    return LongStream.range(1, records.isEmpty() ? 0 : grid.z())
        .anyMatch(
            z ->
                isApart(
                    Coords.ZEROS.with(Axis.Z, z - 1),
                    Coords.ZEROS.with(Axis.Z, z),
                    fieldWidth() / 4));
  }

  /** How many points the stage visits in turn, which the header counts among its time points. */
  private int points() {
    BiPredicate<Long, Long> differ =
        (one, other) ->
            isApart(Coords.ZEROS.with(Axis.T, one), Coords.ZEROS.with(Axis.T, other), SAME_PLACE);
    long period =
        LongStream.range(1, grid.t()).filter(t -> !differ.test(0L, t)).findFirst().orElse(1);
    boolean repeats =
        period > 1
            && grid.t() % period == 0
            && LongStream.range(period, grid.t()).noneMatch(t -> differ.test(t, t - period));
    if (repeats) {
      return (int) period;
    }
    // A stage that follows a specimen moves a little, or now and then.
    if (2 * jumps() < grid.t()) {
      return 1;
    }
    if (period > 1 || jumps() < grid.t() - 1) {
      throw new UnreadVariantException(
          file.file(), "DeltaVision whose stage points are not all visited equally often");
    }
    return (int) grid.t();
  }

  /** How many time points lie over half a field from the one before. */
  private long jumps() {
    return LongStream.range(1, grid.t())
        .filter(
            t ->
                isApart(
                    Coords.ZEROS.with(Axis.T, t - 1),
                    Coords.ZEROS.with(Axis.T, t),
                    fieldWidth() / 2))
        .count();
  }

  private ImageInfo withChannels(ImageInfo info) {
    return info.withChannels(
        (c, usual) -> {
          Coords first = Coords.ZEROS.with(Axis.C, c);
          double stated = c < NAMED_WAVELENGTHS ? header.bytes().getShort(198 + 2 * c) : 0;
          double emission = stated > 0 ? stated : field(first, EMISSION);
          Optics optics =
              Optics.NONE
                  .with(Optics.Quantity.EMISSION_WAVELENGTH, emission)
                  .with(Optics.Quantity.EXCITATION_WAVELENGTH, field(first, EXCITATION));
          Channel named =
              emission > 0 ? usual.withName(HeaderFields.label(emission) + " nm") : usual;
          return named.withOptics(optics);
        });
  }

  private ImageInfo withPlanes(ImageInfo info, int point, int points) {
    PlaneTable.Builder table = new PlaneTable.Builder();
    Coords own = grid.with(Axis.T, records.isEmpty() ? 0 : grid.t() / points);
    for (Coords plane : Box.of(own).positions()) {
      Coords stored = plane.with(Axis.T, plane.t() * points + point);
      double time = field(stored, TIME);
      double exposure = field(stored, EXPOSURE);
      if (time != 0 || exposure != 0 || field(stored, STAGE_Z) != 0) {
        table
            .add(plane.t(), plane.c(), plane.z())
            .set(PlaneTable.Column.TIME, time >= 0 ? time : Double.NaN)
            .set(PlaneTable.Column.EXPOSURE, exposure > 0 ? exposure : Double.NaN)
            .set(PlaneTable.Column.POSITION_Z, field(stored, STAGE_Z))
            .set(PlaneTable.Column.POSITION_Y, field(stored, STAGE_Y))
            .set(PlaneTable.Column.POSITION_X, field(stored, STAGE_X));
      }
    }
    PlaneTable planes = table.build();
    Calibration calibration =
        Calibration.micrometres(header.real(48), header.real(44), header.real(40))
            .with(Axis.T, Spacing.of(planes.evenTimeStep(info.shape().t())));
    for (Axis axis : Axis.SPATIAL) {
      double origin = planes.first(PlaneTable.Column.position(axis));
      calibration = calibration.with(axis, Spacings.withOrigin(calibration.get(axis), origin));
    }
    return info.withCalibration(calibration).withMetadata(metadata -> metadata.planes(planes));
  }
}
