package org.ziggurat.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.util.Digest;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.xml.XmlReader;

/**
 * One document of metadata, in JSON or XML, reduced to a checksum for each member. A member is a
 * path of names, such as {@code multiscales.axes.unit}, and covers every item of the lists on the
 * way. Indentation, the order of keys and the spelling of numbers do not count, since any program
 * that adds to a document writes all of it again.
 */
final class MetadataMembers {
  /** Other programs respell codec settings, and the voxels' checksums would show a wrong one. */
  private static final Pattern UNCHECKED =
      Pattern.compile("codecs|compress(or|ion)|filters|.*\\.ImageLoader\\.(n5|hdf5)");

  /** Programs add their own labels and tables to these lists, and some sort them. */
  private static final Pattern OPEN_LIST = Pattern.compile("(.*\\.)?(labels|tables)");

  /** Display settings, which users may change. */
  private static final Pattern DISPLAY =
      Pattern.compile("(.*\\.)?(window\\.\\w+|rdefs\\.\\w+|active|[cC]olor|rgb)");

  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d*)?([eE][-+]?\\d+)?");

  /** An odd number whose multiples spread over all 64 bits. */
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** Each member's checksum, which is the sum of its values'. */
  final Map<String, Integer> checksums = new LinkedHashMap<>();

  /** The most items in each list of objects, where that is more than one. */
  final Map<String, Integer> lengths = new LinkedHashMap<>();

  /** The members and the items that {@link #written} lacks, which no checksum here covers. */
  final Set<String> additions = new LinkedHashSet<>();

  private final @Nullable MetadataChecksums written;

  /** Receives a value. Its position holds its index in each list on the way. */
  private interface Values {
    void add(String member, String position, String value);
  }

  /**
   * Reduces a document.
   *
   * @param document JSON or XML as bytes, or a tree of maps and lists
   * @param written the checksums in the receipt; null while the document is being written
   * @throws ZigguratException if it is malformed
   */
  MetadataMembers(Object document, Object file, @Nullable MetadataChecksums written) {
    this.written = written;
    if (!(document instanceof byte[] bytes)) {
      addJson(document, "", "");
    } else if (new String(bytes, 0, Math.min(bytes.length, 16), UTF_8)
        .matches("(?s)[\\uFEFF\\s]*<.*")) {
      addXml(bytes, file);
    } else {
      addJson(Json.read(bytes, file).raw(), "", "");
    }
  }

  static boolean isDisplaySetting(String member) {
    return DISPLAY.matcher(member).matches();
  }

  /** The checksum of all but the display settings. */
  int checksum() {
    int sum = 0;
    for (Map.Entry<String, Integer> member : checksums.entrySet()) {
      sum += isDisplaySetting(member.getKey()) ? 0 : member.getValue();
    }
    return sum;
  }

  private void addJson(@Nullable Object node, String member, String position) {
    if (node instanceof Map<?, ?> object) {
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        String inner = child(member, entry.getKey());
        if (UNCHECKED.matcher(inner).matches()) {
          add(inner, "", "");
        } else if (!inner.equals(Receipt.KEY) && !inner.equals("attributes." + Receipt.KEY)) {
          addJson(entry.getValue(), inner, position);
        }
      }
    } else if (node instanceof List<?> names && OPEN_LIST.matcher(member).matches()) {
      names.forEach(name -> add(child(member, String.valueOf(name)), position, ""));
    } else if (node instanceof List<?> items && isLongColumn(items)) {
      long sum = 0;
      for (Object item : items) {
        sum = (sum + (item instanceof Number number ? rounded(number) : 1)) * MIXER;
        sum ^= sum >>> 32;
      }
      add(member, position, items.size() + " " + sum);
    } else if (node instanceof List<?> items) {
      for (int index = 0; index < items.size(); index++) {
        if (!(items.get(index) instanceof Map) || admitItem(member, index)) {
          addJson(items.get(index), member, position + index + ",");
        }
      }
    } else if (node != null) {
      add(member, position, isJsonNumber(node) ? spelling((Number) node) : node.toString());
    }
  }

  /** NaN and the infinities are written as text, since JSON has no such numbers. */
  private static boolean isJsonNumber(Object node) {
    return node instanceof Number number && Double.isFinite(number.doubleValue());
  }

  /** Such as the times of 100,000 planes, which are summed in one loop and not one by one. */
  private static boolean isLongColumn(List<?> items) {
    return items.size() > 1000
        && items.stream().allMatch(item -> item == null || isJsonNumber(item));
  }

  private void addXml(byte[] bytes, Object file) {
    try {
      PlaneLines planes = PlaneLines.cutFrom(bytes);
      planes.checksum().ifPresent(sum -> add("OME.Image.Pixels.Plane", "", Long.toString(sum)));
      XmlReader xml = XmlReader.of(new ByteArrayInputStream(planes.rest()), file);
      addElement(xml, xml.name(), "", this::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void addElement(XmlReader xml, String member, String position, Values values) {
    xml.attributes()
        .forEach((name, value) -> values.add(child(member, name), position, spelling(value)));
    Map<String, Integer> seen = new HashMap<>();
    for (int depth = xml.depth(); xml.nextChildOf(depth); ) {
      if (xml.attribute("Namespace").equals(Receipt.XML_NAMESPACE)) {
        continue;
      }
      String inner = child(member, xml.name());
      int index = seen.merge(inner, 1, Integer::sum) - 1;
      if (xml.name().equals("ViewTransform")) {
        addViewTransform(xml, inner, position, values);
      } else {
        boolean counts = !UNCHECKED.matcher(inner).matches() && admitItem(inner, index);
        addElement(xml, inner, position + index + ",", counts ? values : (_, _, _) -> {});
      }
    }
    if (seen.isEmpty() && !xml.text().isBlank()) {
      values.add(member, position, spelling(xml.text()));
    }
  }

  /** BigStitcher puts its registrations in front of the calibration, so only names tell which. */
  private void addViewTransform(XmlReader xml, String member, String position, Values values) {
    Map<String, String> found = new HashMap<>();
    addElement(xml, member, position, (inner, _, value) -> found.put(inner, value));
    if (found.getOrDefault(child(member, "Name"), "").matches("calibration|placement")) {
      found.forEach((inner, value) -> values.add(inner, position, value));
    } else {
      additions.add(member);
    }
  }

  private boolean admitItem(String member, int index) {
    if (written != null && index >= written.length(member)) {
      additions.add(member);
      return false;
    }
    if (index > 0) {
      lengths.merge(member, index + 1, Math::max);
    }
    return true;
  }

  private void add(String member, String position, String value) {
    if (written != null && !written.has(member)) {
      additions.add(member);
      return;
    }
    // A CRC is linear, so values that changed places could leave a plain sum of CRCs as it was.
    long mixed = new Digest().add(member).add(position).add(value).value() * MIXER;
    checksums.merge(member, (int) (mixed >>> 32), Integer::sum);
  }

  private static String child(String member, Object name) {
    return member.isEmpty() ? name.toString() : member + "." + name;
  }

  /** The same for 1 and 1.0, and for the last digits in which programs round differently. */
  private static long rounded(Number number) {
    // A float is written with its own few digits, which are read back as another double.
    double value =
        number instanceof Float ? Double.parseDouble(number.toString()) : number.doubleValue();
    return (Double.doubleToLongBits(value + 0.0) + 0x80) >> 8;
  }

  private static String spelling(Number number) {
    return Long.toString(rounded(number));
  }

  private static String spelling(String text) {
    StringJoiner words = new StringJoiner(" ");
    for (String word : text.strip().split(" ", -1)) {
      words.add(NUMBER.matcher(word).matches() ? spelling(Double.valueOf(word)) : word);
    }
    return words.toString();
  }
}
