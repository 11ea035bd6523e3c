package org.ziggurat.format.fluoview;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;

/** An image's calibration, channels and planes, from the main settings and each plane's own. */
final class FluoViewFacts {
  private static final String ACQUISITION = "Acquisition Parameters Common";

  /** Stands for a number that is not known. */
  private static final double UNSET = 9999;

  /** A barrier filter's name, such as BA505-525. */
  private static final Pattern FILTER = Pattern.compile("BA(\\d{3})-(\\d{3})");

  private final FluoViewSet set;
  private final FluoViewSettings main;
  private final Map<Coords, FluoViewPlane> planes;

  FluoViewFacts(FluoViewSet set, Map<Coords, FluoViewPlane> planes) {
    this.set = set;
    this.planes = planes;
    main = set.main();
  }

  private FluoViewSettings own(FluoViewPlane plane) {
    return set.settings(plane.stem() + ".pty");
  }

  ImageInfo applyTo(ImageInfo image, boolean isSection, Consumer<String> notes) {
    FluoViewSettings first = own(planes.values().iterator().next());
    PlaneTable table = table();
    Spacing rows = pixelSize(first, "Height");
    Calibration calibration =
        new Calibration(
            Spacing.of(table.evenTimeStep(image.shape().t())),
            isSection ? rows : image.shape().z() > 1 ? depthStep() : Spacing.UNKNOWN,
            isSection ? Spacing.UNKNOWN : rows,
            pixelSize(first, "Width"));
    for (Axis axis : Axis.SPATIAL) {
      double origin = table.first(PlaneTable.Column.position(axis));
      calibration = calibration.with(axis, Spacings.withOrigin(calibration.get(axis), origin));
    }
    if (main.text("Axis Parameter Common", "AxisOrder").startsWith("XT") && !rows.physical()) {
      notes.accept("This is a line scan: y runs over time, and has no size.");
    }
    Optics optics =
        Optics.NONE
            .with(Optics.Term.MICROSCOPE_MANUFACTURER, "Olympus")
            .with(Optics.Term.MICROSCOPE_MODEL, main.text(ACQUISITION, "Acquisition Device"))
            .with(Optics.Term.OBJECTIVE_MODEL, first.text(ACQUISITION, "ObjectiveLens Name"))
            .with(Optics.Quantity.MAGNIFICATION, known(first, "Magnification"))
            .with(Optics.Quantity.NUMERICAL_APERTURE, known(first, "ObjectiveLens NAValue"));
    Map<Long, FluoViewPlane> ofChannel = new HashMap<>();
    planes.forEach((at, plane) -> ofChannel.putIfAbsent(at.c(), plane));
    return image
        .withCalibration(calibration)
        .withChannels(
            (c, usual) ->
                Optional.ofNullable(ofChannel.get((long) c))
                    .map(plane -> channel(plane, usual))
                    .orElse(usual))
        .withMetadata(metadata -> metadata.optics(optics).planes(table));
  }

  private static double known(FluoViewSettings plane, String key) {
    double value = plane.number(ACQUISITION, key);
    return value == UNSET ? Double.NaN : value;
  }

  private Spacing pixelSize(FluoViewSettings plane, String side) {
    boolean isOwn = plane.section("Image Parameters").containsKey(side + "ConvertValue");
    FluoViewSettings settings = isOwn ? plane : main;
    String section = isOwn ? "Image Parameters" : "Reference Image Parameter";
    // Without its own settings, a line scan would get the size of its reference frame.
    if (!isOwn
        && side.equals("Height")
        && main.text("Axis Parameter Common", "AxisOrder").matches("X[^Y].*")) {
      return Spacing.UNKNOWN;
    }
    return Spacing.of(
        Units.micrometres(
            settings.number(section, side + "ConvertValue"),
            settings.text(section, side + "Unit")));
  }

  private Spacing depthStep() {
    String axis = set.axisSection("Z");
    return Spacing.of(
        Units.micrometres(Math.abs(main.number(axis, "Interval")), main.text(axis, "PixUnit")));
  }

  /** Without a time series, a plane's time is left over from some earlier scan. */
  private PlaneTable table() {
    String depth = "Axis " + set.axisNumber("Z") + " Parameters";
    String time = "Axis " + set.axisNumber("T") + " Parameters";
    String point = "Axis " + set.axisNumber("P") + " Parameters";
    PlaneTable.Builder table = new PlaneTable.Builder();
    for (Coords at : planes.keySet().stream().limit(Limits.DESCRIBED_PLANES).toList()) {
      FluoViewPlane plane = Objects.requireNonNull(planes.get(at));
      FluoViewSettings own = own(plane);
      double seconds =
          Units.seconds(
              own.number(time, "AbsPositionValue"), own.text(time, "AbsPositionUnitName"));
      table
          .add(at.t(), at.c(), at.z())
          .set(PlaneTable.Column.TIME, plane.indices().containsKey('T') ? seconds : Double.NaN)
          .set(PlaneTable.Column.POSITION_Z, position(own, depth, ""))
          .set(PlaneTable.Column.POSITION_Y, position(own, point, "Y"))
          .set(PlaneTable.Column.POSITION_X, position(own, point, "X"));
    }
    return table.build();
  }

  private static double position(FluoViewSettings plane, String section, String letter) {
    return Units.micrometres(
        plane.number(section, "AbsPositionValue" + letter),
        plane.text(section, "AbsPositionUnitName" + letter));
  }

  private Channel channel(FluoViewPlane plane, Channel usual) {
    String section = "Channel " + plane.index('C') + " Parameters";
    FluoViewSettings own = own(plane);
    String dye = main.text(section, "DyeName").replaceFirst("^(None|\\(null\\))$", "");
    String name = dye.isEmpty() ? main.text(section, "CH Name") : dye;
    boolean isConfocal = main.text(section, "Confocal").equals("ON");
    Optics optics =
        Optics.NONE
            .with(Optics.Term.FLUOROPHORE, dye)
            .with(Optics.Term.ACQUISITION_MODE, isConfocal ? "LaserScanningConfocalMicroscopy" : "")
            .with(
                Optics.Term.ILLUMINATION,
                main.text(section, "LightType").startsWith("Transmitted") ? "Transmitted" : "")
            .with(
                Optics.Quantity.EXCITATION_WAVELENGTH, main.number(section, "ExcitationWavelength"))
            .with(Optics.Quantity.EMISSION_WAVELENGTH, main.number(section, "EmissionWavelength"))
            .with(
                Optics.Quantity.PINHOLE_SIZE,
                isConfocal ? known(own, "PinholeDiameter") / 1e3 : Double.NaN)
            .with(Optics.Quantity.DETECTOR_VOLTAGE, known(own, "PMTVoltage"))
            .with(Optics.Quantity.DETECTOR_ZOOM, known(own, "ZoomValue"));
    Matcher filter = FILTER.matcher(main.text(section, "BF Name"));
    if (plane.indices().containsKey('L')) {
      String axis = set.axisSection("L");
      double start =
          main.number(axis, "StartPosition")
              + (plane.index('L') - 1) * main.number(axis, "Interval");
      double end = start + main.number(axis, "Resolution");
      optics =
          withBand(optics, start, end).with(Optics.Quantity.EMISSION_WAVELENGTH, (start + end) / 2);
      name +=
          Double.isFinite(end)
              ? " " + HeaderFields.label(start) + "-" + HeaderFields.label(end) + " nm"
              : " L" + plane.index('L');
    } else if (filter.matches()) {
      optics =
          withBand(optics, Integer.parseInt(filter.group(1)), Integer.parseInt(filter.group(2)));
    }
    return new StatedChannel(name.strip(), colour(own)).or(usual).withOptics(optics);
  }

  private static Optics withBand(Optics optics, double from, double to) {
    return optics
        .with(Optics.Quantity.EMISSION_CUT_IN, from)
        .with(Optics.Quantity.EMISSION_CUT_OUT, to);
  }

  /** A colour table states how far each of red, green and blue rises, in per cent. */
  private OptionalInt colour(FluoViewSettings plane) {
    FluoViewSettings table =
        set.settings("s_" + plane.text("LUT Parameter", "LUTFileName") + ".lut");
    OptionalInt rgb =
        MetadataText.colour(
            Stream.of("Red", "Green", "Blue").map(part -> table.number(part, "Contrast")).toList(),
            100);
    return rgb.orElse(0) == 0 ? OptionalInt.empty() : rgb;
  }
}
