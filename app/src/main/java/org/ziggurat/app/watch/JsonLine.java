package org.ziggurat.app.watch;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A JSON object on one line, whose members are plain values or lists of them. */
record JsonLine(Map<String, List<String>> members) {
  /** ASCII means the same in whatever character set a console or a service's log has. */
  private static final JsonFactory JSON =
      new JsonFactoryBuilder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  /** Writes the members of an object. */
  interface Members {
    void write(JsonGenerator json) throws IOException;
  }

  static String of(Members members) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      members.write(json);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Reads a line, or throws an {@link IllegalArgumentException}. */
  static JsonLine parse(String line) {
    Map<String, List<String>> members = new HashMap<>();
    try (JsonParser json = JSON.createParser(line)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token.isScalarValue()) {
          String name =
              json.getParsingContext().inArray()
                  ? json.getParsingContext().getParent().getCurrentName()
                  : json.currentName();
          members.computeIfAbsent(name, _ -> new ArrayList<>()).add(json.getText());
        }
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(e);
    }
    return new JsonLine(members);
  }

  Optional<List<String>> texts(String name) {
    return Optional.ofNullable(members.get(name)).map(List::copyOf);
  }

  String text(String name) {
    return texts(name).orElseThrow(() -> new IllegalArgumentException("No " + name)).getFirst();
  }
}
