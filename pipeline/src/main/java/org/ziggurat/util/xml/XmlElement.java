package org.ziggurat.util.xml;

import java.util.List;
import java.util.Map;

/**
 * An element that {@link XmlReader} has read whole. A missing child is an empty element.
 *
 * @param exactText empty if the element has children
 */
public record XmlElement(
    String name, Map<String, String> attributes, String exactText, List<XmlElement> children) {
  public static final XmlElement ABSENT = new XmlElement("", Map.of(), "", List.of());

  /** The text without the white space around it. */
  public String text() {
    return exactText.strip();
  }

  public XmlElement child(String childName) {
    for (XmlElement child : children) {
      if (child.name.equals(childName)) {
        return child;
      }
    }
    return ABSENT;
  }

  public List<XmlElement> all(String childName) {
    return children.stream().filter(child -> child.name.equals(childName)).toList();
  }

  public String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }
}
