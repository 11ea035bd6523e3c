package org.ziggurat.app.window;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.scene.Node;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The settings that decide how an input is read at all. It opens when one cannot be. */
final class ReadingSection {
  private ReadingSection() {}

  static Node of(MainModel model, SettingRows rows) {
    Predicate<InputTraits> mayBeRaw =
        now -> (now.failsToOpen() && !now.isFolder()) || Options.raw().stream().anyMatch(now::has);
    return new FoldingSection(
            "reading",
            "How it is read",
            rows.add(
                Options.PATTERN,
                InputTraits::isFolder,
                field -> pattern(field, model),
                "Select a part of a name, then press what it stands for."),
            rows.add(
                Options.RAW_SHAPE,
                mayBeRaw,
                ReadingSection::rawShape,
                "For a file of bare voxels, with no header that says this."),
            rows.choice(Options.RAW_TYPE, mayBeRaw, "Not raw", ""),
            rows.add(
                Options.RAW_OFFSET,
                mayBeRaw,
                field -> NumberBoxes.single(field, NumberBoxes.Rule.WHOLE, "", "None"),
                ""),
            rows.plain(
                Options.RAW_BIG_ENDIAN,
                mayBeRaw,
                "The highest byte comes first, as ImageJ saves it."),
            rows.plain(
                Options.FILL_GAPS, InputTraits::failsToOpen, "Missing planes are read as zeros."),
            rows.plain(
                Options.KEEP_PRIVATE,
                _ -> true,
                "The vendor's full metadata and a slide's label can identify a patient."),
            rows.plain(
                Options.BIO_FORMATS,
                now -> !now.isFolder(),
                "Even if Ziggurat can read this file itself."),
            rows.add(
                Options.READER_OPTION,
                now -> now.has(Options.BIO_FORMATS) || now.isReadByBioFormats(),
                field -> FieldControls.lines(field, "zeissczi.autostitch=false"),
                "One on each line, as the Bio-Formats manual gives them."))
        .openWhen(rows.traits().map(InputTraits::failsToOpen));
  }

  private static Node pattern(OptionField field, MainModel model) {
    return Widgets.column(
        "option",
        new PatternEditor(field, model.setup().traitsProperty()),
        Controls.shownWhen(
            model
                .selection()
                .currentProperty()
                .flatMap(item -> item == null ? null : item.looseFolderProperty())
                .orElse(false),
            Widgets.link(
                "split-slices", "Treat each file as an image of its own", model::splitFolder)));
  }

  /** The boxes go from the fastest axis to the slowest, and the option the other way. */
  private static Node rawShape(OptionField field) {
    Function<List<String>, String> join =
        sizes -> {
          if (sizes.subList(0, 2).contains("")) {
            throw new SettingsException("A raw file needs a width and a height.");
          }
          return sizes.reversed().stream()
              .dropWhile(String::isEmpty)
              .map(size -> size.isEmpty() ? "1" : size)
              .collect(Collectors.joining(","));
        };
    return new NumberBoxes(
        field,
        NumberBoxes.Rule.COUNT,
        List.of("Width", "Height", "Slices", "Channels", "Time points"),
        join,
        text -> NumberBoxes.atCommas(text).reversed());
  }
}
