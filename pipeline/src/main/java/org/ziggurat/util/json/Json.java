package org.ziggurat.util.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/** Reads and writes JSON. A value is a map, a list, a string, a number, a boolean or null. */
public final class Json {
  private static final int DEEPEST_NESTING = 100;

  /** No document that Ziggurat writes is larger. */
  public static final int LARGEST_DOCUMENT = 64 << 20;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes a bare NaN.
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(DEEPEST_NESTING).build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(DEEPEST_NESTING).build())
          .build();

  private Json() {}

  /** A mutable, ordered object made of alternating keys and values. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) requireNonNull(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /**
   * A value as indented UTF-8 that ends with a newline.
   *
   * @throws ZigguratException if it is nested too deeply to be read again
   */
  public static byte[] write(Object value) {
    Separators separators =
        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      out.setPrettyPrinter(
          new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n")));
      writeDocument(value, out);
      out.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * A value as one line of ASCII without spaces, which XML can always hold.
   *
   * @throws ZigguratException if it is nested too deeply to be read again
   */
  public static String writeAscii(Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      writeDocument(value, out.setHighestNonEscapedChar('~' + 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void writeDocument(Object value, JsonGenerator out) throws IOException {
    try {
      write(value, out);
    } catch (StreamConstraintsException e) {
      throw new ZigguratException(
          "The metadata would be nested more than %d deep; flatten the source's attributes."
              .formatted(DEEPEST_NESTING),
          e);
    }
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Map<?, ?> object) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  /**
   * Parses a document.
   *
   * @param file names the document in error messages
   * @throws ZigguratException if it is not JSON
   */
  public static JsonValue read(byte[] document, Object file) {
    try (JsonParser in = FACTORY.createParser(document)) {
      in.nextToken();
      Object value = read(in);
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more follows the end");
      }
      return new JsonValue(value, file.toString(), "");
    } catch (JsonProcessingException e) {
      String where = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw ZigguratException.damaged(file, "its JSON is malformed" + where, e);
    } catch (IOException e) {
      throw ZigguratException.damaged(file, "it is not JSON", e);
    }
  }

  private static @Nullable Object read(JsonParser in) throws IOException {
    JsonToken token = in.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      while (in.nextToken() != JsonToken.END_OBJECT) {
        String key = in.currentName();
        in.nextToken();
        object.put(key, read(in));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> list = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        list.add(read(in));
      }
      return list;
    }
    if (token == null) {
      throw new JsonParseException(in, "it is empty");
    }
    return switch (token) {
      case VALUE_STRING -> in.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      default -> null;
    };
  }
}
