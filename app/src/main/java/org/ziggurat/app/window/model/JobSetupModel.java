package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.data.WindowWording;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;

/** The selected item before it is converted: its settings, and what they will lead to. */
public final class JobSetupModel {
  private final SettingsForm form;
  private final Preview preview;
  private final SelectedItemModel selectedItem;
  private final ObservableValue<@Nullable QueueItem> selected;
  private final ObjectProperty<SetupSummary> summary = new SimpleObjectProperty<>();
  private final ObjectProperty<InputTraits> traits = new SimpleObjectProperty<>();
  private final ObjectProperty<List<Option<?>>> remedies = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<@Nullable Option<?>> pointedAt = new SimpleObjectProperty<>();
  private final StringBinding obstacle;
  private final BooleanBinding convertible;

  JobSetupModel(ObservableValue<@Nullable QueueItem> selected, SettingsForm form, Preview preview) {
    this.selected = selected;
    this.form = form;
    this.preview = preview;
    selectedItem = preview.selectedItem();
    obstacle =
        Bindings.when(form.errorProperty().isEmpty())
            .then(selectedItem.refusalProperty())
            .otherwise(form.errorProperty());
    convertible = obstacle.isEmpty().and(selectedItem.sourceProperty().isNotNull());
    summarise();
    Stream.of(
            selected,
            selectedItem.sourceProperty(),
            selectedItem.planResultProperty(),
            selectedItem.problemProperty(),
            selectedItem.fileInFolderProperty(),
            form.settingsProperty(),
            form.folderProperty(),
            preview.seriesIndexProperty())
        .forEach(value -> value.subscribe((_, _) -> summarise()));
    Stream.of(obstacle, form.firstWrongProperty(), selectedItem.problemProperty())
        .forEach(value -> value.subscribe((_, _) -> findRemedies()));
    selected.subscribe((_, _) -> pointedAt.set(null));
  }

  public ReadOnlyObjectProperty<InputTraits> traitsProperty() {
    return traits;
  }

  /** The options that would mend the obstacle or let the input open, the likeliest first. */
  public ReadOnlyObjectProperty<List<Option<?>>> remediesProperty() {
    return remedies;
  }

  /** The option whose control was last asked for, or null. */
  public ReadOnlyObjectProperty<@Nullable Option<?>> pointedAtProperty() {
    return pointedAt;
  }

  /** Asks the window to show an option's control, and to give it the focus. */
  public void pointAt(Option<?> option) {
    pointedAt.set(null);
    pointedAt.set(option);
  }

  /** The facts of the image in view. They are worked out only while somebody follows them. */
  public ObservableValue<List<ImageFacts.Group>> facts() {
    return traits
        .flatMap(
            now ->
                selectedItem
                    .planResultProperty()
                    .map(result -> result == null ? null : facts(now, result)))
        .orElse(List.of());
  }

  private List<ImageFacts.Group> facts(InputTraits now, OpenInput.PlanResult result) {
    int inOutput =
        SourceChoices.outputIndex(
            now.settings(), result.stored(), preview.seriesIndexProperty().get());
    Optional<ImageInfo> written =
        result
            .planned()
            .map(planned -> planned.chosen().series())
            .filter(all -> inOutput >= 0 && inOutput < all.size())
            .map(all -> all.get(inOutput).image().info());
    return now.arranged()
        .map(info -> ImageFacts.of(result.stored().format(), info, written, now.format()))
        .orElse(List.of());
  }

  /** Follows one part of the summary, such as {@code SetupSummary::plan}. */
  public <T> ObservableValue<T> observe(Function<SetupSummary, T> part) {
    return summary.map(part);
  }

  /** The error in the settings that prevents converting, or empty. */
  public StringBinding obstacle() {
    return obstacle;
  }

  public BooleanBinding convertible() {
    return convertible;
  }

  /** Converts only the series that is in view. */
  public void keepShownSeries() {
    form.change(
        settings -> SourceChoices.withSeries(settings, preview.seriesIndexProperty().get()));
  }

  public void setSeries(IndexOrder order) {
    form.change(settings -> order.writtenTo(settings.without(Options.WELLS), Options.SERIES));
  }

  public void setChannels(IndexOrder order) {
    form.change(traits.get().channels().withOrder(order)::writtenTo);
  }

  /** An empty name gives the source's back. */
  public void renameChannel(int channel, String name) {
    form.type(Options.CHANNEL_NAMES, traits.get().channels().withName(channel, name)::writtenTo);
  }

  public void colourChannel(int channel, int rgb) {
    ChannelSettings all = traits.get().channels();
    form.change(all.withChoice(channel, all.choice(channel).withRgb(rgb))::writtenTo);
  }

  /** Starts a deskew with a microscope's usual values, and turns the view to where it shows. */
  public void chooseMicroscope(Microscope kind) {
    if (kind == Microscope.NONE) {
      form.clear(Microscope.OPTIONS);
    } else {
      form.change(kind::writtenTo);
      preview.viewer().camera().setPlane(kind.sideView());
    }
  }

  /** Takes the format or the codec that keeps this result small. Later images do not inherit it. */
  public void chooseCompact() {
    growth()
        .flatMap(SizeEstimate.Growth::choice)
        .ifPresent(choice -> form.changeOnlyThis(choice.settings()));
  }

  private Optional<SizeEstimate.Growth> growth() {
    return selectedItem.planned().flatMap(OpenInput.Planned::size).flatMap(SizeEstimate::growth);
  }

  private static String describe(SizeEstimate.Growth growth) {
    return WindowWording.of(
        growth.warning()
            + growth
                .choice()
                .map(each -> " " + each.name() + " " + each.effect() + ".")
                .orElse(""));
  }

  /** A sentence on the voxel sizes that a dataset lacks, if it lacks any. */
  private static Optional<String> missingCalibration(Dataset dataset) {
    for (Series series : dataset.series()) {
      ImageInfo info = series.image().info();
      List<Axis> axes = NumberText.spatial(info.shape().z() == 1).toList();
      List<String> missing =
          axes.stream()
              .filter(axis -> !info.calibration().get(axis).physical())
              .map(Axis::letter)
              .toList();
      if (!missing.isEmpty()) {
        return Optional.of(
            (missing.size() == axes.size()
                    ? "The voxel size"
                    : "The voxel size along " + String.join(" and ", missing))
                + " is not recorded, so the result will lack it too.");
      }
    }
    return Optional.empty();
  }

  private void findRemedies() {
    Problem problem = selectedItem.problemProperty().get();
    remedies.set(
        form.firstWrongProperty()
            .get()
            .map(field -> List.<Option<?>>of(field.option()))
            .orElseGet(
                () ->
                    WindowWording.remedies(problem == null ? obstacle.get() : problem.sentence())));
  }

  private void summarise() {
    QueueItem item = selected.getValue();
    Dataset source = selectedItem.sourceProperty().get();
    int series = preview.seriesIndexProperty().get();
    traits.set(InputTraits.of(item, selectedItem, series));
    Optional<OpenInput.Planned> planned = selectedItem.planned();
    int inOutput = item == null ? 0 : SourceChoices.outputIndex(item.settings(), source, series);
    summary.set(
        new SetupSummary(
            source == null ? List.of() : source.notes().stream().map(Note::info).toList(),
            planned
                .map(
                    each -> PlanSummary.of(each.plan(), inOutput, each.outputStatus(), each.size()))
                .orElse(PlanSummary.EMPTY),
            growth().map(JobSetupModel::describe).orElse(""),
            growth().flatMap(SizeEstimate.Growth::choice).map(SizeEstimate.Choice::name).orElse(""),
            planned.flatMap(each -> missingCalibration(each.chosen())).orElse(""),
            planned.filter(each -> each.outputStatus().exists()).isPresent(),
            item == null ? "" : item.entry().usualName(),
            item == null ? "" : item.entry().usualFolder().text()));
  }
}
