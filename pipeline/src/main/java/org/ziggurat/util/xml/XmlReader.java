package org.ziggurat.util.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.function.Predicate;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.ziggurat.error.ZigguratException;

/**
 * Streams through the elements of an XML document, starting on its root. Namespaces are ignored. A
 * malformed document, or one with a DTD, causes a {@link ZigguratException} that names the file.
 */
public final class XmlReader {
  private static final int LONGEST_TEXT = 64 << 20;
  private static final int MOST_TREE_ELEMENTS = 500_000;
  private static final int MOST_TREE_CHARACTERS = 16 << 20;

  private final XMLStreamReader parser;
  private final Object file;
  private final StringBuilder text = new StringBuilder();
  private int depth;
  private int treeElements;
  private int treeCharacters;

  private XmlReader(Reader document, Object file) {
    this.file = file;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // Without a DTD, these limits count only escapes such as &quot;, of which metadata has many.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.maxElementDepth", "200");
    // Leica puts all of a microscope's settings in one element, which nears the JDK's limit of 200.
    factory.setProperty("jdk.xml.elementAttributeLimit", "2000");
    try {
      parser = factory.createXMLStreamReader(document);
    } catch (XMLStreamException | MissingResourceException e) {
      throw malformed(file, e);
    }
    nextChildOf(0);
  }

  /**
   * Reads a text from its first tag on. Control characters, which XML forbids but vendors' metadata
   * contains, become spaces.
   *
   * @param file names the document in errors
   */
  public static XmlReader of(String document, Object file) {
    String cleaned = document.substring(Math.max(0, document.indexOf('<')));
    for (char control = 1; control < ' '; control++) {
      if (control != '\t' && control != '\n' && control != '\r') {
        cleaned = cleaned.replace(control, ' ');
      }
    }
    return new XmlReader(new StringReader(cleaned), file);
  }

  /** Reads UTF-8, with or without a byte-order mark. The caller closes the stream. */
  public static XmlReader of(InputStream document, Object file) throws IOException {
    // Decoded here, because the parser prints to standard error when it meets an invalid byte.
    BufferedReader characters = new BufferedReader(new InputStreamReader(document, UTF_8));
    characters.mark(1);
    if (characters.read() != '\uFEFF') {
      characters.reset();
    }
    return new XmlReader(characters, file);
  }

  /** How many elements are open: 1 on the root. */
  public int depth() {
    return depth;
  }

  /** Moves to the next child of the open element at a depth; false once that element has ended. */
  public boolean nextChildOf(int parent) {
    return advance(parent, parent + 1);
  }

  /** Moves to the next element at any depth; false once the root has ended. */
  public boolean next() {
    return advance(1, Integer.MAX_VALUE);
  }

  /** The current element's name, without its prefix. */
  public String name() {
    return withoutPrefix(parser.getLocalName());
  }

  /** An attribute of the current element, without white space at its ends; empty if absent. */
  public String attribute(String name) {
    String value = parser.getAttributeValue(null, name);
    return value == null ? "" : value.strip();
  }

  /** The current element's attributes in order, without namespace declarations. */
  public Map<String, String> attributes() {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < parser.getAttributeCount(); i++) {
      String name = parser.getAttributeLocalName(i);
      if (!name.equals("xmlns") && !"xmlns".equals(parser.getAttributePrefix(i))) {
        attributes.put(withoutPrefix(name), parser.getAttributeValue(i));
      }
    }
    return attributes;
  }

  /** The text of an element without children, once {@link #nextChildOf} has reached its end. */
  public String text() {
    return text.toString();
  }

  /** Reads the current element to its end, with everything in it. */
  public XmlElement element() {
    return element(_ -> true);
  }

  /**
   * Reads the current element to its end.
   *
   * @param wanted is asked on each descendant whether to keep it and what lies in it
   */
  public XmlElement element(Predicate<XmlReader> wanted) {
    treeElements = 0;
    treeCharacters = 0;
    return tree(wanted);
  }

  private XmlElement tree(Predicate<XmlReader> wanted) {
    String name = name();
    Map<String, String> attributes = Map.copyOf(attributes());
    List<XmlElement> children = new ArrayList<>();
    boolean leaf = true;
    for (int parent = depth; nextChildOf(parent); leaf = false) {
      if (wanted.test(this)) {
        children.add(tree(wanted));
      }
    }
    String content = leaf ? text() : "";
    treeCharacters += content.length();
    if (++treeElements > MOST_TREE_ELEMENTS || treeCharacters > MOST_TREE_CHARACTERS) {
      throw tooLarge();
    }
    return new XmlElement(name, attributes, content, List.copyOf(children));
  }

  /** Moves to the next element inside {@code parent} that is no deeper than {@code deepest}. */
  private boolean advance(int parent, int deepest) {
    text.setLength(0);
    while (depth >= parent) {
      int event = nextEvent();
      if (event == XMLStreamConstants.DTD) {
        throw ZigguratException.unsupported(file, "an XML DTD");
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        depth--;
      } else if (event == XMLStreamConstants.START_ELEMENT && ++depth <= deepest) {
        return true;
      } else if (event == XMLStreamConstants.CHARACTERS && depth == parent) {
        text.append(parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
        if (text.length() > LONGEST_TEXT) {
          throw tooLarge();
        }
      }
    }
    return false;
  }

  private int nextEvent() {
    try {
      return parser.next();
    } catch (XMLStreamException | MissingResourceException e) {
      // The JDK lacks the message for some parse errors, and throws while looking it up.
      throw malformed(file, e);
    }
  }

  private static ZigguratException malformed(Object file, Exception cause) {
    String line =
        cause instanceof XMLStreamException error && error.getLocation() != null
            ? " at line " + error.getLocation().getLineNumber()
            : "";
    return ZigguratException.damaged(file, "its XML is malformed" + line, cause);
  }

  private ZigguratException tooLarge() {
    return ZigguratException.unsupported(file, "more XML than any dataset needs");
  }

  private static String withoutPrefix(String name) {
    return name.substring(name.indexOf(':') + 1);
  }
}
