package org.ziggurat.format.vsi;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.ome.PlaneReading;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.image.Optics.Term;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;

/** Reads a stack's calibration, channels, optics and planes from its records. */
final class VsiMetadata {
  private static final int MICRO = -6;
  private static final int NANO = -9;

  // In a stack's settings.
  private static final int CORNER = 2018;
  private static final int PIXEL_SIZE = 2019;
  private static final int LENGTH_UNIT = 2020;

  // In a channel's entry, or in the settings of a stack that has none.
  private static final int DISPLAY_RANGE = 2003;
  private static final int LOOKUP_TABLE = 2004;
  private static final int CHANNEL_NAME = 2021;
  private static final int DEVICES = 2043;
  private static final int EMISSION = 2417;
  private static final int METHOD_NAME = 2419;
  private static final int EXCITATION = 2474;

  // In the first entry along z, and in a plane.
  private static final int Z_START = 2012;
  private static final int Z_STEP = 2013;
  private static final int PLANE_VALUES = 2006;
  private static final int PLANE_Z = 2014;
  private static final int PLANE_TIME = 2017;

  // In a device, and among its values.
  private static final int DEVICE_VALUES = 120114;
  private static final int DEVICE_TYPE = 120130;
  private static final int DEVICE_MODEL = 120132;
  private static final int DEVICE_MAKER = 120133;
  private static final int EXPOSURE_MICROSECONDS = 100002;
  private static final int MAGNIFICATION = 120060;
  private static final int APERTURE = 120061;
  private static final int WORKING_DISTANCE = 120062;
  private static final int OBJECTIVE_NAME = 120063;
  private static final int REFRACTIVE_INDEX = 120079;

  private static final int CAMERA = 0;
  private static final int STAND = 40500;

  private VsiMetadata() {}

  /** Adds all that a stack says to the description of its pixels. */
  static ImageInfo describe(ImageInfo plain, VsiStack stack, VsiAxes axes) {
    VsiRecord settings = stack.settings();
    int samples = (int) (plain.shape().c() / axes.grid().c());
    double unit = settings.child(LENGTH_UNIT).asUnit(MICRO, "m");
    double step = stack.entry(Axis.Z, 0).child(Z_STEP).quantity(MICRO, "m");
    Calibration steps =
        Calibration.micrometres(
            axes.grid().z() > 1 ? Math.abs(step) : Double.NaN,
            unit * settings.child(PIXEL_SIZE).number(1),
            unit * settings.child(PIXEL_SIZE).number(0));
    PlaneTable planes = PlaneReading.forSamples(planes(stack, axes, unit, step), samples);
    return plain
        .withChannels((c, usual) -> channel(stack, c / samples, usual, samples > 1))
        .withCalibration(PlaneReading.complete(steps, planes, axes.grid().t()))
        .withMetadata(m -> m.optics(optics(settings)).planes(planes));
  }

  private static PlaneTable planes(VsiStack stack, VsiAxes axes, double unit, double step) {
    VsiRecord corner = stack.settings().child(CORNER);
    double start = stack.entry(Axis.Z, 0).child(Z_START).quantity(MICRO, "m");
    List<VsiRecord> planes = stack.planes();
    PlaneTable.Builder rows = new PlaneTable.Builder();
    for (VsiRecord plane : planes.subList(0, Math.min(planes.size(), Limits.DESCRIBED_PLANES))) {
      Coords at = axes.plane(plane.index()).orElse(null);
      if (at != null) {
        VsiRecord values = plane.child(PLANE_VALUES);
        double z = values.child(PLANE_Z).quantity(MICRO, "m");
        rows.add(at.t(), at.c(), at.z())
            .set(Column.TIME, values.child(PLANE_TIME).quantity(0, "s"))
            .set(Column.POSITION_Z, Double.isNaN(z) ? start + at.z() * step : z)
            .set(Column.POSITION_Y, unit * corner.number(1))
            .set(Column.POSITION_X, unit * corner.number(0));
      }
    }
    return rows.build();
  }

  private static Channel channel(VsiStack stack, int index, Channel usual, boolean isColour) {
    VsiRecord entry = stack.entry(Axis.C, index);
    VsiRecord own = entry.exists() ? entry : stack.settings();
    VsiRecord camera = device(stack.settings(), CAMERA);
    Optics optics =
        Optics.NONE
            .with(Quantity.EXPOSURE, exposure(camera))
            .with(Quantity.EXPOSURE, exposure(device(own, CAMERA)))
            .with(Quantity.EMISSION_WAVELENGTH, own.child(EMISSION).quantity(NANO, "m"))
            .with(Quantity.EXCITATION_WAVELENGTH, own.child(EXCITATION).quantity(NANO, "m"))
            .with(Term.DETECTOR_MODEL, camera.child(DEVICE_MODEL).text())
            .with(Term.DETECTOR_MANUFACTURER, camera.child(DEVICE_MAKER).text());
    if (isColour) {
      return usual.withOptics(optics);
    }
    String name = entry.child(CHANNEL_NAME).text();
    VsiRecord range = own.child(DISPLAY_RANGE);
    return new StatedChannel(name.isEmpty() ? own.child(METHOD_NAME).text() : name, colour(own))
        .or(usual)
        .withOptics(optics)
        .withDisplay(usual.display().withRange(range.number(0), range.number(1)));
  }

  /** The last colour of a lookup table, whose entries are blue, green and red. */
  private static OptionalInt colour(VsiRecord channel) {
    ByteBuffer table = channel.child(LOOKUP_TABLE).array();
    int rgb = table.limit() < 6 ? 0 : table.getInt(table.limit() - 4) >>> 8;
    return rgb == 0 ? OptionalInt.empty() : OptionalInt.of(rgb);
  }

  private static double exposure(VsiRecord camera) {
    return camera.child(DEVICE_VALUES).child(EXPOSURE_MICROSECONDS).number(0) / 1e6;
  }

  private static VsiRecord device(VsiRecord owner, int type) {
    return owner.child(DEVICES).first(device -> device.child(DEVICE_TYPE).number(0) == type);
  }

  private static Optics optics(VsiRecord settings) {
    VsiRecord objective =
        settings
            .child(DEVICES)
            .first(device -> device.child(DEVICE_VALUES).child(MAGNIFICATION).exists())
            .child(DEVICE_VALUES);
    VsiRecord stand = device(settings, STAND);
    return Optics.NONE
        .with(Quantity.MAGNIFICATION, objective.child(MAGNIFICATION).number(0))
        .with(Quantity.NUMERICAL_APERTURE, objective.child(APERTURE).number(0))
        .with(Quantity.WORKING_DISTANCE, objective.child(WORKING_DISTANCE).quantity(MICRO, "m"))
        .with(Quantity.REFRACTIVE_INDEX, objective.child(REFRACTIVE_INDEX).number(0))
        .with(Term.OBJECTIVE_MODEL, objective.child(OBJECTIVE_NAME).text())
        .with(Term.MICROSCOPE_MODEL, stand.child(DEVICE_MODEL).text())
        .with(Term.MICROSCOPE_MANUFACTURER, stand.child(DEVICE_MAKER).text());
  }
}
