package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.List;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.VoxelType;
import org.ziggurat.util.BuildVersion;
import org.ziggurat.util.xml.XmlWriter;

/** Writes the parts of OME-XML that are the same wherever the pixels are kept. */
public final class OmeElements {
  private static final String NAMESPACE = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

  private OmeElements() {}

  /** Whether OME-XML has a name for a type. It has none for 64-bit integers. */
  public static boolean canName(VoxelType type) {
    return type.isFloat() || type.bytes() < 8;
  }

  /** A document with its root element open. */
  public static XmlWriter document() {
    return new XmlWriter()
        .open(
            "OME",
            "xmlns",
            NAMESPACE,
            "xmlns:xsi",
            "http://www.w3.org/2001/XMLSchema-instance",
            "xsi:schemaLocation",
            NAMESPACE + " " + NAMESPACE + "/ome.xsd",
            "Creator",
            "Ziggurat " + BuildVersion.CURRENT);
  }

  /**
   * Opens an {@code Image} and its {@code Pixels}, and lists the channels.
   *
   * @param interleaved whether the channels are the samples of one pixel
   */
  public static void openImage(XmlWriter xml, int index, ImageInfo info, boolean interleaved) {
    VoxelType type = info.type();
    List<Object> pixels =
        new ArrayList<>(
            List.of(
                "ID",
                "Pixels:" + index,
                "DimensionOrder",
                "XYZCT",
                "BigEndian",
                false,
                "Interleaved",
                interleaved));
    pixels.addAll(List.of("Type", !type.isFloat() ? type : type.bytes() == 4 ? "float" : "double"));
    for (Axis axis : Axis.ALL) {
      pixels.addAll(List.of("Size" + axis, info.shape().get(axis)));
      Spacing spacing = info.calibration().get(axis);
      if (spacing.physical()) {
        String name = axis == Axis.T ? "TimeIncrement" : "PhysicalSize" + axis;
        pixels.addAll(List.of(name, spacing.step(), name + "Unit", axis == Axis.T ? "s" : "µm"));
      }
    }
    xml.open("Image", "ID", "Image:" + index, "Name", info.name()).open("Pixels", pixels.toArray());
    if (interleaved) {
      xml.empty("Channel", "ID", "Channel:" + index + ":0", "SamplesPerPixel", info.shape().c());
      return;
    }
    for (int c = 0; c < info.channels().size(); c++) {
      Channel channel = info.channels().get(c);
      xml.empty(
          "Channel",
          "ID",
          "Channel:" + index + ":" + c,
          "Name",
          channel.name(),
          "Color",
          channel.rgb() << 8 | 0xFF,
          "SamplesPerPixel",
          1);
    }
  }
}
