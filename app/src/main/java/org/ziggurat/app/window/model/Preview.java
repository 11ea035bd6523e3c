package org.ziggurat.app.window.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.queue.QueueEntry;
import org.ziggurat.app.queue.QueueEntry.State;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.WellName;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Wells;
import org.ziggurat.viewer.ChannelModel;
import org.ziggurat.viewer.Coverage;
import org.ziggurat.viewer.PlateModel;
import org.ziggurat.viewer.ViewerModel;

/** Decides what the viewer shows of the selected item: its source, its result or both. */
public final class Preview {
  private final ViewerModel viewer = new ViewerModel(Platform::runLater);
  private final SelectedItemModel selectedItem = new SelectedItemModel(this::readersClosed);
  private final ObjectProperty<Mode> mode = new SimpleObjectProperty<>(Mode.SOURCE);
  private final ObjectProperty<List<Series>> seriesList = new SimpleObjectProperty<>(List.of());
  private final IntegerProperty seriesIndex = new SimpleIntegerProperty();
  private final PlateModel plate = new PlateModel(seriesIndex, this::wellsChosen);
  private final BooleanProperty writtenShown = new SimpleBooleanProperty(true);
  private final List<Supplier<CompletableFuture<Void>>> otherReaders = new ArrayList<>();
  private final MosaicPreview mosaic;
  private final SavedDisplay display;
  private final SettingsForm form;
  private final Messages messages;
  private Subscription following = Subscription.EMPTY;
  private @Nullable QueueItem item;
  private Optional<Source> reference = Optional.empty();
  private int shownIndex;
  private boolean showsResult;
  private long bytesBefore;
  private boolean updatingOverlay;

  /** What the viewer can show of an item that is done. */
  public enum Mode {
    SOURCE("Source"),
    RESULT("Result"),
    COMPARE("Compare");

    private final String label;

    Mode(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  Preview(SettingsForm form, Messages messages) {
    this.form = form;
    this.messages = messages;
    mosaic = new MosaicPreview(form, viewer);
    display = new SavedDisplay(form, viewer);
    Stream.of(selectedItem.sourceProperty(), selectedItem.resultProperty(), mode, seriesIndex)
        .forEach(property -> property.subscribe((_, _) -> show()));
    writtenShown.subscribe((_, _) -> updateOverlay());
    viewer.overlay().cropProperty().subscribe((_, crop) -> cropDrawn(crop));
  }

  public ViewerModel viewer() {
    return viewer;
  }

  public PlateModel plate() {
    return plate;
  }

  public MosaicPreview mosaic() {
    return mosaic;
  }

  public SelectedItemModel selectedItem() {
    return selectedItem;
  }

  public ReadOnlyObjectProperty<Mode> modeProperty() {
    return mode;
  }

  /** The series of the dataset in view. */
  public ReadOnlyObjectProperty<List<Series>> seriesListProperty() {
    return seriesList;
  }

  public IntegerProperty seriesIndexProperty() {
    return seriesIndex;
  }

  /** Whether the regions that a running conversion has written are tinted. */
  public BooleanProperty writtenShownProperty() {
    return writtenShown;
  }

  /** Registers another reader of {@link #seriesListProperty()}, for which closing must wait. */
  public void addReader(Supplier<CompletableFuture<Void>> released) {
    otherReaders.add(released);
  }

  /** What the viewer has read since this item was selected. */
  public long bytesRead() {
    return viewer.meter().bytes() - bytesBefore;
  }

  public void setMode(Mode next) {
    mode.set(next);
    if (next != Mode.SOURCE) {
      selectedItem.openResult(
          failure -> {
            mode.set(Mode.SOURCE);
            messages.report(Problem.of("the result", failure));
          });
    }
  }

  void follow(@Nullable QueueItem next) {
    following.unsubscribe();
    item = next;
    bytesBefore = viewer.meter().bytes();
    selectedItem.follow(next);
    mode.set(Mode.SOURCE);
    seriesIndex.set(0);
    plate.forgetWell();
    viewer.overlay().croppingProperty().set(false);
    if (next != null) {
      following =
          Subscription.combine(
              next.onChange(this::updateOverlay, QueueEntry::settings),
              next.progressProperty().subscribe((_, _) -> updateOverlay()),
              next.observe(QueueEntry::state).subscribe((_, state) -> stateChanged(state)));
    }
  }

  private void stateChanged(State state) {
    if (state != State.DONE) {
      mode.set(Mode.SOURCE);
    }
    viewer.overlay().croppingProperty().set(false);
    updateOverlay();
  }

  /** The dataset in view, or null. */
  @Nullable Dataset dataset() {
    Dataset result = mode.get() == Mode.SOURCE ? null : selectedItem.resultProperty().get();
    return result != null ? result : selectedItem.sourceProperty().get();
  }

  private void show() {
    Dataset result = selectedItem.resultProperty().get();
    Dataset dataset = dataset();
    plate.show(dataset);
    seriesList.set(dataset == null ? List.of() : dataset.series());
    if (dataset == null) {
      viewer.clear();
      mosaic.update(Optional.empty(), false);
      return;
    }
    int index = Math.min(seriesIndex.get(), dataset.series().size() - 1);
    if (index != seriesIndex.get()) {
      seriesIndex.set(index);
      return;
    }
    Series series = dataset.series().get(index);
    Optional<Source> left =
        result != null && mode.get() == Mode.COMPARE ? original(series, index) : Optional.empty();
    if (!series.equals(viewer.seriesProperty().get()) || !left.equals(reference)) {
      if (left.isPresent()) {
        viewer.compare(left.get(), series);
      } else if ((index == shownIndex || dataset.plate().isPresent())
          && viewer.info().isPresent()) {
        // The wells of a plate are compared with each other, so they keep the view and the
        // contrast.
        viewer.showInPlace(series);
      } else {
        viewer.show(series);
      }
    }
    boolean isResult = result != null && mode.get() != Mode.SOURCE;
    if (isResult != showsResult) {
      // A result must look as it will in any other program, whatever was done to the source's view.
      display.update(Optional.empty());
      viewer.soloProperty().set(ViewerModel.NO_SOLO);
      viewer.channels().forEach(ChannelModel::reset);
    }
    showsResult = isResult;
    reference = left;
    shownIndex = index;
    updateOverlay();
  }

  /** The part of the source that an image of the result was made from. */
  private Optional<Source> original(Series converted, int index) {
    ImageInfo info = converted.image().info();
    List<Source> images =
        selectedItem.planned().stream()
            .flatMap(planned -> planned.chosen().series().stream())
            .map(Series::image)
            .toList();
    // A plate is stored well by well, which need not be the order of its source.
    List<Source> sameName =
        images.stream().filter(each -> each.info().name().equals(info.name())).toList();
    Optional<Source> found =
        (sameName.size() == 1 ? sameName.stream() : images.stream().skip(index))
            .findFirst()
            .filter(each -> each.info().shape().equals(info.shape()));
    if (found.isEmpty()) {
      messages.tell(
          Note.Tone.WARNING,
          "The source no longer matches this result, so only the result is shown.");
    }
    return found;
  }

  /**
   * Draws the crop, the chosen wells and the written regions, which are shown only over the source.
   */
  private void updateOverlay() {
    Optional<QueueItem> onSource = Optional.ofNullable(item).filter(_ -> mode.get() == Mode.SOURCE);
    mosaic.update(
        onSource.map(QueueItem::settings), onSource.filter(QueueItem::isReady).isPresent());
    display.update(Optional.ofNullable(item).filter(_ -> !showsResult).map(QueueItem::settings));
    viewer.overlay().cropAdjustableProperty().set(onSource.filter(QueueItem::isReady).isPresent());
    Optional<Box> crop =
        onSource.flatMap(
            each -> viewer.info().flatMap(info -> SourceChoices.crop(each.settings(), info)));
    Optional<Wells> wells = onSource.flatMap(each -> each.settings().get(Options.WELLS));
    plate.chosenProperty().set(well -> wells.isEmpty() || wells.get().contains(well));
    plate.choosableProperty().set(onSource.filter(QueueItem::isReady).isPresent());
    updatingOverlay = true;
    viewer.overlay().cropProperty().set(crop.orElse(null));
    updatingOverlay = false;
    Coords corner = crop.map(Box::min).orElse(Coords.ZEROS);
    Optional<Coverage> written =
        onSource
            .filter(each -> writtenShown.get() && each.state().isActive())
            .flatMap(
                each ->
                    each.entry()
                        .run()
                        .flatMap(
                            run ->
                                run.coverage(
                                    SourceChoices.outputIndex(
                                        each.settings(),
                                        selectedItem.sourceProperty().get(),
                                        shownIndex))));
    viewer.overlay().coverageProperty().set(written.map(each -> each.movedTo(corner)).orElse(null));
  }

  private void wellsChosen(Set<WellName> wells) {
    form.change(settings -> SourceChoices.withWells(settings, wells));
  }

  private void cropDrawn(@Nullable Box crop) {
    if (!updatingOverlay
        && crop != null
        && item != null
        && SourceChoices.transforms(item.settings())) {
      messages.tell(
          Note.Tone.WARNING,
          "A crop comes before a transform, so remove the transform to draw one, or type its"
              + " numbers under Image.");
      Platform.runLater(this::updateOverlay);
    } else if (!updatingOverlay && crop != null) {
      viewer
          .info()
          .ifPresent(info -> form.change(settings -> SourceChoices.withCrop(settings, crop, info)));
    }
  }

  private CompletableFuture<Void> readersClosed() {
    return otherReaders.stream()
        .map(Supplier::get)
        .reduce(viewer.released(), CompletableFuture::allOf);
  }
}
