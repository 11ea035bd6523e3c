package org.ziggurat.format.bdv.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.image.Calibration;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/** The XML file of a dataset. */
record SpimData(StoragePath file, XmlElement root) {
  private static final Set<String> UNUSED_SECTIONS =
      Set.of(
          "ViewInterestPoints", "StitchingResults", "PointSpreadFunctions", "IntensityAdjustments");
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})(?:\\s*-\\s*(\\d{1,9})(?:\\s*:\\s*([1-9]\\d{0,8}))?)?");
  private static final long LARGEST_FILE = 512 << 20;
  private static final String DISPLAY = "displaysettings";

  /** A setup has a registration for each time point, of which only the first is kept. */
  static SpimData parse(StoragePath file) throws IOException {
    if (file.size() > LARGEST_FILE) {
      throw ZigguratException.unsupported(file, "more than 512 MiB of XML");
    }
    Set<String> registered = new HashSet<>();
    Predicate<XmlReader> wanted =
        xml ->
            xml.name().equals("ViewRegistration")
                ? registered.add(xml.attribute("setup"))
                : !UNUSED_SECTIONS.contains(xml.name());
    try (InputStream in = file.newInputStream()) {
      return new SpimData(file, XmlReader.of(in, file).element(wanted));
    }
  }

  private XmlElement sequence() {
    return root.child("SequenceDescription");
  }

  /** The loader's name, such as {@code bdv.hdf5}. */
  String loader() {
    return sequence().child("ImageLoader").attribute("format");
  }

  /**
   * The file or folder that holds the voxels. If an absolute path does not exist, its name is
   * looked for beside the XML.
   */
  StoragePath container() {
    XmlElement loader = sequence().child("ImageLoader");
    XmlElement named = loader.child(loader().equals("bdv.n5") ? "n5" : "hdf5");
    String stated = named.text().replace('\\', '/');
    if (stated.isEmpty()) {
      throw ZigguratException.damaged(file, "its ImageLoader names no file");
    }
    try {
      StoragePath folder = requireNonNull(file.parent());
      StoragePath base = folder.resolve(root.child("BasePath").text());
      // Backslashes and outer spaces usually come from Windows or an editor, but may be part of the
      // name.
      if (!stated.equals(named.exactText()) && holds(base, named.exactText())) {
        return base.resolve(named.exactText()).absolute();
      }
      StoragePath target = base.resolve(stated).absolute();
      StoragePath beside = folder.resolve(target.fileName());
      boolean absolute = stated.matches("(/|[A-Za-z]:).*");
      return absolute && !target.exists() && beside.exists() ? beside : target;
    } catch (InvalidPathException e) {
      throw ZigguratException.damaged(file, "it names a path that this system cannot open", e);
    }
  }

  private static boolean holds(StoragePath folder, String name) {
    try {
      return folder.resolve(name).exists();
    } catch (InvalidPathException _) {
      return false;
    }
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
  List<ViewSetup> setups(Consumer<String> notes) {
    XmlElement all = sequence().child("ViewSetups");
    Map<String, XmlElement> channels = entities(all, "channel");
    Map<String, XmlElement> displays = entities(all, DISPLAY);
    Map<Integer, XmlElement> registrations = new HashMap<>();
    for (XmlElement registration : root.child("ViewRegistrations").children()) {
      registrations.put(id(registration.attribute("setup")), registration);
    }
    Map<Integer, Set<Integer>> missing = new HashMap<>();
    for (XmlElement view : sequence().child("MissingViews").children()) {
      missing
          .computeIfAbsent(id(view.attribute("setup")), _ -> new HashSet<>())
          .add(id(view.attribute("timepoint")));
    }
    Map<Integer, ViewSetup> setups = new TreeMap<>();
    for (XmlElement setup : all.all("ViewSetup")) {
      int id = id(setup.child("id").text());
      Map<String, String> kind = new HashMap<>();
      setup
          .child("attributes")
          .children()
          .forEach(attribute -> kind.put(attribute.name(), attribute.text()));
      String channel = Objects.toString(kind.remove("channel"), "");
      XmlElement display = displays.get(kind.remove(DISPLAY));
      String channelName =
          channels.containsKey(channel) ? channels.get(channel).child("name").text() : "";
      OptionalInt rgb =
          display == null
              ? OptionalInt.empty()
              : MetadataText.colour(MetadataText.numbers(display.child("color").text()), 255);
      Calibration calibration =
          Registration.calibration(
              setup.child("voxelSize"), Optional.ofNullable(registrations.get(id)), notes);
      setups.put(
          id,
          new ViewSetup(
              id,
              setup.child("name").text(),
              kind,
              channel,
              channelName,
              rgb,
              calibration,
              missing.getOrDefault(id, Set.of())));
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

  private int id(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw ZigguratException.damaged(file, "the id of a setup or a time point is not a number");
    }
    return Integer.parseInt(text);
  }
}
