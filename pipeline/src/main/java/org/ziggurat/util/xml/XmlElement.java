package org.ziggurat.util.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.ziggurat.error.ZigguratException;

/** An element of a small XML document. Stepping to a missing child gives an empty element. */
public record XmlElement(
    String name, Map<String, String> attributes, String exactText, List<XmlElement> children) {
  private static final XmlElement ABSENT = new XmlElement("", Map.of(), "", List.of());
  private static final long LARGEST_FILE = 512 << 20;
  private static final int MOST_ELEMENTS = 500_000;
  private static final int MOST_CHARACTERS = 16 << 20;
  private static final int DEEPEST = 32;

  /**
   * Parses a file, refusing a DTD.
   *
   * @param wanted says from an element's name and attributes whether to keep it
   */
  public static XmlElement parse(Path file, BiPredicate<String, Map<String, String>> wanted)
      throws IOException {
    if (Files.size(file) > LARGEST_FILE) {
      throw ZigguratException.unsupported(file, "more than 512 MiB of XML");
    }
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try (InputStream bytes = Files.newInputStream(file)) {
      // Through a reader, since the parser prints to standard error when it meets a bad byte.
      BufferedReader text = new BufferedReader(new InputStreamReader(bytes, UTF_8));
      text.mark(1);
      if (text.read() != '\uFEFF') {
        text.reset();
      }
      XMLStreamReader in = factory.createXMLStreamReader(text);
      while (in.next() != XMLStreamConstants.START_ELEMENT) {
        if (in.getEventType() == XMLStreamConstants.DTD) {
          throw ZigguratException.unsupported(file, "an XML DTD");
        }
      }
      return new Parser(file, in, wanted).element(0, true).orElseThrow();
    } catch (XMLStreamException e) {
      String line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber();
      throw ZigguratException.damaged(file, "its XML is malformed" + line, e);
    }
  }

  /** The text without the white space around it. */
  public String text() {
    return exactText.strip();
  }

  public XmlElement child(String childName) {
    return all(childName).stream().findFirst().orElse(ABSENT);
  }

  public List<XmlElement> all(String childName) {
    return children.stream().filter(child -> child.name.equals(childName)).toList();
  }

  public String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  private static final class Parser {
    private final Path file;
    private final XMLStreamReader in;
    private final BiPredicate<String, Map<String, String>> wanted;
    private int elements;
    private int characters;

    Parser(Path file, XMLStreamReader in, BiPredicate<String, Map<String, String>> wanted) {
      this.file = file;
      this.in = in;
      this.wanted = wanted;
    }

    Optional<XmlElement> element(int depth, boolean parentKept) throws XMLStreamException {
      String name = in.getLocalName();
      Map<String, String> attributes = new HashMap<>();
      for (int i = 0; i < in.getAttributeCount(); i++) {
        attributes.put(in.getAttributeLocalName(i), in.getAttributeValue(i));
      }
      boolean kept = depth == 0 || (parentKept && wanted.test(name, attributes));
      elements += kept ? 1 : 0;
      StringBuilder text = new StringBuilder();
      List<XmlElement> children = new ArrayList<>();
      while (in.next() != XMLStreamConstants.END_ELEMENT) {
        if (depth > DEEPEST || elements > MOST_ELEMENTS || characters > MOST_CHARACTERS) {
          throw ZigguratException.unsupported(file, "more XML than any dataset needs");
        }
        if (in.isStartElement()) {
          element(depth + 1, kept).ifPresent(children::add);
        } else if (kept && in.isCharacters() && children.isEmpty()) {
          text.append(in.getText());
          characters += in.getTextLength();
        }
      }
      return kept
          ? Optional.of(
              new XmlElement(name, Map.copyOf(attributes), text.toString(), List.copyOf(children)))
          : Optional.empty();
    }
  }
}
