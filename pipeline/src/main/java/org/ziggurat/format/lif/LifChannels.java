package org.ziggurat.format.lif;

import static org.ziggurat.format.lif.LifElement.number;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.ziggurat.format.lif.LifGeometry.StoredChannel;
import org.ziggurat.format.lif.LifSettings.Detection;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Modulo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.Optics.Quantity;
import org.ziggurat.util.xml.XmlElement;

/** The names, colours, display ranges and optics of an image's channels. */
final class LifChannels {
  private static final Map<String, Integer> COLOURS =
      Map.of(
          "red", 0xFF0000, "green", 0x00FF00, "blue", 0x0000FF, "cyan", 0x00FFFF, "magenta",
          0xFF00FF, "yellow", 0xFFFF00, "gray", 0xFFFFFF, "grey", 0xFFFFFF);

  private LifChannels() {}

  static ImageInfo describe(
      ImageInfo image, LifElement element, LifGeometry geometry, LifSettings settings) {
    List<StoredChannel> stored = geometry.channels();
    int stated = element.data().child("ImageDescription").child("Channels").children().size();
    int colours =
        stored.stream().allMatch(channel -> channel.tag() >= 1 && channel.tag() <= 3)
                && stored.size() % 3 == 0
            ? 3
            : 1;
    // Settings are matched to channels by their order, so only if there is one for each.
    List<Detection> detections = settings.detections();
    List<XmlElement> scalings = element.attachment("ViewerScaling").all("ChannelScalingInfo");
    List<LifDimension> wavelengths = geometry.wavelengths();
    List<Channel> channels = new ArrayList<>();
    for (int c = 0; c < stored.size(); c++) {
      StoredChannel each = stored.get(c);
      Detection detection =
          detections.size() * colours == stated
              ? detections.get(each.index() / colours)
              : new Detection("", Optics.NONE);
      Channel channel =
          colours == 3
              ? Channel.RGB.get(each.tag() - 1).withOptics(detection.optics())
              : grey(Channel.unnamed(c, stored.size()), each.description(), detection);
      if (colours == 3 && stored.size() > 3) {
        channel =
            channel.withName(
                (detection.name().isEmpty() ? "Channel " + c / 3 : detection.name())
                    + " "
                    + channel.name());
      }
      channel =
          scalings.size() == stated
              ? scaled(channel, each.description(), scalings.get(each.index()))
              : channel;
      for (long index = 0; index < LifGeometry.count(wavelengths); index++) {
        channels.add(
            atWavelength(
                channel,
                wavelengths,
                index,
                stored.size() == 1 && channel.name().equals("Channel 0")));
      }
    }
    ImageInfo info = image.withChannels(channels);
    if (!wavelengths.isEmpty()) {
      return info.withMetadata(metadata -> metadata.modulos(List.of(modulo(wavelengths))));
    }
    return colours == 3 && stored.size() == 3 ? info.withKind(ImageInfo.Kind.RGB) : info;
  }

  private static Channel grey(Channel usual, XmlElement description, Detection detection) {
    String dye =
        description.all("ChannelProperty").stream()
            .filter(property -> property.child("Key").text().equals("DyeName"))
            .map(property -> LifSettings.dye(property.child("Value").text()))
            .findFirst()
            .orElse("");
    String name = dye.isEmpty() ? detection.name() : dye;
    return usual
        .withName(name.isEmpty() ? usual.name() : name)
        .withRgb(
            COLOURS.getOrDefault(
                description.attribute("LUTName").toLowerCase(Locale.ROOT), usual.rgb()))
        .withDisplay(usual.display().withInverted(LifElement.isSet(description, "IsLUTInverted")))
        .withOptics(detection.optics().with(Optics.Term.FLUOROPHORE, dye));
  }

  /** Black and white are fractions of the range of values; 0 and 1 were not chosen by anyone. */
  private static Channel scaled(Channel channel, XmlElement description, XmlElement scaling) {
    double black = number(scaling, "BlackValue");
    double white = number(scaling, "WhiteValue");
    // Min and Max may be in a unit of the analysis, and so not the stored values of an integer.
    boolean isFloat = number(description, "DataType") == 1;
    double least = isFloat ? number(description, "Min") : 0;
    double range =
        isFloat
            ? number(description, "Max") - least
            : Math.pow(2, number(description, "Resolution")) - 1;
    return black == 0 && white == 1
        ? channel
        : channel.withDisplay(
            channel.display().withRange(least + black * range, least + white * range));
  }

  private static Channel atWavelength(
      Channel channel, List<LifDimension> axes, long index, boolean isNameless) {
    if (axes.isEmpty()) {
      return channel;
    }
    Optics optics = channel.optics();
    long rest = index;
    for (LifDimension axis : axes) {
      double nanometres = nanometres(axis, rest % axis.count());
      rest /= axis.count();
      if (axis.id() == LifDimension.EMISSION) {
        // The settings hold the band of the last step alone.
        Map<Quantity, Double> others = new HashMap<>(optics.quantities());
        others.keySet().removeAll(List.of(Quantity.EMISSION_CUT_IN, Quantity.EMISSION_CUT_OUT));
        optics = new Optics(others, optics.terms()).with(Quantity.EMISSION_WAVELENGTH, nanometres);
      } else {
        optics = optics.with(Quantity.EXCITATION_WAVELENGTH, nanometres);
      }
    }
    String label = label(axes, index) + (hasValues(axes) ? " nm" : "");
    return channel.withName(isNameless ? label : channel.name() + " " + label).withOptics(optics);
  }

  private static Modulo modulo(List<LifDimension> axes) {
    List<String> labels =
        LongStream.range(0, LifGeometry.count(axes)).mapToObj(index -> label(axes, index)).toList();
    String description =
        axes.size() > 1
            ? "excitation/emission"
            : axes.getFirst().id() == LifDimension.EMISSION ? "emission" : "excitation";
    return new Modulo(Axis.C, "lambda", description, hasValues(axes) ? "nm" : "", labels);
  }

  private static boolean hasValues(List<LifDimension> axes) {
    return axes.stream().allMatch(axis -> Double.isFinite(axis.at(1)));
  }

  /** Such as 550, or 488/550 where both the excitation and the emission vary. */
  private static String label(List<LifDimension> axes, long index) {
    if (!hasValues(axes)) {
      return String.valueOf(index);
    }
    List<String> parts = new ArrayList<>();
    long rest = index;
    for (LifDimension axis : axes) {
      parts.addFirst(
          BigDecimal.valueOf(nanometres(axis, rest % axis.count()))
              .stripTrailingZeros()
              .toPlainString());
      rest /= axis.count();
    }
    return String.join("/", parts);
  }

  private static double nanometres(LifDimension axis, long index) {
    double micrometres = axis.at(index);
    return Double.isNaN(micrometres) ? micrometres : (double) Math.round(micrometres * 1e5) / 100;
  }
}
