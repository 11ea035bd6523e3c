package org.ziggurat.planner;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Preset;
import org.ziggurat.settings.ProgramSupport;
import org.ziggurat.settings.Settings;

/** Checks a plan against what the program of its preset opens. */
public final class PresetCheck {
  private static final int MOST_NAMED = 4;

  private final Preset preset;
  private final Plan plan;
  private final OutputDriver driver;
  private final ProgramSupport support;

  private PresetCheck(Preset preset, Plan plan, OutputDriver driver) {
    this.preset = preset;
    this.plan = plan;
    this.driver = driver;
    support = preset.support(plan.format()).orElseThrow(this::wrongFormat);
  }

  /**
   * Accepts a plan, and gives sentences on how to open its output.
   *
   * @throws SettingsException if the program would not open it
   */
  static List<String> admit(Plan plan, Dataset dataset, Settings settings, OutputDriver driver) {
    return settings
        .get(Options.PRESET)
        .map(preset -> new PresetCheck(preset, plan, driver).admit(dataset))
        .orElse(List.of());
  }

  /**
   * The folders of an output that the preset's program must be given one by one; none if it opens
   * the output itself.
   */
  public static List<String> foldersToOpen(
      Plan plan, Dataset dataset, Settings settings, OutputDriver driver) {
    return settings
        .get(Options.PRESET)
        .map(preset -> new PresetCheck(preset, plan, driver).foldersToOpen(dataset))
        .orElse(List.of());
  }

  private List<String> foldersToOpen(Dataset dataset) {
    OutputDriver.Contents contents = driver.contents(plan, dataset);
    return support.groupings().contains(contents.grouping()) ? List.of() : contents.folders();
  }

  private List<String> admit(Dataset dataset) {
    Compression.Codec codec = plan.compression().codec();
    if (!support.codecs().contains(codec)) {
      throw refusal(
          codec + " in " + plan.format(),
          "choose --compression from "
              + join(driver.codecs().stream().filter(support.codecs()::contains)));
    }
    Set<String> notes = new LinkedHashSet<>();
    plan.pyramids().forEach(pyramid -> admit(pyramid, notes));
    if (!support.caveat().isEmpty()) {
      notes.add(support.caveat());
    }
    List<String> folders = foldersToOpen(dataset);
    if (!folders.isEmpty()) {
      notes.add(
          "In "
              + preset.title()
              + ", open not the output itself, but "
              + join(folders.stream().limit(MOST_NAMED).map(folder -> "OUTPUT/" + folder))
              + (folders.size() > MOST_NAMED ? " and so on." : "."));
    }
    return List.copyOf(notes);
  }

  private void admit(Pyramid pyramid, Set<String> notes) {
    VoxelType type = pyramid.info().type();
    if (!support.types().contains(type)) {
      if (pyramid.label().isEmpty() || !driver.hasLabels()) {
        throw refusal(
            "the " + type + " voxels of " + pyramid.info().name(), "choose another --preset");
      }
      // The image still opens, since its masks lie apart from it.
      notes.add(preset.title() + " cannot show masks of " + type + ".");
    }
    if (!support.takesReducedDepth() && pyramid.levels().getLast().factor().z() > 1) {
      throw refusal("levels that are reduced in z", "use --downsample-axes xy");
    }
  }

  private SettingsException wrongFormat() {
    return refusal(
        plan.format().toString(),
        "choose --format from " + join(Stream.of(OutputFormat.values()).filter(preset::opens)));
  }

  private SettingsException refusal(String what, String wayOut) {
    return new SettingsException(
        "The program of --preset "
            + preset
            + " cannot open "
            + what
            + "; "
            + wayOut
            + ", or leave out --preset.");
  }

  private static String join(Stream<?> items) {
    return items.map(Object::toString).collect(Collectors.joining(", "));
  }
}
