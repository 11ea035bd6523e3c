package org.ziggurat.format.ngff.write;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.ziggurat.format.Version;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;

/** The OME-XML that lists a collection's images, for {@code OME/METADATA.ome.xml}. */
final class CollectionXml {
  private static final String NAMESPACE = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

  private CollectionXml() {}

  /** Nothing if an image has 64-bit integers, for which OME-XML has no name. */
  static Optional<byte[]> of(List<ImageInfo> images) {
    if (images.stream().anyMatch(info -> info.type().bytes() == 8 && !info.type().isFloat())) {
      return Optional.empty();
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("OME");
      xml.writeDefaultNamespace(NAMESPACE);
      xml.writeAttribute("Creator", "Ziggurat " + Version.CURRENT);
      for (int index = 0; index < images.size(); index++) {
        writeImage(xml, index, images.get(index));
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return Optional.of(bytes.toByteArray());
  }

  private static void writeImage(XMLStreamWriter xml, int index, ImageInfo info)
      throws XMLStreamException {
    xml.writeStartElement("Image");
    xml.writeAttribute("ID", "Image:" + index);
    xml.writeAttribute("Name", legal(info.name()));
    xml.writeStartElement("Pixels");
    xml.writeAttribute("ID", "Pixels:" + index);
    xml.writeAttribute("DimensionOrder", "XYZCT");
    xml.writeAttribute("BigEndian", "false");
    xml.writeAttribute(
        "Type",
        !info.type().isFloat()
            ? info.type().toString()
            : info.type().bytes() == 4 ? "float" : "double");
    for (Axis axis : Axis.ALL) {
      xml.writeAttribute("Size" + axis, Long.toString(info.shape().get(axis)));
      Spacing spacing = info.calibration().get(axis);
      if (spacing.physical()) {
        // Micrometres and seconds are the schema's default units.
        xml.writeAttribute(
            axis == Axis.T ? "TimeIncrement" : "PhysicalSize" + axis,
            Double.toString(spacing.step()));
      }
    }
    for (int c = 0; c < info.channels().size(); c++) {
      xml.writeEmptyElement("Channel");
      xml.writeAttribute("ID", "Channel:" + index + ":" + c);
      xml.writeAttribute("Name", legal(info.channels().get(c).name()));
      xml.writeAttribute("Color", Integer.toString(info.channels().get(c).rgb() << 8 | 0xFF));
      xml.writeAttribute("SamplesPerPixel", "1");
    }
    xml.writeEmptyElement("MetadataOnly");
    xml.writeEndElement();
    xml.writeEndElement();
  }

  /** XML cannot hold most control characters, even escaped. */
  private static String legal(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ");
  }
}
