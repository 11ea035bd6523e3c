package org.ziggurat.util.xml;

import java.io.StringReader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Walks down an XML document's elements, ignoring namespaces and refusing DTDs. */
public final class XmlCursor {
  private final XMLStreamReader reader;
  private int depth;

  public XmlCursor(String xml) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // With no DTD, these would count only &quot; and its like, of which metadata has many.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.maxElementDepth", "200");
    reader = factory.createXMLStreamReader(new StringReader(xml));
  }

  /** How many elements are open: 1 on the root. */
  public int depth() {
    return depth;
  }

  /** Moves to the next child of the element at a depth; false once that element has ended. */
  public boolean nextChildOf(int parent) throws XMLStreamException {
    while (depth >= parent) {
      int event = reader.next();
      if (event == XMLStreamConstants.DTD) {
        throw new XMLStreamException("It has a DTD", reader.getLocation());
      }
      if (event == XMLStreamConstants.END_ELEMENT) {
        depth--;
      } else if (event == XMLStreamConstants.START_ELEMENT && ++depth == parent + 1) {
        return true;
      }
    }
    return false;
  }

  public String name() {
    String name = reader.getLocalName();
    return name.substring(name.indexOf(':') + 1);
  }

  /** The text of this element, which it then leaves. */
  public String content() throws XMLStreamException {
    depth--;
    return reader.getElementText().strip();
  }

  /** An attribute's value; empty if it is absent. */
  public String text(String attribute) {
    String value = reader.getAttributeValue(null, attribute);
    return value == null ? "" : value.strip();
  }

  /** An attribute that only describes the image, so is NaN if it is absent or malformed. */
  public double real(String attribute) {
    String value = text(attribute);
    try {
      return value.isEmpty() ? Double.NaN : Double.parseDouble(value.replace(',', '.'));
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  /** An attribute that places pixels, so must be sound if it is there. */
  public long count(String attribute, long otherwise) throws XMLStreamException {
    if (text(attribute).isEmpty()) {
      return otherwise;
    }
    double value = real(attribute);
    if (!(value >= 0 && value == Math.rint(value))) {
      throw error(attribute + " is not a count");
    }
    return (long) value;
  }

  public XMLStreamException error(String what) {
    return new XMLStreamException(what, reader.getLocation());
  }
}
