package org.ziggurat.format.slices;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.SliceFormat;
import org.ziggurat.format.tiff.ScanImageFolder;
import org.ziggurat.format.tiff.TiffSlices;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * Tells the slices of an image from images that merely share a folder. It opens few files, and
 * gives the same answer while slices are missing or damaged.
 */
public final class JoinedSlices {
  /** How many files are tried for one that shows what they all hold. */
  private static final int MOST_TRIED = 4;

  private JoinedSlices() {}

  /** The files that {@link SliceFolderFormat} would join; none if each is an input of its own. */
  public static List<Path> in(Path folder, Settings settings) throws IOException {
    Optional<NamePattern> given = settings.get(Options.PATTERN).map(NamePattern::new);
    List<String> names =
        given.isPresent()
            ? SliceFiles.matching(folder, given.get()).names()
            : guess(SliceFiles.atTop(folder), settings);
    return names.stream().map(folder::resolve).toList();
  }

  private static List<String> guess(SliceFiles all, Settings settings) throws IOException {
    SliceFiles files = all.withoutDerived();
    if (files.names().size() < 2) {
      return List.of();
    }
    for (String name : files.names().stream().limit(MOST_TRIED).toList()) {
      try {
        Probe file = Probe.of(files.folder().resolve(name));
        Optional<SliceFormat<?>> format = SliceFolderFormat.formatOf(file, settings);
        if (format.isPresent()) {
          return TiffSlices.isInSet(file) || !areJoined(files, format.get(), settings)
              ? List.of()
              : all.names();
        }
      } catch (ZigguratException _) {
        // That file is damaged, or still being written.
      }
    }
    return List.of();
  }

  private static boolean areJoined(SliceFiles files, SliceFormat<?> format, Settings settings) {
    if (settings.has(Options.GRID)
        || settings.get(Options.MOSAIC).filter(mode -> mode != Mosaic.TILES).isPresent()) {
      return true;
    }
    List<String> names;
    try {
      names = PatternGuesser.withoutOutliers(files);
    } catch (ZigguratException _) {
      // One file is a copy of another. A stack of slices should fail for that, and not fall apart.
      return !format.holdsStacks();
    }
    try {
      Optional<Dataset> scans =
          ScanImageFolder.open(
              StoragePath.of(files.folder()),
              files.names(),
              settings.with(Options.FILL_GAPS, true));
      if (scans.isPresent()) {
        try (Dataset dataset = scans.get()) {
          return dataset.series().size() < files.names().size();
        }
      }
      NamePattern pattern = PatternGuesser.infer(files, names, format);
      List<FileGrid> grids =
          FileGrid.of(new SliceFiles(files.folder(), names, 0), pattern, _ -> true);
      long places = grids.stream().mapToLong(each -> each.grid().volume()).sum();
      // Unrelated names, such as mouse1 and rat2, make a grid that is half empty or more.
      return pattern.has(NamePattern.WELL) || (places > grids.size() && places < 2L * names.size());
    } catch (ZigguratException _) {
      return false; // The names do not show how they would make one image.
    }
  }
}
