package org.ziggurat.util.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Builds an indented XML document, escaping all text. */
public final class XmlWriter {
  private final StringBuilder text =
      new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  private static final int PIECE_CHARACTERS = 1 << 16;

  /** What came before {@link #text}, in pieces, so that a long document is never copied to grow. */
  private final List<byte[]> pieces = new ArrayList<>();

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
    start(name, attributes).append('>');
    escape(content, false).append("</").append(name).append(">\n");
    return this;
  }

  /** The document as UTF-8, with all open elements ended. More can still be added to those. */
  public byte[] finish() {
    int length = text.length();
    int depth = open.size();
    for (String name : open) {
      text.repeat("  ", --depth).append("</").append(name).append(">\n");
    }
    byte[] last = text.toString().getBytes(UTF_8);
    text.setLength(length);
    int bytes = last.length;
    for (byte[] piece : pieces) {
      bytes = Math.addExact(bytes, piece.length);
    }
    ByteBuffer document = ByteBuffer.allocate(bytes);
    pieces.forEach(document::put);
    return document.put(last).array();
  }

  private StringBuilder start(String name, Object... attributes) {
    if (text.length() > PIECE_CHARACTERS) {
      pieces.add(text.toString().getBytes(UTF_8));
      text.setLength(0);
    }
    text.repeat("  ", open.size()).append('<').append(name);
    for (int i = 0; i < attributes.length; i += 2) {
      text.append(' ').append(attributes[i]).append("=\"");
      escape(attributes[i + 1], true).append('"');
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

  /**
   * Appends a value. Bio-Formats garbles every numbered reference, and then fails on a unit such as
   * µm, so only the white space that a parser would change is written as one.
   */
  private StringBuilder escape(Object value, boolean isQuoted) {
    if (value instanceof Double number) {
      return text.append(number.doubleValue());
    }
    if (value instanceof Long number) {
      return text.append(number.longValue());
    }
    String plain = value.toString();
    for (int at = 0; at < plain.length(); at = plain.offsetByCodePoints(at, 1)) {
      int code = plain.codePointAt(at);
      switch (code) {
        case '&' -> text.append("&amp;");
        case '<' -> text.append("&lt;");
        case '>' -> text.append("&gt;");
        case '"' -> text.append(isQuoted ? "&quot;" : "\"");
        default -> {
          if (!isLegal(code)) {
            text.append(' ');
          } else if (code == '\r' || (isQuoted && code < ' ')) {
            text.append("&#").append(code).append(';');
          } else {
            text.appendCodePoint(code);
          }
        }
      }
    }
    return text;
  }
}
