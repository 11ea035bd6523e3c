package org.ziggurat.format.nd2;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/**
 * A node in ND2's tree of metadata, which Nikon calls CLX. A missing child is an empty node.
 *
 * @param value a {@link Number}, a {@link String} or bytes; an empty string if it has children
 */
record Clx(String name, Object value, List<Clx> children) {
  static final Clx ABSENT = new Clx("", "", List.of());

  /** The tree in the XML that older files have in place of {@link BinaryClx}. */
  static Clx ofXml(String xml, Object file) {
    return of(XmlReader.of(xml, file).element());
  }

  private static Clx of(XmlElement element) {
    String text = element.attribute("value");
    Object value =
        switch (element.attribute("runtype")) {
          case "bool" -> text.equals("true") || text.equals("1") ? 1 : 0;
          case "CLxByteArray" -> decodeBase64(text);
          default -> text;
        };
    // The oldest files keep each line of their description in an attribute.
    return new Clx(
        element.name(),
        element.attributes().containsKey("Text") ? element.attribute("Text") : value,
        element.children().stream().map(Clx::of).toList());
  }

  private static byte[] decodeBase64(String text) {
    try {
      return Base64.getMimeDecoder().decode(text);
    } catch (IllegalArgumentException _) {
      return new byte[0];
    }
  }

  /** A child, without the nameless wrapper that XML may put around its members. */
  Clx get(String key) {
    for (Clx child : children) {
      if (child.name.equals(key)) {
        return child;
      }
    }
    return children.size() == 1 && children.getFirst().isWrapper()
        ? children.getFirst().get(key)
        : ABSENT;
  }

  private boolean isWrapper() {
    return name.equals("no_name") || name.equals("variant") || name.startsWith("SLx");
  }

  boolean isEmpty() {
    return children.isEmpty() && value.equals("");
  }

  /** NaN if it is not stated. */
  double number(String key) {
    return get(key).number();
  }

  double number() {
    return switch (value) {
      case Number number -> number.doubleValue();
      case String text ->
          text.equals("true") ? 1 : text.equals("false") ? 0 : MetadataText.number(text);
      default -> Double.NaN;
    };
  }

  /** 0 if it is not stated. */
  long whole(String key) {
    return (long) number(key);
  }

  String text(String key) {
    return get(key).value instanceof String text ? text.strip() : "";
  }

  /** The numbers of the items that this mask allows, among so many. An empty mask allows all. */
  int[] allowed(int count) {
    if (value instanceof byte[] flags && flags.length > 0) {
      return IntStream.range(0, Math.min(count, flags.length)).filter(i -> flags[i] != 0).toArray();
    }
    return IntStream.range(0, children.isEmpty() ? count : Math.min(count, children.size()))
        .filter(i -> children.isEmpty() || children.get(i).number() != 0)
        .toArray();
  }

  /** Adds each number and text below this node, under its path. */
  void listIn(Map<String, String> values, String path) {
    if (!(value instanceof byte[]) && !value.equals("")) {
      values.put(path, value.toString());
    }
    for (int i = 0; i < children.size(); i++) {
      Clx child = children.get(i);
      boolean isNamed = !child.name.isEmpty() && !child.name.equals("no_name");
      child.listIn(values, path + "/" + (isNamed ? child.name : i));
    }
  }
}
