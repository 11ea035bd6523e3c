package org.ziggurat.format.fluoview;

import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** OIB files, and OIF files or their folders. */
public final class FluoViewFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    StoragePath file = input.file();
    String ending = FileNames.ending(file.fileName());
    if (input.isFolder()) {
      if (!input.isLocal()
          || !file.name().toLowerCase(Locale.ROOT).endsWith(".oif.files")
          || settings.has(Options.PATTERN)) {
        return Optional.empty();
      }
      StoragePath oif = file.absolute().resolveSibling(file.name().replaceFirst("\\.[^.]*$", ""));
      return oif.isRegularFile() ? open(Probe.of(oif), settings) : Optional.empty();
    }
    if (input.head().startsWith(CompoundFile.SIGNATURE)) {
      Optional<FluoViewSet> set = ending.equals("oib") ? FluoViewSet.ofOib(file) : renamedOib(file);
      if (set.isPresent()) {
        return Optional.of(read(set.get(), "Olympus OIB", settings));
      }
    } else if (ending.equals("oif") && FluoViewSettings.isSettings(input.head())) {
      return input.isLocal()
          ? Optional.of(read(FluoViewSet.ofOif(file), "Olympus OIF", settings))
          : Optional.empty();
    }
    if (ending.equals("oib")) {
      throw ZigguratException.damaged(file, "it is not a compound file of FluoView's");
    }
    return Optional.empty();
  }

  /** Many programs write compound files, and the faults of theirs are not this reader's to name. */
  private static Optional<FluoViewSet> renamedOib(StoragePath file) {
    try {
      return FluoViewSet.ofOib(file);
    } catch (ZigguratException _) {
      return Optional.empty();
    }
  }

  private static Dataset read(FluoViewSet set, String format, Settings settings) {
    DatasetBuilder builder = new DatasetBuilder(set.file(), format);
    builder.setFillGaps(settings.has(Options.FILL_GAPS));
    set.stored().forEach(builder::addFile);
    List<FluoViewPlane> planes =
        set.members().keySet().stream()
            .flatMap(name -> FluoViewPlane.of(name).stream())
            .sorted(Comparator.comparing(FluoViewPlane::isReference))
            .toList();
    Map<String, List<FluoViewPlane>> images =
        planes.stream()
            .collect(
                Collectors.groupingBy(
                    FluoViewPlane::image, LinkedHashMap::new, Collectors.toList()));
    Map<String, String> vendor =
        settings.has(Options.KEEP_PRIVATE) ? set.main().flatten() : Map.of();
    String stem = FileNames.stem(set.file().name());
    long gaps = 0;
    for (Map.Entry<String, List<FluoViewPlane>> image : images.entrySet()) {
      gaps +=
          new FluoViewImage(set, image.getValue()).addTo(builder, stem + image.getKey(), vendor);
    }
    builder.missingPlanes(gaps);
    // Names cannot show that the last planes, or a whole channel, were never copied.
    long beyond = (long) set.main().number("ProfileSaveInfo", "FrameCount") - planes.size() - gaps;
    if (beyond > 0) {
      builder.missing(beyond + " of the planes that its settings count");
    }
    return builder.build();
  }
}
