package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/**
 * A folder in which ScanImage has split each acquisition into files, which it names {@code
 * name_00001_00001.tif}, {@code name_00001_00002.tif} and so on. A volume may span two of them.
 */
public final class ScanImageFolder {
  private static final Pattern PART = Pattern.compile("(.*_[0-9]{5})_([0-9]{5})\\.tiff?");

  private ScanImageFolder() {}

  /**
   * One series for each acquisition; nothing if the files are not all such parts.
   *
   * @param names in the order of their numbers
   */
  public static Optional<Dataset> open(StoragePath folder, List<String> names, Settings settings) {
    Map<String, List<String>> acquisitions = new LinkedHashMap<>();
    for (String name : names) {
      Matcher part = PART.matcher(name);
      if (!part.matches()) {
        return Optional.empty();
      }
      acquisitions.computeIfAbsent(part.group(1), _ -> new ArrayList<>()).add(name);
    }
    DatasetBuilder builder = new DatasetBuilder(folder, "ScanImage TIFF").addFile(folder);
    for (Map.Entry<String, List<String>> acquisition : acquisitions.entrySet()) {
      List<String> parts = acquisition.getValue();
      try (TiffFile first =
          TiffFile.open(folder.resolve(parts.getFirst()), settings.has(Options.KEEP_PRIVATE))) {
        if (!ScanImageHeader.isIn(first)
            || !ScanImage.add(
                acquisition.getKey(), first, pages(folder, parts, builder), builder)) {
          return Optional.empty();
        }
        first.notes().forEach(builder::note);
      }
    }
    return Optional.of(TiffFormat.finish(builder, settings));
  }

  private static List<Page> pages(StoragePath folder, List<String> parts, DatasetBuilder builder) {
    List<Page> pages = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if (i > 0 && counter(parts.get(i)) != counter(parts.get(i - 1)) + 1) {
        throw new ZigguratException(
            "%s lacks the file between %s and %s; restore it, or convert the files one by one."
                .formatted(folder, parts.get(i - 1), parts.get(i)));
      }
      try (TiffFile file = TiffFile.open(folder.resolve(parts.get(i)))) {
        pages.addAll(file.pages());
        builder.addFile(file.path());
      }
      if (pages.size() > Page.MOST) {
        throw Page.tooMany(folder);
      }
    }
    return pages;
  }

  private static int counter(String part) {
    return Integer.parseInt(part.substring(part.lastIndexOf('_') + 1, part.lastIndexOf('.')));
  }
}
