package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.ImageSummary;
import org.ziggurat.app.window.model.JobSetupModel;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.app.window.model.PlanSummary;
import org.ziggurat.app.window.model.Presets;
import org.ziggurat.app.window.model.Preview;
import org.ziggurat.app.window.model.SetupSummary;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The right of the window before a conversion: the settings, the plan and the Convert button. */
final class SetupPane extends VBox {
  private final MainModel model;
  private final JobSetupModel setup;
  private final TabPane tabs = Controls.named("tabs", "Settings", Controls.growing(new TabPane()));
  private final Tab source = new Tab("Source");

  SetupPane(MainModel model) {
    this.model = model;
    setup = model.setup();
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    Tab output =
        new Tab(
            "Output",
            page(
                rawOffer(),
                growthWarning(),
                presets(),
                destination(),
                readerNotes(),
                calibrationWarning(),
                plan()));
    Tab advanced = new Tab("Advanced");
    fillWhenOpened(source, this::sourcePage);
    fillWhenOpened(
        advanced,
        () -> page(options("Output", Option.Group.OUTPUT), options("Run", Option.Group.RUN)));
    Tab transform = new Tab("Transform");
    fillWhenOpened(transform, () -> page(new TransformPanel(model.form())));
    tabs.getTabs().addAll(output, source, transform, advanced);
    tabs.getTabs().forEach(tab -> tab.setId("tab-" + tab.getText().toLowerCase(Locale.ROOT)));
    getChildren().addAll(tabs, footer());
  }

  private static void fillWhenOpened(Tab tab, Supplier<Node> content) {
    tab.setOnSelectionChanged(
        _ -> {
          if (tab.getContent() == null) {
            tab.setContent(content.get());
          }
        });
  }

  private static Node page(Node... sections) {
    return Widgets.scrolling(Widgets.column("page", sections));
  }

  private Node presets() {
    Presets presets = model.presets();
    ComboBox<Presets.Choice> menu =
        Controls.named("preset", "Preset", new ComboBox<>(presets.choices()));
    menu.setVisibleRowCount(20); // Users' own presets come last, and should show without scrolling.
    menu.setMinWidth(0);
    presets.currentProperty().subscribe(menu::setValue);
    menu.setOnAction(
        _ -> {
          Presets.Choice choice = menu.getValue();
          if (choice != null
              && (menu.isShowing() || menu.isFocused())
              && !choice.equals(presets.currentProperty().get())) {
            presets.choose(choice);
          }
        });
    Button delete =
        Controls.iconButton(
            "delete-preset", Feather.TRASH_2, "Delete this preset", presets::deleteCurrent);
    return Widgets.section(
        "To be opened in",
        Widgets.row(
            Controls.growing(menu),
            Controls.shownWhen(presets.currentProperty().map(Presets.Choice::isOwn), delete),
            Controls.iconButton(
                "save-preset",
                Feather.BOOKMARK,
                "Save these settings as a preset",
                presets::askToSave)),
        Widgets.sentence(
            "preset-help", presets.currentProperty().map(Presets.Choice::help), "hint"));
  }

  private Node destination() {
    TextField folder = Controls.named("output-folder", "Output folder", new TextField());
    folder.promptTextProperty().bind(setup.observe(SetupSummary::usualFolder));
    folder.textProperty().bindBidirectional(model.form().folderProperty());
    TextField name = Controls.named("output-name", "Output name", new TextField());
    name.promptTextProperty().bind(setup.observe(SetupSummary::usualName));
    name.textProperty().bindBidirectional(model.form().nameProperty());
    Label exists =
        Controls.paragraph(
            "This exists already. You will be asked what to do.", "hint", Styles.WARNING);
    return Widgets.section(
        "Save as",
        name,
        Widgets.row(
            Controls.growing(folder),
            Controls.iconButton(
                "choose-folder",
                Feather.FOLDER,
                "Choose the output folder",
                model::chooseOutputFolder)),
        Controls.shownWhen(setup.observe(SetupSummary::outputExists), exists));
  }

  /** The reader's notes, repeated here for users who never open the Source tab. */
  private Node readerNotes() {
    return Widgets.notes(setup.observe(SetupSummary::image).map(ImageSummary::notes));
  }

  private Node growthWarning() {
    ObservableValue<String> choice = setup.observe(SetupSummary::compactChoice);
    Button compact = Widgets.link("choose-compact", "", setup::chooseCompact);
    compact.textProperty().bind(choice.map(name -> "Use " + name));
    return Controls.shownWhen(
        setup.observe(summary -> !summary.growth().isEmpty()),
        Widgets.callout(
            Note.Tone.WARNING,
            Widgets.sentence("growth", setup.observe(SetupSummary::growth)),
            Controls.shownWhen(choice.map(name -> !name.isEmpty()), compact)));
  }

  /** Opens the Source tab at an option's control. */
  private void goTo(Option<?> option) {
    tabs.getSelectionModel().select(source);
    tabs.applyCss();
    tabs.layout();
    tabs.lookup("#option-" + option.name()).requestFocus();
  }

  /** Leads from an error that asks for the raw options to their controls. */
  private Node rawOffer() {
    return Controls.shownWhen(
        model
            .preview()
            .selectedItem()
            .problemProperty()
            .map(problem -> problem == null ? "" : problem.sentence())
            .map(sentence -> sentence.contains(Options.RAW_SHAPE.toString()))
            .orElse(false),
        Widgets.callout(
            Note.Tone.INFO,
            Controls.paragraph("A file of bare voxels does not say how they are laid out."),
            Widgets.link(
                "describe-raw", "Enter its shape and type", () -> goTo(Options.RAW_SHAPE))));
  }

  private Node calibrationWarning() {
    return Controls.shownWhen(
        setup.observe(summary -> !summary.uncalibrated().isEmpty()),
        Widgets.callout(
            Note.Tone.WARNING,
            Widgets.sentence("uncalibrated", setup.observe(SetupSummary::uncalibrated)),
            Widgets.link(
                "set-voxel-size", "Enter the voxel size", () -> goTo(Options.VOXEL_SIZE))));
  }

  private Node plan() {
    ObservableValue<PlanSummary> plan = setup.observe(SetupSummary::plan);
    VBox summary =
        Widgets.column(
            "sections",
            Widgets.notes(plan.map(PlanSummary::notes)),
            Widgets.section(
                "Levels",
                Controls.styled(
                    FactTable.following("levels", plan.map(PlanSummary::levels)), "levels")),
            Widgets.section("Plan", FactTable.following("plan", plan.map(PlanSummary::facts))));
    return Controls.shownWhen(plan.map(each -> !each.levels().isEmpty()), summary);
  }

  private Node sourcePage() {
    ObservableValue<ImageSummary> image = setup.observe(SetupSummary::image);
    Preview preview = model.preview();
    VBox shortcuts =
        Widgets.column(
            "links",
            Widgets.link(
                "draw-crop",
                "Draw a crop on the image",
                () -> preview.viewer().overlay().croppingProperty().set(true)),
            Controls.shownWhen(
                preview.seriesListProperty().map(list -> list.size() > 1),
                Widgets.link(
                    "keep-series", "Keep only the series in view", setup::keepShownSeries)),
            Controls.shownWhen(
                preview
                    .viewer()
                    .seriesProperty()
                    .map(_ -> preview.viewer().channels().size() > 1)
                    .orElse(false),
                Widgets.link(
                    "keep-channels", "Keep only the ticked channels", setup::keepVisibleChannels)),
            Controls.shownWhen(
                model
                    .selection()
                    .currentProperty()
                    .flatMap(item -> item == null ? null : item.looseFolderProperty())
                    .orElse(false),
                Widgets.link(
                    "split-slices", "Treat each file as an image of its own", model::splitFolder)),
            Widgets.link("reset-source", "Undo all of these", setup::resetSource));
    shortcuts.disableProperty().bind(preview.viewer().seriesProperty().isNull());
    VBox corrections = options("Correct it, or choose a part", Option.Group.SOURCE);
    corrections.getChildren().add(1, shortcuts);
    return page(
        Widgets.column(
            "section",
            FactTable.following("image", image.map(ImageSummary::facts)),
            Widgets.notes(image.map(ImageSummary::notes))),
        corrections,
        MosaicControls.options(model.form()));
  }

  private VBox options(String heading, Option.Group group) {
    Node[] rows =
        model.form().fields(group).stream()
            .filter(field -> !Options.transforms().contains(field.option()))
            .filter(field -> !Options.mosaics().contains(field.option()))
            .map(OptionRow::new)
            .toArray(Node[]::new);
    return Controls.styled(Widgets.section(heading, rows), "options");
  }

  private Node footer() {
    Button convert =
        Controls.growing(Controls.button("convert", "Convert", model::convert, Styles.ACCENT));
    convert.disableProperty().bind(setup.convertible().not());
    Button copy = Controls.button("copy-command", "Copy as command", model::copyCommand);
    copy.disableProperty().bind(setup.convertible().not());
    Button apply =
        Widgets.link("apply", "Apply these settings to other images", model::applyToOthers);
    apply.disableProperty().bind(model.form().errorProperty().isNotEmpty());
    Runnable count =
        () -> {
          int others = model.selection().others().size();
          apply.setText("Apply to " + NumberText.count(others, "other"));
          Controls.setShown(apply, others > 0);
        };
    model.queue().revisionProperty().subscribe(_ -> count.run());
    model.selection().allProperty().subscribe(_ -> count.run());
    model.selection().currentProperty().subscribe(_ -> count.run());
    Label headline = Controls.label("", "hint");
    headline.setId("headline");
    headline.textProperty().bind(setup.observe(SetupSummary::plan).map(PlanSummary::headline));
    return Widgets.column(
        "footer",
        Widgets.sentence("obstacle", setup.obstacle(), "hint", Styles.DANGER),
        Controls.shownWhen(
            setup.obstacle().isEmpty(), Widgets.row(headline, Controls.gap(), apply)),
        Widgets.row(copy, convert));
  }
}
