package org.ziggurat.app.window;

import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.ziggurat.app.window.model.ImageFacts;
import org.ziggurat.app.window.model.JobSetupModel;
import org.ziggurat.app.window.model.MainModel;
import org.ziggurat.app.window.model.Note;
import org.ziggurat.app.window.model.NumberText;
import org.ziggurat.app.window.model.PlanSummary;
import org.ziggurat.app.window.model.Presets;
import org.ziggurat.app.window.model.SetupSummary;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.viewer.Controls;

/** The right of the window before a conversion: the settings, the plan and the Convert button. */
final class SetupPane extends VBox {
  private final MainModel model;
  private final JobSetupModel setup;
  private final TabPane tabs = Controls.named("tabs", "Settings", Controls.growing(new TabPane()));
  private final Map<Tab, SettingRows> rows = new LinkedHashMap<>();
  private final Map<Tab, Runnable> unfilled = new HashMap<>();

  SetupPane(MainModel model) {
    this.model = model;
    setup = model.setup();
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    addTab("Output", this::outputPage);
    addTab("Image", each -> ImageTab.of(model, each));
    addTab("Transform", each -> TransformTab.of(model, each));
    addTab("Advanced", AdvancedTab::of);
    addTab("Info", _ -> infoPage());
    tabs.getSelectionModel().selectedItemProperty().subscribe(this::fill);
    getStyleClass().add("setup-pane");
    getChildren().addAll(tabs, footer());
    setup
        .pointedAtProperty()
        .subscribe((_, option) -> Optional.ofNullable(option).ifPresent(this::reveal));
    sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe(_ -> model.form().endStep());
    addEventFilter(KeyEvent.KEY_PRESSED, event -> EditMenu.takeShortcut(event, model.form()));
  }

  /** A tab's controls are made when it is first needed, which keeps the window quick to open. */
  private void addTab(String title, Function<SettingRows, Node> page) {
    Tab tab = new Tab(title);
    tab.setId("tab-" + title.toLowerCase(Locale.ROOT));
    SettingRows own = new SettingRows(model.form(), setup);
    rows.put(tab, own);
    unfilled.put(tab, () -> tab.setContent(Widgets.scrolling(page.apply(own))));
    tabs.getTabs().add(tab);
  }

  private void fill(Tab tab) {
    Optional.ofNullable(unfilled.remove(tab)).ifPresent(Runnable::run);
  }

  /** Opens the tab and the section that hold an option's control, and focuses that. */
  private void reveal(Option<?> option) {
    for (Map.Entry<Tab, SettingRows> tab : rows.entrySet()) {
      fill(tab.getKey());
      Optional<Node> row = tab.getValue().rowOf(option);
      if (row.isPresent()) {
        tabs.getSelectionModel().select(tab.getKey());
        Controls.setShown(row.get(), true);
        Stream.iterate(row.get(), Objects::nonNull, Node::getParent)
            .filter(FoldingSection.class::isInstance)
            .forEach(section -> ((FoldingSection) section).opened());
        applyCss();
        layout();
        controlsIn(row.get()).findFirst().ifPresent(Node::requestFocus);
        return;
      }
    }
  }

  private static Stream<Node> controlsIn(Node node) {
    if (!node.isVisible() || node.isDisabled()) {
      return Stream.empty();
    }
    return node instanceof Pane pane
        ? pane.getChildren().stream().flatMap(SetupPane::controlsIn)
        : Stream.of(node).filter(Node::isFocusTraversable);
  }

  private Node outputPage(SettingRows own) {
    Node presets = presets();
    own.put(Options.PRESET, presets);
    return Widgets.column(
        "page",
        growthWarning(),
        presets,
        destination(),
        Widgets.notes(setup.observe(SetupSummary::readerNotes)),
        calibrationWarning(),
        plan());
  }

  private Node infoPage() {
    VBox page = Widgets.column("page");
    page.setId("info");
    setup
        .facts()
        .subscribe(
            groups ->
                page.getChildren().setAll(groups.stream().map(SetupPane::factSection).toList()));
    return page;
  }

  private static Node factSection(ImageFacts.Group group) {
    FactTable table = new FactTable("facts-" + group.heading());
    table.show(group.facts());
    return Widgets.section(group.heading(), table);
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

  private Node calibrationWarning() {
    return Controls.shownWhen(
        setup.observe(summary -> !summary.uncalibrated().isEmpty()),
        Widgets.callout(
            Note.Tone.WARNING,
            Widgets.sentence("uncalibrated", setup.observe(SetupSummary::uncalibrated)),
            Widgets.link(
                "set-voxel-size",
                "Enter the voxel size",
                () -> setup.pointAt(Options.VOXEL_SIZE))));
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
        Controls.shownWhen(setup.obstacle().isNotEmpty(), RemedyLinks.of("mend-", setup)),
        Controls.shownWhen(
            setup.obstacle().isEmpty(), Widgets.row(headline, Controls.gap(), apply)),
        Widgets.row(copy, convert));
  }
}
