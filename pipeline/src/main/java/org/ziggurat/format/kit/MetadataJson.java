package org.ziggurat.format.kit;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.ColourProfile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Metadata;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Rescale;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.image.UserData;
import org.ziggurat.util.json.JsonValue;

/**
 * An image's metadata as JSON, for {@code info} and for whatever an output's format has no place of
 * its own for. {@code docs/metadata.md} gives the members. A writer leaves out what its format does
 * hold, so that nothing is stated twice and a later edit of the standard place takes effect.
 */
public final class MetadataJson {
  /** The attribute that holds it. */
  public static final String KEY = "ziggurat_metadata";

  private static final int VERSION = 1;
  private static final List<Axis> CALIBRATED = List.of(Axis.T, Axis.Z, Axis.Y, Axis.X);
  static final List<Axis> PLANE_AXES = List.of(Axis.T, Axis.C, Axis.Z);

  private MetadataJson() {}

  /** The value of {@link #KEY}; nothing if the image has none of the parts. */
  public static Optional<Map<String, @Nullable Object>> attribute(
      ImageInfo info, Collection<MetadataPart> parts) {
    Map<String, @Nullable Object> members = members(info, parts);
    if (members.isEmpty()) {
      return Optional.empty();
    }
    Map<String, @Nullable Object> json = object("version", VERSION, "shape", info.shape().toList());
    json.putAll(members);
    return Optional.of(json);
  }

  /** One member for each of the parts that the image has. */
  public static Map<String, @Nullable Object> members(
      ImageInfo info, Collection<MetadataPart> parts) {
    Map<String, @Nullable Object> json = object();
    for (MetadataPart part : MetadataPart.ALL) {
      // An origin of 0 must be said too, where a reader would otherwise take a plane's position.
      boolean isStated =
          part.isIn(info) || (part == MetadataPart.ORIGIN && MetadataPart.PLANES.isIn(info));
      if (parts.contains(part) && isStated) {
        json.put(key(part), write(part, info));
      }
    }
    return json;
  }

  /**
   * An image with what the value of {@link #KEY} says of it. Other programs copy attributes to
   * images that they derive, so a value that was written for another shape is passed over.
   *
   * @param json may be absent
   * @throws ZigguratException if it is malformed, or of a later version
   */
  public static ImageInfo apply(JsonValue json, ImageInfo image, Consumer<String> notes) {
    if (!json.isPresent()) {
      return image;
    }
    if (json.get("version").asLong() != VERSION) {
      throw new ZigguratException(
          json.file() + " has metadata from a later version of Ziggurat; use that one.");
    }
    if (!each(json.get("shape"), JsonValue::asLong).equals(image.shape().toList())) {
      notes.accept(json.file() + " has " + KEY + " for an image of another shape; it is left out.");
      return image;
    }
    ImageInfo info = image;
    for (MetadataPart part : MetadataPart.ALL) {
      JsonValue member = json.get(key(part));
      try {
        info = member.isPresent() ? read(part, member, info) : info;
      } catch (IllegalArgumentException _) {
        throw member.isNot("valid");
      }
    }
    return info;
  }

  private static Object write(MetadataPart part, ImageInfo info) {
    Metadata metadata = info.metadata();
    List<Channel> channels = info.channels();
    Calibration calibration = info.calibration();
    return switch (part) {
      case VOXEL_SIZE -> byAxis(Axis.SPATIAL, axis -> step(calibration.get(axis), "µm"));
      case TIME_STEP -> step(calibration.t(), "s");
      case ORIGIN -> byAxis(CALIBRATED, axis -> calibration.get(axis).origin());
      case CHANNEL_NAMES -> channels.stream().map(Channel::name).toList();
      case CHANNEL_COLOURS -> channels.stream().map(channel -> hex(channel.rgb())).toList();
      case DISPLAY -> channels.stream().map(channel -> display(channel.display())).toList();
      case PALETTE -> info.palette().stream().map(MetadataJson::hex).toList();
      case OPTICS ->
          object(
              "image", optics(metadata.optics()),
              "channels", channels.stream().map(channel -> optics(channel.optics())).toList());
      case PLANES -> PlaneTableJson.write(metadata.planes());
      case MODULOS -> metadata.modulos().stream().map(MetadataJson::modulo).toList();
      case TRANSFORMS ->
          metadata.transforms().stream()
              .map(each -> object("system", each.system(), "affine", each.map().toList()))
              .toList();
      case ORIENTATION -> byAxis(metadata.orientation().keySet(), metadata.orientation()::get);
      case COLOUR_PROFILE -> metadata.colourProfile().orElseThrow().base64();
      case RESCALE -> rescale(metadata.rescale().orElseThrow());
      case USER ->
          object(
              "attributes", metadata.user().attributes(),
              "sections", metadata.user().sections(),
              "channels", channels.stream().map(Channel::attributes).toList());
      case VENDOR -> metadata.vendor();
    };
  }

  private static ImageInfo read(MetadataPart part, JsonValue json, ImageInfo info) {
    return switch (part) {
      case VOXEL_SIZE ->
          withSpacings(info, Axis.SPATIAL, (axis, old) -> step(json.get(axis.letter()), old));
      case TIME_STEP -> withSpacings(info, List.of(Axis.T), (_, old) -> step(json, old));
      case ORIGIN ->
          withSpacings(
              info, CALIBRATED, (axis, old) -> old.withOrigin(json.get(axis.letter()).asDouble()));
      case CHANNEL_NAMES -> info.withChannels((c, old) -> old.withName(json.get(c).asText()));
      case CHANNEL_COLOURS -> info.withChannels((c, old) -> old.withRgb(rgb(json.get(c))));
      case DISPLAY -> info.withChannels((c, old) -> old.withDisplay(display(json.get(c))));
      case PALETTE -> info.withPalette(each(json, MetadataJson::rgb));
      case OPTICS ->
          info.withMetadata(metadata -> metadata.optics(optics(json.get("image"))))
              .withChannels((c, old) -> old.withOptics(optics(json.get("channels").get(c))));
      case PLANES ->
          info.withMetadata(
              metadata -> metadata.planes(PlaneTableJson.read(json).within(info.shape())));
      case MODULOS ->
          info.withMetadata(metadata -> metadata.modulos(each(json, MetadataJson::modulo)));
      case TRANSFORMS ->
          info.withMetadata(metadata -> metadata.transforms(each(json, MetadataJson::transform)));
      case ORIENTATION -> {
        Map<Axis, String> directions = new HashMap<>();
        json.keys().forEach(axis -> directions.put(axis(axis), json.get(axis).asText()));
        yield info.withMetadata(metadata -> metadata.orientation(directions));
      }
      case COLOUR_PROFILE -> {
        ColourProfile profile = ColourProfile.of(Base64.getDecoder().decode(json.asText()));
        yield info.withMetadata(metadata -> metadata.colourProfile(profile));
      }
      case RESCALE -> info.withMetadata(metadata -> metadata.rescale(rescale(json)));
      case USER ->
          info.withMetadata(metadata -> metadata.user(user(json)))
              .withChannels((c, old) -> old.withAttributes(json.get("channels").get(c).members()));
      case VENDOR -> {
        Map<String, String> vendor = new LinkedHashMap<>();
        json.keys().forEach(name -> vendor.put(name, json.get(name).asText()));
        yield info.withMetadata(metadata -> metadata.vendor(vendor));
      }
    };
  }

  private static Map<String, @Nullable Object> rescale(Rescale rescale) {
    if (rescale.planes().isEmpty()) {
      return object(
          "slope", rescale.slope(), "intercept", rescale.intercept(), "unit", rescale.unit());
    }
    List<Object> planes = new ArrayList<>();
    rescale
        .planes()
        .forEach(
            (plane, line) -> {
              Map<String, @Nullable Object> json =
                  object("t", plane.t(), "c", plane.c(), "z", plane.z());
              json.putAll(rescale(line));
              planes.add(json);
            });
    return object("planes", planes);
  }

  private static Rescale rescale(JsonValue json) {
    Map<Coords, Rescale> planes = new LinkedHashMap<>();
    for (JsonValue each : json.get("planes").items()) {
      planes.put(
          Coords.of(axis -> PLANE_AXES.contains(axis) ? each.get(axis.letter()).asLong() : 0),
          line(each));
    }
    return planes.isEmpty() ? line(json) : Rescale.byPlane(planes);
  }

  private static Rescale line(JsonValue json) {
    return new Rescale(
        json.get("slope").asDouble(),
        json.get("intercept").asDouble(),
        json.get("unit").asText(""));
  }

  private static UserData user(JsonValue json) {
    UserData user = new UserData(json.get("attributes").members());
    for (String section : json.get("sections").keys()) {
      user = user.plus(section, json.get("sections").get(section).members());
    }
    return user;
  }

  private static Object step(Spacing spacing, String unit) {
    return object("step", spacing.step(), "unit", spacing.physical() ? unit : "");
  }

  private static Spacing step(JsonValue json, Spacing old) {
    boolean physical = !json.get("unit").asText().isEmpty();
    return new Spacing(json.get("step").asDouble(), old.origin(), physical);
  }

  private static ImageInfo withSpacings(
      ImageInfo info, List<Axis> axes, BiFunction<Axis, Spacing, Spacing> change) {
    Calibration calibration = info.calibration();
    for (Axis axis : axes) {
      calibration = calibration.with(axis, change.apply(axis, calibration.get(axis)));
    }
    return info.withCalibration(calibration);
  }

  private static Object display(ChannelDisplay display) {
    Map<String, @Nullable Object> json = object();
    display.range().ifPresent(range -> json.put("range", List.of(range.start(), range.end())));
    json.putAll(object("inverted", display.isInverted(), "hidden", display.isHidden()));
    return json;
  }

  private static ChannelDisplay display(JsonValue json) {
    ChannelDisplay display =
        ChannelDisplay.USUAL
            .withInverted(Boolean.TRUE.equals(json.get("inverted").raw()))
            .withHidden(Boolean.TRUE.equals(json.get("hidden").raw()));
    JsonValue range = json.get("range");
    return range.isPresent()
        ? display.withRange(range.get(0).asDouble(), range.get(1).asDouble())
        : display;
  }

  private static Object optics(Optics optics) {
    Map<String, @Nullable Object> json = object();
    optics.quantities().forEach((quantity, value) -> json.put(key(quantity), value));
    optics.terms().forEach((term, value) -> json.put(key(term), value));
    return json;
  }

  private static Optics optics(JsonValue json) {
    Optics optics = Optics.NONE;
    for (Optics.Quantity quantity : Optics.Quantity.values()) {
      optics = optics.with(quantity, number(json.get(key(quantity)).raw()));
    }
    for (Optics.Term term : Optics.Term.values()) {
      optics = optics.with(term, json.get(key(term)).asText(""));
    }
    return optics;
  }

  private static Object modulo(Modulo modulo) {
    return object(
        "axis", modulo.axis().letter(),
        "type", modulo.type(),
        "description", modulo.description(),
        "unit", modulo.unit(),
        "labels", modulo.labels());
  }

  private static Modulo modulo(JsonValue json) {
    return new Modulo(
        axis(json.get("axis").asText()),
        json.get("type").asText(),
        json.get("description").asText(""),
        json.get("unit").asText(""),
        each(json.get("labels"), JsonValue::asText));
  }

  private static Transform transform(JsonValue json) {
    Affine map = new Affine((row, column) -> json.get("affine").get(row * 4 + column).asDouble());
    return new Transform(json.get("system").asText(""), map);
  }

  private static Object byAxis(Collection<Axis> axes, Function<Axis, @Nullable Object> value) {
    Map<String, @Nullable Object> json = object();
    axes.forEach(axis -> json.put(axis.letter(), value.apply(axis)));
    return json;
  }

  private static <T> List<T> each(JsonValue list, Function<JsonValue, T> parse) {
    return list.items().stream().map(parse).toList();
  }

  private static Axis axis(String letter) {
    return Axis.valueOf(letter.toUpperCase(Locale.ROOT));
  }

  static double number(@Nullable Object value) {
    return value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private static String hex(int rgb) {
    return HexFormat.of().withUpperCase().toHexDigits(rgb, 6);
  }

  private static int rgb(JsonValue hex) {
    return HexFormat.fromHexDigits(hex.asText());
  }

  /** A constant's name in camel case, such as {@code numericalAperture}. */
  static String key(Enum<?> constant) {
    StringBuilder key = new StringBuilder();
    for (String word : constant.name().toLowerCase(Locale.ROOT).split("_", -1)) {
      key.append(key.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1));
    }
    return key.toString();
  }
}
