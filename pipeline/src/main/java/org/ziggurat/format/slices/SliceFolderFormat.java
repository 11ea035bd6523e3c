package org.ziggurat.format.slices;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.format.picture.PictureFormat;
import org.ziggurat.format.picture.PictureSlices;
import org.ziggurat.format.tiff.ScanImageFolder;
import org.ziggurat.format.tiff.TiffFormat;
import org.ziggurat.format.tiff.TiffSlices;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.SourceFile;
import org.ziggurat.image.WellName;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.Wells;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** A folder of TIFF, PNG or JPEG files that together make an image. */
public final class SliceFolderFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (!input.isLocal() || !input.isFolder()) {
      return Optional.empty();
    }
    Path folder = input.path();
    Optional<NamePattern> given = settings.get(Options.PATTERN).map(NamePattern::new);
    if (given.isPresent()) {
      SliceFiles files = SliceFiles.matching(folder, given.get());
      if (files.names().isEmpty()) {
        throw new ZigguratException(
            "No file in %s matches --pattern '%s'; check its spelling."
                .formatted(folder, given.get()));
      }
      return Optional.of(assemble(files, given.get(), settings));
    }
    SliceFiles files = SliceFiles.of(folder);
    if (files.names().isEmpty()) {
      return Optional.empty();
    }
    Optional<Dataset> acquisitions = ScanImageFolder.open(input.file(), files.names(), settings);
    if (acquisitions.isPresent()) {
      return acquisitions;
    }
    SliceFiles measured = files.withoutDerived();
    int derived = files.names().size() - measured.names().size();
    return infer(measured, settings)
        .map(
            dataset ->
                derived == 0
                    ? dataset
                    : dataset.plusNotes(
                        List.of(
                            "Left out as thumbnails, projections or correction images: "
                                + derived
                                + ".")));
  }

  /**
   * Whether a grid of so many tiles is meant for each well of a folder. Tiles, too, may be named
   * {@code A1} to {@code C3}, but then there is just one file for each.
   */
  public static boolean hasGridInEachWell(Probe input, long tiles) throws IOException {
    if (!input.isLocal() || !input.isFolder()) {
      return false;
    }
    SliceFiles files = SliceFiles.of(input.path()).withoutDerived();
    if (files.names().size() <= tiles) {
      return false;
    }
    List<String> stems =
        PatternGuesser.withoutOutliers(files).stream()
            .map(FileNames::stem)
            .map(WellNames::withoutIdentifier)
            .toList();
    return stems.size() > tiles && WellNames.in(stems).isPresent();
  }

  private static Optional<Dataset> infer(SliceFiles files, Settings settings) throws IOException {
    Path folder = files.folder();
    List<String> names = PatternGuesser.withoutOutliers(files);
    Probe first = Probe.of(folder.resolve(names.getFirst()));
    Optional<Dataset> whole =
        names.size() == 1 ? alone(first, settings) : TiffSlices.setOf(first, settings);
    if (whole.isPresent()) {
      requireCovers(whole.get(), folder, names);
      return Optional.of(whole.get().plusFiles(List.of(StoragePath.of(folder))));
    }
    Optional<SliceFormat<?>> format = formatOf(first, settings);
    if (format.isEmpty()) {
      return Optional.empty();
    }
    NamePattern pattern = PatternGuesser.infer(files, names, format.get());
    // An outlier that fits the pattern is a slice after all, for example of an incomplete channel.
    Set<String> kept = new HashSet<>(names);
    Map<Boolean, List<String>> isSlice =
        files.names().stream()
            .collect(
                Collectors.partitioningBy(
                    name -> kept.contains(name) || pattern.match(name) != null));
    SliceFiles slices = new SliceFiles(folder, requireNonNull(isSlice.get(true)), files.others());
    Dataset dataset = assemble(slices, pattern, settings);
    if (format.get().holdsStacks() && pattern.has('s')) {
      dataset =
          dataset.plusNotes(
              List.of(
                  "Each file is a stack, and they stay separate where their names do not say how"
                      + " they join; to join them, pass --pattern with {t}, {c} or {z} for {s}."));
    }
    return Optional.of(dataset.plusNotes(outlierNotes(requireNonNull(isSlice.get(false)))));
  }

  private static Optional<Dataset> alone(Probe file, Settings settings) throws IOException {
    Optional<Dataset> tiff = new TiffFormat().open(file, settings);
    return tiff.isPresent() ? tiff : new PictureFormat().open(file, settings);
  }

  private static void requireCovers(Dataset set, Path folder, List<String> names) {
    Set<SourceFile> members = new HashSet<>(set.files());
    for (String name : names) {
      if (!members.contains(StoragePath.of(folder.resolve(name)))) {
        throw new ZigguratException(
            "%s in %s is not part of the OME-TIFF set of %s; open a file of the set that you want,"
                    .formatted(name, folder, names.getFirst())
                + " or arrange the files with --pattern.");
      }
    }
  }

  private static Dataset assemble(SliceFiles files, NamePattern pattern, Settings settings)
      throws IOException {
    Path folder = files.folder();
    List<Series> series = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    // Wells that --wells leaves out need not be whole, and their files are not opened.
    Optional<Wells> wells = settings.get(Options.WELLS).filter(_ -> pattern.has(NamePattern.WELL));
    Predicate<SeriesKey> isChosen =
        key -> wells.isEmpty() || wells.get().contains(key.well().orElseThrow());
    List<FileGrid> all =
        FileGrid.of(files, pattern, key -> settings.has(Options.FILL_GAPS) || !isChosen.test(key));
    wells.ifPresent(chosen -> chosen.requireOn(wellsOf(all)));
    List<FileGrid> grids = all.stream().filter(each -> isChosen.test(each.series())).toList();
    for (FileGrid each : grids) {
      String first = each.names().stream().filter(Objects::nonNull).findFirst().orElseThrow();
      Optional<SliceFormat<?>> format = formatOf(Probe.of(folder.resolve(first)), settings);
      if (format.isEmpty()) {
        throw notAnImage(folder.resolve(first));
      }
      if (series.isEmpty()) {
        notes.add(summary(files, pattern, each.grid()));
      }
      series.add(Series.of(SliceJoiner.join(format.get(), folder, each, notes::add)));
      notes.addAll(each.notes());
    }
    if (files.others() > 0) {
      notes.add("Images in other formats are left out: " + files.others() + ".");
    }
    Optional<Plate> plate = Optional.empty();
    if (pattern.has(NamePattern.WELL)) {
      if (all.stream().map(each -> each.series().label()).distinct().count() == 1) {
        WellName last =
            new WellName(
                wellsOf(all).stream().mapToInt(WellName::row).max().orElseThrow(),
                wellsOf(all).stream().mapToInt(WellName::column).max().orElseThrow());
        plate = Optional.of(WellName.plate(StoragePath.of(folder).name(), wellsOf(grids), last));
      } else {
        notes.add(
            "The names are of several plates, so their images are series; choose one with"
                + " --pattern.");
      }
    }
    return Dataset.of("Folder of slices", series, List.of(StoragePath.of(folder)))
        .withPlate(plate)
        .plusNotes(List.copyOf(notes));
  }

  private static List<WellName> wellsOf(List<FileGrid> grids) {
    return grids.stream().map(each -> each.series().well().orElseThrow()).toList();
  }

  /** Nothing if the file is not an image. Throws if its ending says that it should be one. */
  static Optional<SliceFormat<?>> formatOf(Probe first, Settings settings) throws IOException {
    Optional<SliceFormat<?>> format = TiffSlices.like(first, settings);
    format = format.isPresent() ? format : PictureSlices.like(first, settings);
    if (format.isEmpty() && SliceFiles.hasSliceEnding(first.path().toString())) {
      throw notAnImage(first.path());
    }
    return format;
  }

  private static ZigguratException notAnImage(Path file) {
    return new ZigguratException(
        file + " is not a plain TIFF, PNG or JPEG image; replace it, or open it by itself.");
  }

  private static String summary(SliceFiles files, NamePattern pattern, Coords grid) {
    return "%d files, from %s to %s, are read as %d in t, %d in c and %d in z, by --pattern '%s'."
        .formatted(
            files.names().size(),
            files.names().getFirst(),
            files.names().getLast(),
            grid.t(),
            grid.c(),
            grid.z(),
            pattern);
  }

  private static List<String> outlierNotes(List<String> outliers) {
    List<String> shown = outliers.stream().limit(5).toList();
    String more =
        outliers.size() > shown.size() ? " and " + (outliers.size() - shown.size()) + " more" : "";
    return outliers.isEmpty()
        ? List.of()
        : List.of("Left out, as unlike the other names: " + String.join(", ", shown) + more + ".");
  }
}
