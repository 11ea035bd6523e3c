package org.ziggurat.util.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;

/** Builds an indented XML document, escaping all text. */
public final class XmlWriter {
  private final StringBuilder text =
      new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  private final Deque<String> open = new ArrayDeque<>();

  /** Adds a comment, which is not escaped and so must not contain user input. */
  public XmlWriter comment(String words) {
    text.append("<!--").append(words).append("-->\n");
    return this;
  }

  /** Starts an element. Attributes come as a name and a value in turn. */
  public XmlWriter open(String name, Object... attributes) {
    start(name, attributes).append(">\n");
    open.push(name);
    return this;
  }

  /** Ends the innermost open element. */
  public XmlWriter close() {
    String name = open.pop();
    text.repeat("  ", open.size()).append("</").append(name).append(">\n");
    return this;
  }

  /** Adds an element without content. */
  public XmlWriter empty(String name, Object... attributes) {
    start(name, attributes).append("/>\n");
    return this;
  }

  /** Adds an element that holds text. */
  public XmlWriter leaf(String name, Object content, Object... attributes) {
    start(name, attributes)
        .append('>')
        .append(escape(content))
        .append("</")
        .append(name)
        .append(">\n");
    return this;
  }

  /** Ends all open elements, and gives the document as UTF-8. */
  public byte[] finish() {
    while (!open.isEmpty()) {
      close();
    }
    return text.toString().getBytes(UTF_8);
  }

  private StringBuilder start(String name, Object... attributes) {
    text.repeat("  ", open.size()).append('<').append(name);
    for (int i = 0; i < attributes.length; i += 2) {
      String value = escape(attributes[i + 1]).replace("\"", "&quot;");
      text.append(' ').append(attributes[i]).append("=\"").append(value).append('"');
    }
    return text;
  }

  /** Whether XML can hold a text. It cannot hold most control characters, even escaped. */
  public static boolean canHold(String text) {
    return text.codePoints().allMatch(XmlWriter::isLegal);
  }

  private static boolean isLegal(int code) {
    return code < ' '
        ? code == '\t' || code == '\n' || code == '\r'
        : Character.getType(code) != Character.SURROGATE && code != 0xFFFE && code != 0xFFFF;
  }

  /** Escapes non-ASCII, as TIFF requires, and white space that a parser would change. */
  private static String escape(Object value) {
    StringBuilder escaped = new StringBuilder();
    for (int code : value.toString().codePoints().toArray()) {
      boolean isPlain = code >= ' ' && code < 0x7F;
      switch (code) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        default ->
            escaped.append(
                isPlain ? Character.toString(code) : isLegal(code) ? "&#" + code + ";" : " ");
      }
    }
    return escaped.toString();
  }
}
