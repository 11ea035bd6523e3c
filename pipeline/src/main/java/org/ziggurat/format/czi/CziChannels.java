package org.ziggurat.format.czi;

import static org.ziggurat.format.czi.CziXml.number;
import static org.ziggurat.format.czi.CziXml.text;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ChannelDisplay;
import org.ziggurat.image.Optics;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.xml.XmlElement;

/**
 * Some of a document's channels, as an image has them.
 *
 * @param channels one for each sample of each
 * @param background what lies between a mosaic's tiles: white in a colour scan in bright field
 */
record CziChannels(List<Channel> channels, long background) {
  private static final Channel ALPHA = new Channel("Alpha", 0xFFFFFF);

  /** {@code indices} are the file's. */
  static CziChannels of(CziXml xml, List<Integer> indices, CziPixelType pixels) {
    List<Channel> channels = new ArrayList<>();
    boolean isBrightField = pixels.samples > 1 && !pixels.type.isFloat();
    for (int index : indices) {
      XmlElement stated = get(xml.channels, index);
      XmlElement display = CziXml.referredTo(stated, xml.displays);
      display = display.name().isEmpty() ? get(xml.displays, index) : display;
      String name =
          stated.attribute("Name").isBlank() ? display.attribute("Name") : stated.attribute("Name");
      Channel channel =
          new StatedChannel(name, colour(stated, display))
              .or(Channel.unnamed(channels.size() / pixels.samples, indices.size()))
              .withOptics(CziOptics.ofChannel(xml, stated))
              .withDisplay(display(display, pixels.type));
      String contrast = channel.optics().get(Optics.Term.CONTRAST_METHOD);
      isBrightField &=
          contrast.isEmpty()
              ? channel.optics().get(Optics.Term.ILLUMINATION).equals("Transmitted")
              : contrast.equals("Brightfield");
      addSamples(channel, pixels.samples, indices.size() > 1, channels);
    }
    return new CziChannels(
        List.copyOf(channels), isBrightField ? white(xml, indices.getFirst(), pixels.type) : 0);
  }

  private static void addSamples(
      Channel channel, int samples, boolean isOneOfMany, List<Channel> to) {
    if (samples == 1) {
      to.add(channel);
      return;
    }
    for (int sample = 0; sample < samples; sample++) {
      Channel part = sample < 3 ? Channel.RGB.get(sample) : ALPHA;
      String name = isOneOfMany ? channel.name() + " " + part.name() : part.name();
      Channel named = channel.withName(name).withRgb(part.rgb());
      to.add(sample < 3 ? named : named.withDisplay(ChannelDisplay.USUAL.withHidden(true)));
    }
  }

  private static XmlElement get(List<XmlElement> all, int index) {
    return index < all.size() ? all.get(index) : XmlElement.ABSENT;
  }

  /** A colour is {@code #RRGGBB} or {@code #AARRGGBB}. */
  private static OptionalInt colour(XmlElement stated, XmlElement display) {
    if (text(display, "ColorMode").equals("None")) {
      return OptionalInt.of(0xFFFFFF);
    }
    for (XmlElement channel : List.of(display, stated)) {
      String colour = text(channel, "Color");
      if (colour.matches("#(\\p{XDigit}{2}){3,4}")) {
        return OptionalInt.of(Integer.parseInt(colour.substring(colour.length() - 6), 16));
      }
    }
    return OptionalInt.empty();
  }

  /** The limits are fractions of the type's range, and each is left out while it is at its end. */
  private static ChannelDisplay display(XmlElement display, VoxelType type) {
    ChannelDisplay shown =
        ChannelDisplay.USUAL.withHidden(text(display, "IsSelected").equals("false"));
    double low = number(display, "Low");
    double high = number(display, "High");
    if (!type.isUnsigned() || (Double.isNaN(low) && Double.isNaN(high))) {
      return shown;
    }
    double full = (1 << (8 * type.bytes())) - 1;
    return shown.withRange(
        Double.isNaN(low) ? 0 : Math.rint(low * full) + 0.0,
        Double.isNaN(high) ? full : Math.rint(high * full));
  }

  /** The brightest value that the camera gives. */
  private static long white(CziXml xml, int channel, VoxelType type) {
    double bits = number(get(xml.channels, channel), "ComponentBitCount");
    bits = Double.isNaN(bits) ? number(xml.image, "ComponentBitCount") : bits;
    return (1L << (bits >= 8 && bits <= 8 * type.bytes() ? (int) bits : 8 * type.bytes())) - 1;
  }
}
