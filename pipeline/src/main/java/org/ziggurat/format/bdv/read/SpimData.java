package org.ziggurat.format.bdv.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/**
 * The XML file of a dataset.
 *
 * @param registrations by the setup's id
 * @param metadata the JSON that Ziggurat wrote, by the id of each image's first setup
 */
record SpimData(
    StoragePath file,
    XmlElement root,
    Map<String, Registration> registrations,
    Map<String, String> metadata) {
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})(?:\\s*-\\s*(\\d{1,9})(?:\\s*:\\s*([1-9]\\d{0,8}))?)?");
  private static final long LARGEST_FILE = 512 << 20;
  private static final String DISPLAY = "displaysettings";

  /** Registrations are read one by one, since a setup has one for each time point. */
  static SpimData parse(StoragePath file) throws IOException {
    if (file.size() > LARGEST_FILE) {
      throw ZigguratException.unsupported(file, "more than 512 MiB of XML");
    }
    List<XmlElement> sections = new ArrayList<>();
    Map<String, Registration> registrations = new HashMap<>();
    Map<String, String> metadata = new HashMap<>();
    try (InputStream in = file.newInputStream()) {
      XmlReader xml = XmlReader.of(in, file);
      while (xml.nextChildOf(1)) {
        switch (xml.name()) {
          case "BasePath", "SequenceDescription" -> {
            sections.add(xml.element());
            Limits.checkCount(file, sections.size());
          }
          case "ViewRegistrations" -> readRegistrations(file, xml, registrations);
          case MetadataJson.KEY -> {
            String setup = xml.attribute("setup");
            metadata.put(setup, xml.nextChildOf(2) ? "" : xml.text().strip());
          }
          default -> {}
        }
      }
    }
    return new SpimData(
        file, new XmlElement("SpimData", Map.of(), "", sections), registrations, metadata);
  }

  private static void readRegistrations(
      StoragePath file, XmlReader xml, Map<String, Registration> registrations) {
    while (xml.nextChildOf(2)) {
      String setup = Integer.toString(id(file, xml.attribute("setup")));
      int time = id(file, xml.attribute("timepoint"));
      registrations.computeIfAbsent(setup, _ -> new Registration()).add(time, xml.element());
      Limits.checkCount(file, registrations.size());
    }
  }

  private XmlElement sequence() {
    return root.child("SequenceDescription");
  }

  /** The loader's name, such as {@code bdv.hdf5}. */
  String loader() {
    return sequence().child("ImageLoader").attribute("format");
  }

  /** The file or folder that holds the voxels. */
  StoragePath container() {
    XmlElement named =
        sequence().child("ImageLoader").child(loader().equals("bdv.n5") ? "n5" : "hdf5");
    return ContainerPath.of(file, root.child("BasePath").text(), named);
  }

  /** The ids of the time points, from a range, a pattern such as {@code 0,2-10:2}, or a list. */
  List<Integer> timePoints() {
    XmlElement stated = sequence().child("Timepoints");
    String pattern =
        switch (stated.attribute("type")) {
          case "range" -> stated.child("first").text() + "-" + stated.child("last").text();
          case "pattern" -> stated.child("integerpattern").text();
          default ->
              stated.children().stream()
                  .map(point -> point.name().equals("id") ? point.text() : point.child("id").text())
                  .collect(Collectors.joining(","));
        };
    Set<Integer> ids = new TreeSet<>();
    long count = 0;
    for (String part : (pattern.isBlank() ? "0" : pattern).split(",", -1)) {
      Matcher range = RANGE.matcher(part.strip());
      if (!range.matches()) {
        throw ZigguratException.damaged(file, "its time points are not numbers");
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      for (int id = first;
          id <= last;
          id += range.group(3) == null ? 1 : Integer.parseInt(range.group(3))) {
        ids.add(id);
        Limits.checkCount(file, ++count);
      }
    }
    return List.copyOf(ids);
  }

  /** The setups, in the order of their ids. */
  List<ViewSetup> setups() {
    XmlElement all = sequence().child("ViewSetups");
    Map<String, XmlElement> channels = entities(all, "channel");
    Map<String, XmlElement> displays = entities(all, DISPLAY);

    Map<Integer, Set<Integer>> missing = new HashMap<>();
    for (XmlElement view : sequence().child("MissingViews").children()) {
      missing
          .computeIfAbsent(id(file, view.attribute("setup")), _ -> new HashSet<>())
          .add(id(file, view.attribute("timepoint")));
    }
    Map<Integer, ViewSetup> setups = new TreeMap<>();
    for (XmlElement setup : all.all("ViewSetup")) {
      int id = id(file, setup.child("id").text());
      Map<String, String> kind = new HashMap<>();
      setup
          .child("attributes")
          .children()
          .forEach(attribute -> kind.put(attribute.name(), attribute.text()));
      String channel = Objects.toString(kind.remove("channel"), "");
      XmlElement display = displays.getOrDefault(kind.remove(DISPLAY), ViewSetup.ABSENT);
      String channelName =
          channels.containsKey(channel) ? channels.get(channel).child("name").text() : "";

      setups.put(
          id,
          new ViewSetup(
              id,
              setup.child("name").text(),
              kind,
              channel,
              channelName,
              display,
              setup.child("voxelSize"),
              registrations.getOrDefault(Integer.toString(id), new Registration()),
              missing.getOrDefault(id, Set.of()),
              metadata.getOrDefault(Integer.toString(id), "")));
    }
    return List.copyOf(setups.values());
  }

  /** The values that an attribute of the setups may take, by their ids. */
  private static Map<String, XmlElement> entities(XmlElement setups, String attribute) {
    Map<String, XmlElement> entities = new HashMap<>();
    setups.all("Attributes").stream()
        .filter(list -> list.attribute("name").equals(attribute))
        .flatMap(list -> list.children().stream())
        .forEach(entity -> entities.put(entity.child("id").text(), entity));
    return entities;
  }

  private static int id(StoragePath file, String text) {
    if (!text.matches("\\d{1,9}")) {
      throw ZigguratException.damaged(file, "the id of a setup or a time point is not a number");
    }
    return Integer.parseInt(text);
  }
}
