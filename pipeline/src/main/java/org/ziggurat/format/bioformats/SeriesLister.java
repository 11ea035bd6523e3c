package org.ziggurat.format.bioformats;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.SourceFile;
import org.ziggurat.storage.StoragePath;

/** Lists the images of an open file. It runs on the file's {@link ReaderThread}. */
final class SeriesLister {
  /**
   * Readers that mark a slide's photographs only by name. In other formats, a user may have given
   * an image such a name.
   */
  private static final Set<String> NAMES_PHOTOGRAPHS =
      Set.of("AFI", "CellSens", "Dicom", "LeicaSCN");

  private static final Pattern PHOTOGRAPH =
      Pattern.compile("(?i)(label|macro|overview|thumbnail)( image)?");

  /** Getting a lookup table takes a read, so files with more series than this get none. */
  private static final int MOST_TINTED = 64;

  private final Api.Reader reader;
  private final Api.Metadata metadata;
  private final String kind;
  private final Path file;
  private final ReaderPool pool;
  private final boolean keepsPrivate;

  SeriesLister(
      Api.Reader reader, String readerClass, Path file, ReaderPool pool, boolean keepsPrivate) {
    this.keepsPrivate = keepsPrivate;
    this.reader = reader;
    this.file = file;
    this.pool = pool;
    metadata = reader.getMetadataStore();
    kind = readerClass.replaceAll("^.*\\.|Reader$", "");
  }

  Dataset list() {
    List<Integer> all = IntStream.range(0, reader.getSeriesCount()).boxed().toList();
    if (all.isEmpty()) {
      throw ZigguratException.damaged(file, "it holds no image");
    }
    Map<Boolean, List<Integer>> sorted =
        all.stream().collect(Collectors.partitioningBy(this::isPhotograph));
    List<Integer> photographs = requireNonNull(sorted.get(true));
    List<Integer> kept = new ArrayList<>(requireNonNull(sorted.get(false)));
    if (kept.isEmpty() || keepsPrivate) {
      kept.addAll(photographs);
    }

    List<Path> files =
        Stream.concat(Stream.of(file), Stream.of(reader.getUsedFiles()).map(Path::of))
            .distinct()
            .filter(Files::isRegularFile)
            .toList();
    List<List<SeriesLayout>> pyramids = kept.stream().map(this::resolutions).toList();
    double storedPerByte =
        files.stream().mapToDouble(each -> each.toFile().length()).sum()
            / pyramids.stream().flatMap(List::stream).mapToDouble(SeriesLayout::bytes).sum();
    List<Series> series =
        pyramids.stream()
            .map(levels -> Series.of(source(levels, storedPerByte, kept.size() == 1)))
            .toList();
    Optional<Plate> plate = PlateMetadata.of(metadata, kept, fileName());

    List<String> notes = new ArrayList<>();
    if (kept.size() < all.size()) {
      notes.add(
          "Left out, since a slide's photographs can identify a patient: "
              + photographs.stream().map(this::name).collect(Collectors.joining(", "))
              + ".");
    }
    if (plate.isEmpty() && metadata.getPlateCount() > 0) {
      notes.add("The images do not make up a single plate, so they are listed as series.");
    }
    return new Dataset(
        reader.getFormat() + " (Bio-Formats)",
        series,
        plate,
        files.stream().<SourceFile>map(StoragePath::of).toList(),
        notes,
        pool::close);
  }

  private boolean isPhotograph(int series) {
    reader.setSeries(series);
    // LeicaSCN calls the smallest resolution of any image a thumbnail.
    return (NAMES_PHOTOGRAPHS.contains(kind) && PHOTOGRAPH.matcher(name(series)).matches())
        || (reader.isThumbnailSeries() && !kind.equals("LeicaSCN"));
  }

  private String name(int series) {
    return new SeriesMetadata(metadata, series).name().orElse("Series " + series);
  }

  private String fileName() {
    return String.valueOf(file.getFileName());
  }

  private List<SeriesLayout> resolutions(int series) {
    reader.setSeries(series);
    return IntStream.range(0, reader.getResolutionCount())
        .mapToObj(resolution -> SeriesLayout.of(reader, kind, file, series, resolution))
        .toList();
  }

  private Source source(List<SeriesLayout> levels, double storedPerByte, boolean alone) {
    SeriesLayout full = levels.getFirst();
    String name = name(full.series());
    boolean generated = name.matches("Series \\d+|.* \\(series 1\\)") || kind.equals("Dicom");
    ImageInfo info = info(full, alone && generated ? fileName() : name);
    List<Source> reductions =
        levels.stream()
            .skip(1)
            .filter(
                level -> level.type() == full.type() && isSmallerCopy(level.shape(), full.shape()))
            .<Source>map(
                level ->
                    new BioFormatsSource(
                        Spacings.downsampled(info, level.shape()),
                        level,
                        Math.round(level.bytes() * storedPerByte),
                        pool,
                        List.of()))
            .toList();
    return new BioFormatsSource(
        info, full, Math.round(full.bytes() * storedPerByte), pool, reductions);
  }

  private ImageInfo info(SeriesLayout full, String name) {
    SeriesMetadata stated = new SeriesMetadata(metadata, full.series());
    int channels = (int) full.shape().c();
    reader.setSeries(full.series());
    IntUnaryOperator tints =
        channel -> reader.getSeriesCount() <= MOST_TINTED ? LookupTables.tint(reader, channel) : 0;
    ImageInfo info =
        ImageInfo.of(name, full.shape(), full.type())
            .withCalibration(stated.calibration(full.shape()))
            .withChannels(stated.channels(channels, full.samples(), tints));
    info = new SeriesAcquisition(reader, metadata, full.series()).addTo(info, full.samples());
    if (keepsPrivate) {
      info = info.withMetadata(facts -> facts.vendor(vendorMetadata(full.series())));
    }
    if (channels == full.samples() && SeriesMetadata.isColour(channels)) {
      return info.withKind(ImageInfo.Kind.RGB);
    }
    List<Integer> palette = channels == 1 ? LookupTables.palette(reader) : List.of();
    return palette.isEmpty() ? info : info.withPalette(palette);
  }

  /** The current series' entries. Those of the whole file go with its first series only. */
  private Map<String, String> vendorMetadata(int series) {
    Map<String, String> entries = new TreeMap<>();
    if (series == 0) {
      reader.getGlobalMetadata().forEach((name, value) -> entries.put(name, value.toString()));
    }
    reader.getSeriesMetadata().forEach((name, value) -> entries.put(name, value.toString()));
    return entries;
  }

  private static boolean isSmallerCopy(Coords level, Coords full) {
    return level.fitsIn(full) && level.t() == full.t() && level.c() == full.c();
  }
}
