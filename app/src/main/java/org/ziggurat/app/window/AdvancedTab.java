package org.ziggurat.app.window;

import java.util.List;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import org.ziggurat.Ziggurat;
import org.ziggurat.app.window.model.InputTraits;
import org.ziggurat.app.window.model.OptionField;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Shards;
import org.ziggurat.viewer.Controls;
import org.ziggurat.viewer.TypedNumber;

/** The tab that says how the output is stored, and how the work is done. */
final class AdvancedTab {
  private static final double GIBIBYTE = 1L << 30;

  private AdvancedTab() {}

  static Node of(SettingRows rows) {
    return Widgets.column("page", Widgets.column("folds", storage(rows), run(rows), server(rows)));
  }

  private static Node storage(SettingRows rows) {
    Predicate<InputTraits> hasPyramid = now -> now.format() != OutputFormat.TIFF_SLICES;
    return new FoldingSection(
            "storage",
            "Storage",
            rows.choice(Options.FORMAT, _ -> true, "Automatic", ""),
            rows.plain(
                Options.ELEMENT,
                writes(OutputFormat.SPATIALDATA),
                "The image's name in the store, if not its own."),
            rows.add(
                Options.COMPRESSION, _ -> true, field -> compression(field, rows.traits()), ""),
            rows.add(Options.CHUNKS, hasPyramid, NumberBoxes::shape, ""),
            rows.add(
                Options.SHARDS,
                writes(OutputFormat.OME_ZARR_05, OutputFormat.OZX),
                AdvancedTab::shards,
                ""),
            rows.add(
                Options.LEVELS,
                hasPyramid,
                field ->
                    NumberBoxes.single(
                        field, NumberBoxes.Rule.COUNT, "", "Until a plane fits one chunk"),
                ""),
            rows.choice(Options.DOWNSAMPLE, hasPyramid, "Automatic", ""),
            rows.choice(
                Options.DOWNSAMPLE_AXES, hasPyramid.and(InputTraits::isStack), "Automatic", ""),
            rows.choice(
                Options.ENGINE,
                writes(OutputFormat.N5, OutputFormat.BDV_N5, OutputFormat.OME_ZARR_04),
                "Built in",
                ""))
        .opened();
  }

  private static Node run(SettingRows rows) {
    return new FoldingSection(
        "run",
        "The run",
        rows.plain(
            Options.VERIFY, _ -> true, "Reads the source again, and compares every level with it."),
        rows.add(
            Options.THREADS,
            _ -> true,
            field -> NumberBoxes.single(field, NumberBoxes.Rule.COUNT, "", "One for each core"),
            ""),
        rows.add(Options.MEMORY, _ -> true, AdvancedTab::memory, ""),
        rows.choice(Options.DEVICE, InputTraits::isResampled, "Automatic", ""),
        rows.plain(Options.OVERWRITE, _ -> true, "For this run, without asking."),
        rows.plain(Options.RESUME, _ -> true, ""),
        rows.plain(Options.IGNORE_FREE_SPACE, _ -> true, ""),
        rows.plain(Options.NO_SYNC, _ -> true, "Faster, but not safe against a power cut."));
  }

  private static Node server(SettingRows rows) {
    return new FoldingSection(
            "server",
            "S3 server",
            rows.plain(
                Options.S3_ENDPOINT,
                InputTraits::usesS3,
                "Such as https://s3.example.org, unless it is Amazon's."),
            rows.plain(
                Options.S3_REGION,
                InputTraits::usesS3,
                "Such as eu-west-2, unless the profile says."),
            rows.plain(
                Options.S3_PROFILE,
                InputTraits::usesS3,
                "Whose keys are used, unless they are the default ones."),
            rows.plain(Options.S3_ANONYMOUS, InputTraits::usesS3, "Uses no keys."))
        .opened();
  }

  private static Predicate<InputTraits> writes(OutputFormat... formats) {
    return now -> List.of(formats).contains(now.format());
  }

  /** The codecs that the format can hold, and the chosen one's level. */
  private static Node compression(OptionField field, ObservableValue<InputTraits> traits) {
    TextField level = Controls.named("compression-level", "Compression level", new TextField());
    level.setPromptText("Level");
    level.setPrefColumnCount(4);
    level.setMinWidth(Region.USE_PREF_SIZE);
    ChoiceList codecs =
        new ChoiceList(
            field,
            "Automatic",
            codec -> {
              level.setText("");
              field.enter(codec);
            });
    traits
        .map(InputTraits::format)
        .subscribe(
            format ->
                codecs.offer(
                    Ziggurat.codecs(format).stream()
                        .map(codec -> ChoiceList.Entry.of(field.option(), codec.toString()))
                        .toList()));
    field.showIn(
        text -> {
          String[] parts = text.split(":", 2);
          codecs.showText(parts[0]);
          level.setText(parts.length == 2 ? parts[1] : "");
        });
    level
        .textProperty()
        .subscribe(
            (_, text) -> {
              if (!level.isFocused() || codecs.text().isEmpty()) {
                return;
              }
              if (text.strip().matches("\\d{0,4}")) {
                field.enter(codecs.text() + (text.isBlank() ? "" : ":" + text.strip()));
              } else {
                field.reject("A level of compression is a small whole number.");
              }
            });
    ObservableValue<Boolean> hasLevels =
        codecs
            .valueProperty()
            .map(
                codec ->
                    !codec.text().isEmpty() && Options.COMPRESSION.parse(codec.text()).level() > 0)
            .orElse(false);
    return Widgets.row(Controls.growing(codecs), Controls.shownWhen(hasLevels, level));
  }

  private static Node shards(OptionField field) {
    String none = Shards.NONE.toString();
    NumberBoxes shape = NumberBoxes.shape(field);
    CheckBox apart =
        Controls.named(
            "no-shards",
            "No shards: a file for each chunk",
            new CheckBox("No shards: a file for each chunk"));
    field.showIn(text -> apart.setSelected(text.equals(none)));
    apart.setOnAction(
        _ -> {
          shape.show("");
          field.enter(apart.isSelected() ? none : "");
        });
    return Widgets.column(
        "section", Controls.shownWhen(apart.selectedProperty().not(), shape), apart);
  }

  private static Node memory(OptionField field) {
    NumberBoxes size =
        new NumberBoxes(
            field,
            NumberBoxes.Rule.POSITIVE,
            List.of("At most, in GiB"),
            typed -> typed.getFirst() + "g",
            text -> List.of(TypedNumber.print(Options.MEMORY.parse(text) / GIBIBYTE, 4)));
    size.box(0).setPromptText("Half of the machine's");
    return size;
  }
}
