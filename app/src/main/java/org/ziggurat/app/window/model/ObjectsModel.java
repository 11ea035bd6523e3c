package org.ziggurat.app.window.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.ObjectMeasurement;
import org.ziggurat.app.data.Background;
import org.ziggurat.app.data.HeapWatch;
import org.ziggurat.app.data.Problem;
import org.ziggurat.app.objects.ObjectRows;
import org.ziggurat.app.objects.StoredTables;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.table.AnnData;
import org.ziggurat.viewer.render.ObjectStyle;

/** Finds or measures the table of a mask that is in view, and saves it. */
public final class ObjectsModel {
  private final Preview preview;
  private final Messages messages;
  private final DesktopServices desktop;
  private final Background thread = new Background("objects", Platform::runLater);
  private final BooleanProperty shown = new SimpleBooleanProperty();
  private final ObjectProperty<List<Layer>> layers = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<@Nullable Layer> layer = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable ObjectTableModel> table = new SimpleObjectProperty<>();
  private final ObjectProperty<Origin> origin = new SimpleObjectProperty<>(Origin.NONE);
  private final DoubleProperty fraction = new SimpleDoubleProperty();
  private Request request = new Request();

  /** Where the table comes from. */
  public enum Origin {
    NONE,
    MEASURING,
    MEASURED,
    /** The input or the result holds it. */
    STORED
  }

  /**
   * A mask of the series in view, or its image if that is labels.
   *
   * @param index as in {@link ObjectStyle#layer}
   */
  public record Layer(int index, Source source) {
    @Override
    public String toString() {
      return source.info().name();
    }
  }

  /** What one table holds open. The background thread fills it in, and later closes it. */
  private static final class Request {
    volatile boolean isDropped;
    volatile @Nullable ObjectMeasurement measurement;
    @Nullable AnnData stored;

    void close() {
      Optional.ofNullable(measurement).ifPresent(ObjectMeasurement::close);
      Optional.ofNullable(stored).ifPresent(AnnData::close);
    }
  }

  ObjectsModel(Preview preview, Messages messages, DesktopServices desktop) {
    this.preview = preview;
    this.messages = messages;
    this.desktop = desktop;
    preview.addReader(thread::drained);
    preview.viewer().seriesProperty().subscribe((_, series) -> follow(series));
    preview
        .viewer()
        .onClick(
            at ->
                Optional.ofNullable(table.get())
                    .ifPresent(rows -> rows.pick(at.getX(), at.getY())));
    layer.subscribe((_, _) -> lookForStored());
    shown.subscribe(
        (_, _) -> {
          if (origin.get() == Origin.NONE) {
            lookForStored();
          }
        });
    ProgressPoller.whileTrue(origin.map(now -> now == Origin.MEASURING), this::tick);
  }

  /** Whether the user wants the table beside the viewer. */
  public BooleanProperty shownProperty() {
    return shown;
  }

  /** Empty if nothing in view has objects. */
  public ReadOnlyObjectProperty<List<Layer>> layersProperty() {
    return layers;
  }

  public ObjectProperty<@Nullable Layer> layerProperty() {
    return layer;
  }

  /** Null until there is one. */
  public ReadOnlyObjectProperty<@Nullable ObjectTableModel> tableProperty() {
    return table;
  }

  public ReadOnlyObjectProperty<Origin> originProperty() {
    return origin;
  }

  /** How much has been measured. */
  public ReadOnlyDoubleProperty fractionProperty() {
    return fraction;
  }

  private void follow(@Nullable Series series) {
    List<Layer> found = new ArrayList<>();
    if (series != null) {
      series.labels().forEach(mask -> found.add(new Layer(found.size(), mask)));
      if (series.image().info().kind() == ImageInfo.Kind.LABELS) {
        found.add(new Layer(ObjectStyle.IMAGE, series.image()));
      }
    }
    layers.set(found);
    layer.set(found.isEmpty() ? null : found.getFirst());
  }

  /** Stops any measuring, and lets go of the table. */
  public void drop() {
    Request old = request;
    request = new Request();
    old.isDropped = true;
    Optional.ofNullable(old.measurement).ifPresent(ObjectMeasurement::cancel);
    Optional.ofNullable(table.get()).ifPresent(ObjectTableModel::close);
    table.set(null);
    origin.set(Origin.NONE);
    thread.run(old::close);
  }

  private void lookForStored() {
    drop();
    Layer of = layer.get();
    Series series = preview.viewer().seriesProperty().get();
    Dataset dataset = preview.dataset();
    if (shown.get() && of != null && series != null && dataset != null) {
      load(
          of,
          Origin.STORED,
          asked ->
              StoredTables.find(dataset, series, of.toString(), opened -> asked.stored = opened));
    }
  }

  /** Measures the chosen mask in every channel of the image in view. */
  public void measure() {
    Layer of = layer.get();
    Series series = preview.viewer().seriesProperty().get();
    Dataset dataset = preview.dataset();
    if (of == null || series == null || dataset == null) {
      return;
    }
    drop();
    fraction.set(0);
    origin.set(Origin.MEASURING);
    Dataset part =
        dataset.keptOpen().withPlate(Optional.empty()).withSeries(seriesFor(of, series, dataset));
    load(
        of,
        Origin.MEASURED,
        asked -> {
          ObjectMeasurement measurement = ObjectMeasurement.prepare(part, Settings.DEFAULTS);
          asked.measurement = measurement;
          try (HeapWatch _ = new HeapWatch()) {
            return asked.isDropped
                ? Optional.empty()
                : Optional.of(ObjectRows.of(measurement.table()));
          }
        });
  }

  /** Labels that are a series of their own are measured in the image that lies under them. */
  private static List<Series> seriesFor(Layer of, Series shown, Dataset dataset) {
    if (of.index() != ObjectStyle.IMAGE) {
      return List.of(new Series(shown.image(), List.of(of.source())));
    }
    return dataset.series().stream()
        .map(Series::image)
        .filter(image -> image.equals(of.source()) || image.info().kind() != ImageInfo.Kind.LABELS)
        .map(Series::of)
        .toList();
  }

  private void load(Layer of, Origin next, Function<Request, Optional<ObjectRows>> work) {
    Request asked = request;
    thread.<Optional<ObjectRows>>call(
        () -> asked.isDropped ? Optional.empty() : work.apply(asked),
        found -> {
          if (!asked.isDropped && found.isPresent()) {
            ImageInfo mask = of.source().info();
            table.set(
                new ObjectTableModel(
                    found.get(), preview.viewer(), of.index(), mask, thread, messages));
            origin.set(next);
            Optional.ofNullable(asked.measurement)
                .map(measurement -> String.join(" ", measurement.notes()))
                .filter(notes -> !notes.isEmpty())
                .ifPresent(notes -> messages.tell(Note.Tone.WARNING, notes));
          }
        },
        failure -> {
          if (!asked.isDropped) {
            drop();
            messages.report(Problem.of("the table of " + of, failure));
          }
        });
  }

  private void tick() {
    Optional.ofNullable(request.measurement)
        .ifPresent(running -> fraction.set(running.progress().fraction()));
  }

  /** Asks for a file, whose ending gives the format, and writes the measured table there. */
  public void save() {
    ObjectMeasurement measured = request.measurement;
    if (measured == null || origin.get() != Origin.MEASURED) {
      return;
    }
    desktop
        .chooseNewFile("Save the table as .csv, .h5ad or .zarr", layer.get() + ".csv")
        .ifPresent(file -> write(measured, file));
  }

  /** The chooser has asked about a file that exists. Only an earlier table is ever replaced. */
  private void write(ObjectMeasurement measured, Path file) {
    thread.call(
        () -> measured.write(file.toString(), Settings.DEFAULTS.with(Options.OVERWRITE, true)),
        _ ->
            messages.tell(
                Note.Tone.SUCCESS,
                "The table is saved as " + file.getFileName() + ".",
                new Action("Show in folder", () -> desktop.reveal(file))),
        failure -> messages.report(Problem.of(file.toString(), failure)));
  }
}
