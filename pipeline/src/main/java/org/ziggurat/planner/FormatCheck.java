package org.ziggurat.planner;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.OutputRules;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;

/** Checks the settings and the images against what the output's format can do. */
final class FormatCheck {
  private FormatCheck() {}

  /** The settings with the format's own defaults and limits applied. */
  static Settings settle(Settings settings, OutputRules rules) {
    if (settings.has(Options.MEASURE) && !rules.hasLabels()) {
      throw new SettingsException(
          rules.format()
              + " has no tables; use --format ome-zarr-0.5 or spatialdata, or write the table by"
              + " itself with ziggurat measure.");
    }
    if (settings.has(Options.LABELS) && !rules.hasLabels()) {
      throw new SettingsException(
          rules.format()
              + " has no labels; use --format ome-zarr-0.5 or spatialdata, or convert the mask by"
              + " itself.");
    }
    if (settings.has(Options.ELEMENT) && rules.format() != OutputFormat.SPATIALDATA) {
      throw new SettingsException(
          rules.format() + " has no elements; leave out --element, or use --format spatialdata.");
    }
    return rules.settle(settings);
  }

  static Compression compression(Settings settings, OutputRules rules) {
    Compression compression = settings.get(Options.COMPRESSION).orElse(rules.usualCompression());
    if (!rules.codecs().contains(compression.codec())) {
      throw new SettingsException(
          rules.format()
              + " cannot hold "
              + compression.codec()
              + "; choose --compression from "
              + rules.codecs().stream().map(Object::toString).collect(Collectors.joining(", "))
              + ", or another --format.");
    }
    return compression;
  }

  static void requireRoomForFiles(List<Pyramid> pyramids, OutputRules rules) {
    long files =
        pyramids.stream().flatMap(each -> each.levels().stream()).mapToLong(Level::fileCount).sum();
    if (files > rules.mostFiles()) {
      throw new SettingsException(
          String.format(
              Locale.ROOT,
              "%s holds at most %,d shards or chunks, and this output has %,d; choose larger"
                  + " --shards or --chunks.",
              rules.format(),
              rules.mostFiles(),
              files));
    }
  }

  /** Checks every image and mask, and returns notes on what the format will change or drop. */
  static List<String> admit(Dataset dataset, OutputRules rules, Compression compression) {
    rules.admit(dataset);
    Set<String> notes = new LinkedHashSet<>();
    for (Series series : dataset.series()) {
      notes.addAll(rules.admit(series.image().info(), compression));
      for (Source label : series.labels()) {
        notes.addAll(rules.admit(label.info(), compression));
        if (!rules.hasLabels()) {
          notes.add(rules.format() + " has no labels, so each mask becomes a further image.");
        }
      }
    }
    notes.addAll(MetadataLosses.of(dataset, rules));
    return List.copyOf(notes);
  }
}
