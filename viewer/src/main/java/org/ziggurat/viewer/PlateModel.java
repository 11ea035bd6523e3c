package org.ziggurat.viewer;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Plate;
import org.ziggurat.image.WellName;

/** The state of a {@link PlateMap}: a plate, the field in view, and the wells that are chosen. */
public final class PlateModel {
  private final ObjectProperty<@Nullable Dataset> dataset = new SimpleObjectProperty<>();
  private final IntegerProperty series;
  private final ObjectProperty<Predicate<WellName>> chosen = new SimpleObjectProperty<>(_ -> true);
  private final BooleanProperty choosable = new SimpleBooleanProperty();
  private final Consumer<Set<WellName>> onChoice;
  private Map<WellName, Plate.Well> wells = Map.of();
  private Optional<WellName> lastViewed = Optional.empty();

  /**
   * Starts with no plate.
   *
   * @param series the index of the series in view
   * @param onChoice is told of the wells that the user asks for; none stands for all
   */
  public PlateModel(IntegerProperty series, Consumer<Set<WellName>> onChoice) {
    this.series = series;
    this.onChoice = onChoice;
  }

  /**
   * Shows a dataset's plate, or nothing if it has none. The well in view stays in view, although
   * joining fields or leaving out wells numbers the series anew.
   */
  public void show(@Nullable Dataset next) {
    lastViewed = current().or(() -> lastViewed);
    Plate plate = next == null ? null : next.plate().orElse(null);
    wells = new TreeMap<>();
    if (plate != null) {
      plate.wells().stream()
          .filter(well -> !well.fields().isEmpty())
          .forEach(well -> wells.putIfAbsent(WellName.of(plate, well), well));
    }
    dataset.set(wells.isEmpty() ? null : next);
    lastViewed.filter(well -> !current().equals(Optional.of(well))).ifPresent(this::view);
  }

  /** Forgets the well in view, before another input is shown. */
  public void forgetWell() {
    lastViewed = Optional.empty();
  }

  /** Null unless it has a plate. */
  public ReadOnlyObjectProperty<@Nullable Dataset> datasetProperty() {
    return dataset;
  }

  public IntegerProperty seriesProperty() {
    return series;
  }

  /** Which wells are drawn as chosen. Its owner sets it, in answer to a choice or otherwise. */
  public ObjectProperty<Predicate<WellName>> chosenProperty() {
    return chosen;
  }

  /** Whether the user may choose wells, and not only look at them. */
  public BooleanProperty choosableProperty() {
    return choosable;
  }

  /** The wells that hold images, row by row. */
  Map<WellName, Plate.Well> wells() {
    return wells;
  }

  /** The well of the series in view. */
  Optional<WellName> current() {
    return wells.entrySet().stream()
        .filter(entry -> entry.getValue().fields().contains(series.get()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** The series of that well. */
  List<Integer> fields() {
    return current().map(wells::get).map(Plate.Well::fields).orElse(List.of());
  }

  /** Views a well, at the same field as the last one if it has as many. */
  void view(WellName name) {
    Plate.Well well = wells.get(name);
    if (well != null) {
      int field = fields().indexOf(series.get());
      series.set(well.fields().get(Math.clamp(field, 0, well.fields().size() - 1)));
    }
  }

  /** Views the nearest well in a direction. */
  void move(int down, int across) {
    WellName from = current().orElse(new WellName(0, 0));
    ToIntFunction<WellName> ahead =
        well -> (well.row() - from.row()) * down + (well.column() - from.column()) * across;
    ToIntFunction<WellName> aside =
        well -> Math.abs(down == 0 ? well.row() - from.row() : well.column() - from.column());
    wells.keySet().stream()
        .filter(well -> ahead.applyAsInt(well) > 0)
        .min(Comparator.comparingInt(aside).thenComparingInt(ahead))
        .ifPresent(this::view);
  }

  /** Views a later or an earlier field of the same well, going round at the ends. */
  void moveField(int distance) {
    List<Integer> fields = fields();
    if (!fields.isEmpty()) {
      series.set(fields.get(Math.floorMod(fields.indexOf(series.get()) + distance, fields.size())));
    }
  }

  Set<WellName> chosenWells() {
    return wells.keySet().stream().filter(chosen.get()).collect(Collectors.toSet());
  }

  /**
   * Chooses some wells.
   *
   * @param toggles whether they join the choice, or leave it if they are all in it already
   */
  void choose(Predicate<Plate.Well> which, boolean toggles) {
    Set<WellName> named = new HashSet<>();
    wells.forEach(
        (name, well) -> {
          if (which.test(well)) {
            named.add(name);
          }
        });
    if (!choosable.get() || named.isEmpty()) {
      return;
    }
    Set<WellName> next = new HashSet<>(toggles ? chosenWells() : Set.of());
    if (next.containsAll(named)) {
      next.removeAll(named);
    } else {
      next.addAll(named);
    }
    onChoice.accept(next.size() == wells.size() ? Set.of() : next);
  }

  void chooseCurrent(boolean toggles) {
    choose(well -> well.fields().contains(series.get()), toggles);
  }
}
