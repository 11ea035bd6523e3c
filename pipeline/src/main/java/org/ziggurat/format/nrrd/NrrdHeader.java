package org.ziggurat.format.nrrd;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.volume.StoredBytesStream;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.FileNames;

/** The lines of a header: {@code field: value}, {@code key:=value} and comments. */
final class NrrdHeader {
  private static final int LONGEST = 16 << 20;
  private static final int MOST_DIMENSIONS = 16;

  /** A word, a text in quotes, or a vector in brackets. */
  private static final Pattern PART = Pattern.compile("\"([^\"]*+)\"|\\([^()]*+\\)|[^\\s]++");

  final StoragePath file;

  /** By their names in lower case and without spaces, as both spellings are allowed. */
  private final Map<String, String> fields = new LinkedHashMap<>();

  private final Map<String, String> keys = new LinkedHashMap<>();
  private final List<String> listedFiles = new ArrayList<>();
  private long length;

  NrrdHeader(StoragePath file) throws IOException {
    this.file = file;
    boolean isDetached = FileNames.ending(file.fileName()).equals("nhdr");
    try (StoredBytes stored = file.open()) {
      InputStream in = new BufferedInputStream(new StoredBytesStream(stored, 0));
      String signature = nextLine(in);
      while (signature != null && !signature.contains("NRRD")) {
        signature = nextLine(in);
      }
      for (String line = nextLine(in); line != null; line = nextLine(in)) {
        if (!line.isEmpty()) {
          add(line);
        } else if (!isDetached && !has("datafile")) {
          break;
        }
      }
    }
  }

  private @Nullable String nextLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        return line.size() == 0 ? null : line.toString(StandardCharsets.UTF_8).strip();
      }
      line.write(next);
      count();
    }
    count();
    return line.toString(StandardCharsets.UTF_8).strip();
  }

  private void count() {
    if (++length > LONGEST) {
      throw ZigguratException.unsupported(file, "a header of more than 16 MiB");
    }
  }

  private void add(String line) {
    int key = line.indexOf(":=");
    int field = line.indexOf(": ");
    if (get("datafile").matches("LIST(\\s.*)?")) {
      listedFiles.add(line);
    } else if (line.startsWith("#")) {
      return;
    } else if (key >= 0 && (field < 0 || key < field)) {
      keys.put(line.substring(0, key), line.substring(key + 2).strip());
    } else if (line.contains(":")) {
      String[] parts = line.split(":", 2);
      String name = parts[0].replaceAll("\\s", "").toLowerCase(Locale.ROOT);
      if (fields.put(name, parts[1].strip()) != null) {
        throw ZigguratException.damaged(file, "its header states a field twice");
      }
    } else {
      throw ZigguratException.damaged(file, "its header has a line that is no field");
    }
  }

  /** Where attached voxels start. */
  long length() {
    return length;
  }

  /** The lines after {@code data file: LIST}. */
  List<String> listedFiles() {
    return listedFiles;
  }

  boolean has(String field) {
    return fields.containsKey(field);
  }

  /** Empty if it is absent. */
  String get(String field) {
    return fields.getOrDefault(field, "");
  }

  /** A field's value in lower case, which must be there. */
  String require(String field) {
    if (get(field).isEmpty()) {
      throw ZigguratException.damaged(file, "its header has no \"" + field + "\"");
    }
    return get(field).toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
  }

  long whole(String text, String field) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw ZigguratException.damaged(file, "its \"" + field + "\" is no whole number", e);
    }
  }

  int dimension() {
    long dimension = whole(require("dimension"), "dimension");
    if (dimension < 1 || dimension > MOST_DIMENSIONS) {
      throw ZigguratException.damaged(file, "it states " + dimension + " dimensions");
    }
    return (int) dimension;
  }

  /** The first parts of a field, without their quotes. */
  List<String> parts(String field) {
    return PART.matcher(get(field).substring(0, Math.min(get(field).length(), 8192)))
        .results()
        .map(part -> part.group(part.group(1) == null ? 0 : 1))
        .toList();
  }

  /** One axis's part of a field that has one for each; empty if the field is absent. */
  String ofAxis(String field, int axis) {
    List<String> parts = parts(field);
    if (!parts.isEmpty() && parts.size() != dimension()) {
      throw ZigguratException.damaged(
          file, "its \"" + field + "\" is not for " + dimension() + " axes");
    }
    return parts.isEmpty() ? "" : parts.get(axis);
  }

  /** Whether 3D Slicer wrote this as a segmentation. */
  boolean isSegmentation() {
    return keys.containsKey("Segment0_ID");
  }

  /** Every field and key. They are free text, and may name a patient. */
  Map<String, String> texts() {
    Map<String, String> all = new LinkedHashMap<>(fields);
    all.putAll(keys);
    all.replaceAll((_, text) -> MetadataText.textOrBase64(text.getBytes(StandardCharsets.UTF_8)));
    all.keySet().removeIf(name -> name.isEmpty() || name.chars().anyMatch(Character::isISOControl));
    return all;
  }
}
