package org.ziggurat.testing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.image.UserData;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.json.Json;

/** Gives an image a random half of all the kinds of facts that it can have. */
public final class RandomMetadata {
  private static final List<String> TEXTS =
      List.of("Plan-Apo <63×> & \"oil\"", "蛍光 µ", "a\\b", "Oil", "PMT", "2x2");

  private final SplittableRandom random;

  public RandomMetadata(long seed) {
    random = new SplittableRandom(seed);
  }

  public ImageInfo addTo(ImageInfo plain) {
    ImageInfo info = plain;
    for (MetadataPart part : MetadataPart.ALL) {
      info = random.nextBoolean() ? with(part, info) : info;
    }
    return info;
  }

  /** The image with random facts of one kind, if its shape and type allow those. */
  public ImageInfo with(MetadataPart part, ImageInfo info) {
    Coords shape = info.shape();
    return switch (part) {
      case VOXEL_SIZE -> withSpacings(info, Axis.SPATIAL, _ -> Spacing.of(number()));
      case TIME_STEP -> withSpacings(info, List.of(Axis.T), _ -> Spacing.of(number()));
      case ORIGIN -> withSpacings(info, Axis.SPATIAL, old -> old.withOrigin(number() - 50));
      case CHANNEL_NAMES -> info.withChannels((c, old) -> old.withName(text() + c));
      case CHANNEL_COLOURS ->
          info.withChannels((_, old) -> old.withRgb(random.nextInt(1, 1 << 24)));
      case DISPLAY -> info.withChannels((_, old) -> old.withDisplay(display()));
      case PALETTE ->
          shape.c() == 1 && info.type() == VoxelType.UINT8
              ? info.withPalette(random.ints(256, 0, 1 << 24).boxed().toList())
              : info;
      case OPTICS ->
          info.withMetadata(metadata -> metadata.optics(optics(true)))
              .withChannels((_, old) -> old.withOptics(optics(false)));
      case PLANES -> info.withMetadata(metadata -> metadata.planes(planes(shape)));
      case MODULOS -> {
        List<String> labels = LongStream.range(0, shape.z()).mapToObj(_ -> "" + number()).toList();
        Modulo modulo = new Modulo(Axis.Z, "angle", text(), "degree", labels);
        yield info.withMetadata(metadata -> metadata.modulos(List.of(modulo)));
      }
      case TRANSFORMS -> {
        Affine map =
            random.nextBoolean() ? Affine.scaling(1, -1, 1) : Affine.rotation(1, 2, number());
        yield info.withMetadata(metadata -> metadata.transforms(List.of(new Transform("", map))));
      }
      case ORIENTATION ->
          info.withMetadata(
              metadata ->
                  metadata.orientation(
                      Map.of(Axis.Y, "anterior-to-posterior", Axis.X, "left-to-right")));
      case COLOUR_PROFILE -> {
        byte[] profile = new byte[random.nextInt(128, 3000)];
        random.nextBytes(profile);
        yield info.withMetadata(metadata -> metadata.colourProfile(ColourProfile.of(profile)));
      }
      case RESCALE -> info.withMetadata(metadata -> metadata.rescale(rescale(info.shape())));
      case USER -> {
        UserData user =
            new UserData(Json.object("protocol", Json.object(text(), List.of(number(), true))));
        yield info.withMetadata(metadata -> metadata.user(user))
            .withChannels((_, old) -> old.withAttributes(Json.object("wavelength_id", text())));
      }
      case VENDOR ->
          info.withMetadata(metadata -> metadata.vendor(Map.of(text(), "<a>\n" + text() + "</a>")));
    };
  }

  private static ImageInfo withSpacings(
      ImageInfo info, List<Axis> axes, UnaryOperator<Spacing> change) {
    Calibration calibration = info.calibration();
    for (Axis axis : axes) {
      calibration = calibration.with(axis, change.apply(calibration.get(axis)));
    }
    return info.withCalibration(calibration);
  }

  private ChannelDisplay display() {
    return ChannelDisplay.USUAL
        .withRange(random.nextInt(100), random.nextInt(100, 250))
        .withInverted(random.nextBoolean())
        .withHidden(random.nextBoolean());
  }

  private Optics optics(boolean isOfImage) {
    Optics optics = Optics.NONE;
    for (Optics.Quantity quantity : Optics.Quantity.values()) {
      boolean fits = quantity.compareTo(Optics.Quantity.EXCITATION_WAVELENGTH) < 0 == isOfImage;
      optics = fits && random.nextInt(3) == 0 ? optics.with(quantity, number() / 100) : optics;
    }
    for (Optics.Term term : Optics.Term.values()) {
      boolean fits = term.compareTo(Optics.Term.FLUOROPHORE) < 0 == isOfImage;
      optics = fits && random.nextInt(5) == 0 ? optics.with(term, text()) : optics;
    }
    return optics;
  }

  private Rescale rescale(Coords shape) {
    Map<Coords, Rescale> planes = new HashMap<>();
    for (Coords plane : Box.of(shape.with(Axis.Y, 1).with(Axis.X, 1)).positions()) {
      planes.put(plane, new Rescale(number(), -number(), "HU"));
    }
    return random.nextBoolean() ? Rescale.byPlane(planes) : new Rescale(number(), -number(), "HU");
  }

  private PlaneTable planes(Coords shape) {
    PlaneTable.Builder planes = new PlaneTable.Builder().stageUnits(random.nextInt(4) == 0);
    for (Coords plane : Box.of(shape.with(Axis.Y, 1).with(Axis.X, 1)).positions()) {
      planes.add(plane.t(), plane.c(), plane.z());
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        planes.set(column, random.nextInt(4) == 0 ? Double.NaN : number());
      }
    }
    return planes.build();
  }

  private double number() {
    return random.nextInt(1, 100_000) / 1000.0;
  }

  private String text() {
    return TEXTS.get(random.nextInt(TEXTS.size()));
  }
}
