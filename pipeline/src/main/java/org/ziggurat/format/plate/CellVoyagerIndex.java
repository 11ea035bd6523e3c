package org.ziggurat.format.plate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.plate.PlaneRecord.ChannelId;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.util.xml.XmlElement;
import org.ziggurat.util.xml.XmlReader;

/** The list of images that Yokogawa's CellVoyager and CQ microscopes write, read as a stream. */
final class CellVoyagerIndex implements PlateIndex {
  static final String NAME = "MeasurementData.mlf";

  private final IndexValues values;
  private final CellVoyagerSettings settings;
  private final List<PlaneRecord> planes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * One step of the protocol, which takes one channel.
   *
   * @param projection such as {@code Maximum}; empty where the planes themselves are saved
   */
  private record Action(int channel, int timeline, int index, String projection) {}

  /** Whether this is the list, or one of the descriptions that lie beside it. */
  static boolean isPartOfOne(String head) {
    return head.contains("yokogawa.co.jp/BTS");
  }

  CellVoyagerIndex(Path file) throws IOException {
    values = new IndexValues(file);
    settings = CellVoyagerSettings.beside(file, notes::add);
    Map<Action, List<PlaneRecord>> actions =
        new TreeMap<>(
            Comparator.comparingInt(Action::channel)
                .thenComparingInt(Action::timeline)
                .thenComparingInt(Action::index)
                .thenComparing(Action::projection));
    int records = 0;
    int errors = 0;
    try (InputStream in = Files.newInputStream(file)) {
      XmlReader xml = XmlReader.of(in, file);
      while (xml.nextChildOf(1)) {
        XmlElement record = xml.element();
        Limits.checkPieces(file, ++records);
        errors += record.attribute("Type").equals("ERR") ? 1 : 0;
        if (record.attribute("Type").equals("IMG")) {
          Action action =
              new Action(
                  number(record, "Ch"),
                  number(record, "TimelineIndex"),
                  number(record, "ActionIndex"),
                  record.attribute("ZImageProcessing").replace("None", ""));
          actions.computeIfAbsent(action, _ -> new ArrayList<>()).add(plane(record, action));
          Limits.checkChannels(file, actions.size());
        }
      }
    }
    if (errors > 0) {
      notes.add("Errors, such as a failed focus, that the microscope recorded: " + errors + ".");
    }
    leaveOutProjections(actions);
    addChannels(actions);
  }

  private int number(XmlElement record, String name) {
    return values.wholeOrOne(name, record.attribute(name).strip());
  }

  /** The stage's y runs upwards. */
  private PlaneRecord plane(XmlElement record, Action action) {
    return new PlaneRecord(
        new PlaneRecord.Field(
            values.well(record.attribute("Row").strip(), record.attribute("Column").strip()),
            number(record, "FieldIndex")),
        number(record, "TimePoint"),
        new ChannelId(action.channel, ""),
        number(record, "ZIndex"),
        IndexValues.relativePath(record.text()),
        new PlaneRecord.Facts(
            IndexValues.clock(record.attribute("Time")),
            Double.NaN,
            Double.NaN,
            MetadataText.number(record.attribute("Z")),
            0 - MetadataText.number(record.attribute("Y")),
            MetadataText.number(record.attribute("X"))));
  }

  /** A projection is kept only where nothing else was saved of its channel. */
  private void leaveOutProjections(Map<Action, List<PlaneRecord>> actions) {
    Set<Integer> withPlanes = new HashSet<>();
    actions.keySet().stream()
        .filter(action -> action.projection.isEmpty())
        .forEach(action -> withPlanes.add(action.channel));
    if (actions.keySet().removeIf(a -> !a.projection.isEmpty() && withPlanes.contains(a.channel))) {
      notes.add("The microscope's projections are left out, since their planes were saved too.");
    }
    List<String> projected =
        actions.keySet().stream()
            .filter(action -> !action.projection.isEmpty())
            .map(action -> Integer.toString(action.channel))
            .distinct()
            .toList();
    if (!projected.isEmpty()) {
      notes.add(
          "Channels that were saved only as projections: " + PlateNotes.list(projected) + ".");
    }
  }

  /** A channel that a timeline takes twice, as at two heights, becomes two channels. */
  private void addChannels(Map<Action, List<PlaneRecord>> actions) {
    Map<List<Integer>, Integer> uses = new HashMap<>();
    actions.forEach(
        (action, own) -> {
          int use = uses.merge(List.of(action.channel, action.timeline), 1, Integer::sum);
          ChannelId id = new ChannelId(action.channel, use == 1 ? "" : "#" + use);
          own.forEach(plane -> planes.add(plane.withChannel(id)));
        });
  }

  @Override
  public Overview overview() {
    List<Path> files = new ArrayList<>(List.of(values.file()));
    files.addAll(settings.texts().keySet());
    return new Overview(
        "CellVoyager plate",
        values.file().resolveSibling(""),
        files,
        settings.plateName(),
        settings.lastWell());
  }

  @Override
  public List<PlaneRecord> planes() {
    return planes;
  }

  @Override
  public Set<Integer> channelNumbers() {
    return settings.channelNumbers();
  }

  @Override
  public ChannelFacts channel(ChannelId id, ImageInfo firstFile) {
    return settings.channel(id.number());
  }

  @Override
  public Optics optics(ImageInfo firstFile) {
    return settings.optics(planes.getFirst().channel().number());
  }

  @Override
  public Map<String, String> vendorText() {
    Map<String, String> texts = new LinkedHashMap<>();
    settings.texts().forEach((file, text) -> texts.put(String.valueOf(file.getFileName()), text));
    return texts;
  }

  @Override
  public List<String> notes() {
    return notes;
  }
}
