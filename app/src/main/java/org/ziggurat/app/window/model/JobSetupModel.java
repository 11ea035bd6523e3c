package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Dataset;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.settings.Option;
import org.ziggurat.viewer.ChannelModel;

/** The selected item before it is converted: its settings, and what they will lead to. */
public final class JobSetupModel {
  private final SettingsForm form;
  private final Preview preview;
  private final SelectedItemModel selectedItem;
  private final ObservableValue<@Nullable QueueItem> selected;
  private final ObjectProperty<SetupSummary> summary = new SimpleObjectProperty<>();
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
            preview.seriesIndexProperty())
        .forEach(value -> value.subscribe((_, _) -> summarise()));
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

  /** Converts only the channels that are ticked in the viewer. */
  public void keepVisibleChannels() {
    List<ChannelModel> all = preview.viewer().channels();
    List<Integer> visible =
        IntStream.range(0, all.size())
            .filter(c -> all.get(c).visibleProperty().get())
            .boxed()
            .toList();
    form.change(
        settings ->
            SourceChoices.withChannels(
                settings, visible.size() == all.size() ? List.of() : visible));
  }

  /** Undoes every correction and choice of the source. */
  public void resetSource() {
    form.fields(Option.Group.SOURCE).forEach(field -> field.textProperty().set(""));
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
    return growth.warning()
        + growth.choice().map(each -> " " + each.name() + " " + each.effect() + ".").orElse("");
  }

  private void summarise() {
    QueueItem item = selected.getValue();
    Dataset source = selectedItem.sourceProperty().get();
    int series = preview.seriesIndexProperty().get();
    Optional<OpenInput.Planned> planned = selectedItem.planned();
    int inOutput = item == null ? 0 : SourceChoices.outputIndex(item.settings(), source, series);
    summary.set(
        new SetupSummary(
            source == null || series >= source.series().size()
                ? ImageSummary.EMPTY
                : ImageSummary.of(source, series),
            planned
                .map(
                    each -> PlanSummary.of(each.plan(), inOutput, each.outputStatus(), each.size()))
                .orElse(PlanSummary.EMPTY),
            growth().map(JobSetupModel::describe).orElse(""),
            growth().flatMap(SizeEstimate.Growth::choice).map(SizeEstimate.Choice::name).orElse(""),
            planned.flatMap(each -> ImageSummary.missingCalibration(each.chosen())).orElse(""),
            planned.filter(each -> each.outputStatus().exists()).isPresent(),
            item == null ? "" : item.entry().usualName(),
            item == null ? "" : item.entry().usualFolder().text()));
  }
}
