package org.ziggurat.format.plate;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.kit.Units;
import org.ziggurat.format.plate.PlaneRecord.ChannelId;
import org.ziggurat.format.tiff.TiffPlanes;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;

/**
 * A plate from MetaXpress. The files' names place the planes, each file's own description has its
 * time and position, and the HTD file, if there is one, has the plate's size and the channels.
 */
final class ImageXpressIndex implements PlateIndex {
  private final ImageXpressFolder folder;
  private final Htd htd;
  private final List<PlaneRecord> planes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  ImageXpressIndex(ImageXpressFolder folder) throws IOException {
    this.folder = folder;
    if (folder.plates().size() > 1) {
      throw new UnknownFormatException(
          new ZigguratException(
              "%s holds the plates %s; open the HTD file of one, or choose with --pattern."
                  .formatted(folder.root(), PlateNotes.list(folder.plates()))));
    }
    htd = folder.descriptions().isEmpty() ? Htd.ABSENT : Htd.read(folder.descriptions().getFirst());
    List<ImageXpressName> images =
        folder.images().stream().filter(image -> !image.isThumbnail()).toList();
    boolean hasStacks = images.stream().anyMatch(image -> image.z() > 0);
    Set<Integer> onlyProjected = new TreeSet<>();
    for (ImageXpressName image : images) {
      if (hasStacks && image.z() == 0) {
        onlyProjected.add(image.wave());
      } else {
        planes.add(
            new PlaneRecord(
                image.field(),
                image.t(),
                new ChannelId(image.wave(), ""),
                image.z(),
                image.path(),
                PlaneRecord.Facts.NONE));
      }
    }
    planes.forEach(plane -> onlyProjected.remove(plane.channel().number()));
    noteLeftOut(onlyProjected);
    noteShortfall("wells", htd.chosenWells(), plane -> plane.field().well());
    noteShortfall("time points", htd.count("TimePoints"), PlaneRecord::t);
    if (htd.text("ZSeries").equals("TRUE")) {
      noteShortfall("planes", htd.count("ZSteps"), PlaneRecord::z);
    }
  }

  private void noteLeftOut(Set<Integer> onlyProjected) {
    int derived = folder.images().size() - planes.size();
    if (derived > 0) {
      notes.add("Left out as thumbnails or projections: " + derived + ".");
    }
    if (!onlyProjected.isEmpty()) {
      notes.add(
          "Left out, since they have projections but no planes: the wavelengths %s. Choose their files with --pattern to convert them."
              .formatted(PlateNotes.list(onlyProjected)));
    }
    if (folder.others() > 0) {
      notes.add(
          "TIFF files that are left out, as unlike the other names: " + folder.others() + ".");
    }
  }

  private void noteShortfall(String what, long promised, Function<PlaneRecord, Object> key) {
    long found = planes.stream().map(key).distinct().count();
    if (found < promised) {
      notes.add(
          "The HTD file lists %d %s, but the folder holds %d.".formatted(promised, what, found));
    }
  }

  @Override
  public Overview overview() {
    return new Overview(
        "ImageXpress plate",
        folder.root(),
        folder.descriptions(),
        folder.plates().getFirst(),
        htd.lastWell());
  }

  @Override
  public List<PlaneRecord> planes() {
    return planes;
  }

  @Override
  public Set<Integer> channelNumbers() {
    return htd.waves();
  }

  @Override
  public ChannelFacts channel(ChannelId id, ImageInfo firstFile) {
    Channel own = firstFile.channels().getFirst();
    String name = htd.text("WaveName" + id.number());
    boolean isNamed = !own.name().equals(Channel.unnamed(0, 1).name());
    return new ChannelFacts(
        new StatedChannel(name.isBlank() && isNamed ? own.name() : name, OptionalInt.empty()),
        own.optics(),
        firstFile.calibration());
  }

  @Override
  public Optics optics(ImageInfo firstFile) {
    return firstFile.metadata().optics();
  }

  /** The stage's y runs from the first row of wells to the last, as the image's does. */
  @Override
  public PlaneRecord.Facts factsOf(PlaneRecord plane) {
    StoragePath file = StoragePath.of(folder.root().resolve(plane.file()));
    String text = TiffPlanes.description(file);
    if (!text.startsWith("<MetaData>")) {
      return TiffPlanes.open(file).map(ImageXpressIndex::olderFacts).orElse(PlaneRecord.Facts.NONE);
    }
    String exposure = property(text, "Exposure Time");
    String[] duration =
        (exposure.isEmpty() ? MetadataText.between(text, "Exposure: ", "&") : exposure)
            .split(" ", 2);
    return new PlaneRecord.Facts(
        TiffPlanes.seconds(property(text, "acquisition-time-local")),
        Double.NaN,
        Units.seconds(MetadataText.number(duration[0]), duration[duration.length - 1]),
        MetadataText.number(property(text, "z-position")),
        MetadataText.number(property(text, "stage-position-y")),
        MetadataText.number(property(text, "stage-position-x")));
  }

  /** Older versions write STK tags, whose times count from each file's own start. */
  private static PlaneRecord.Facts olderFacts(Source file) {
    PlaneTable table = file.info().metadata().planes();
    ToDoubleFunction<PlaneTable.Column> position =
        column -> table.hasStageUnits() ? Double.NaN : table.first(column);
    return new PlaneRecord.Facts(
        Double.NaN,
        Double.NaN,
        table.first(PlaneTable.Column.EXPOSURE),
        position.applyAsDouble(PlaneTable.Column.POSITION_Z),
        position.applyAsDouble(PlaneTable.Column.POSITION_Y),
        position.applyAsDouble(PlaneTable.Column.POSITION_X));
  }

  /** A search for a few numbers takes a fraction of the time of parsing each file's XML. */
  private static String property(String description, String id) {
    String element = MetadataText.between(description, "id=\"" + id + "\"", ">");
    return MetadataText.between(element, "value=\"", "\"");
  }

  @Override
  public String nameIn(PlaneRecord.Field field, PlaneRecord like) {
    return ImageXpressName.inField(like.file(), field);
  }

  @Override
  public Map<String, String> vendorText() {
    Map<String, String> texts = new LinkedHashMap<>(htd.entries());
    StoragePath first = StoragePath.of(folder.root().resolve(planes.getFirst().file()));
    texts.put("ImageDescription", TiffPlanes.description(first));
    texts.values().removeIf(String::isEmpty);
    texts.replaceAll((_, text) -> MetadataText.textOrBase64(text.getBytes(StandardCharsets.UTF_8)));
    return texts;
  }

  @Override
  public List<String> notes() {
    return notes;
  }
}
