package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ziggurat.format.OutputRules;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Warns that tables and the like are copied as they are, whatever is done to their images. */
final class UserDataNotes {
  /** After any other option that edits the source, a table may no longer describe its image. */
  private static final Set<Option<?>> HARMLESS =
      Set.of(Options.LABELS, Options.FILL_GAPS, Options.KEEP_PRIVATE);

  private UserDataNotes() {}

  static List<String> of(Dataset dataset, Settings settings, OutputRules rules) {
    List<String> notes = new ArrayList<>();
    List<String> names = dataset.attachments().stream().map(Attachment::name).distinct().toList();
    boolean isAboveImages = !dataset.group("").attachments().isEmpty();
    Settings edits =
        settings.only(
            option ->
                option.group() == Option.Group.SOURCE
                    && !HARMLESS.contains(option)
                    && (isAboveImages || !Set.of(Options.SERIES, Options.WELLS).contains(option)));
    if (!names.isEmpty()
        && rules.hasLabels()
        && (!edits.equals(Settings.DEFAULTS) || settings.has(Options.ELEMENT))) {
      notes.add(
          "The source's "
              + String.join(" and ", names)
              + " are not edited along with its images, so their positions, channels and names may"
              + " not fit the output.");
    }
    return notes;
  }
}
