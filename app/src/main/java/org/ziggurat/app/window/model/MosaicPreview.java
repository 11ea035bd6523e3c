package org.ziggurat.app.window.model;

import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.viewer.TileOutlines;
import org.ziggurat.viewer.ViewerModel;

/** The tiles of the mosaic in view, and the choice between their positions. */
public final class MosaicPreview {
  private final SettingsForm form;
  private final ViewerModel viewer;
  private final BooleanProperty outlined = new SimpleBooleanProperty(true);
  private final BooleanProperty present = new SimpleBooleanProperty();
  private final BooleanProperty switchable = new SimpleBooleanProperty();
  private final BooleanProperty matching = new SimpleBooleanProperty();
  private final ObjectProperty<Positions> positions = new SimpleObjectProperty<>(Positions.STAGE);
  private @Nullable Source outlinedImage;
  private @Nullable TileOutlines outlines;

  /** Where the tiles lie, both in the viewer and in the output. */
  public enum Positions {
    STAGE("Stage", Mosaic.PLACE),
    STITCHED("Stitched", Mosaic.STITCH);

    private final String label;
    private final Mosaic mode;

    Positions(String label, Mosaic mode) {
      this.label = label;
      this.mode = mode;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  MosaicPreview(SettingsForm form, ViewerModel viewer) {
    this.form = form;
    this.viewer = viewer;
    outlined.subscribe((_, _) -> draw());
  }

  /** Whether the user wants the tiles and seams drawn. */
  public BooleanProperty outlinedProperty() {
    return outlined;
  }

  /** Whether there are tiles to draw. */
  public ReadOnlyBooleanProperty presentProperty() {
    return present;
  }

  /** Whether a mosaic is in view whose positions can still be chosen. */
  public ReadOnlyBooleanProperty switchableProperty() {
    return switchable;
  }

  /** Whether stitching has been chosen, and the viewer still shows the stage's positions. */
  public ReadOnlyBooleanProperty matchingProperty() {
    return matching;
  }

  public ReadOnlyObjectProperty<Positions> positionsProperty() {
    return positions;
  }

  /** The seams that are drawn, or null. */
  public ObservableValue<@Nullable TileOutlines> drawn() {
    return viewer.overlay().tilingProperty();
  }

  public void choose(Positions chosen) {
    form.change(settings -> settings.with(Options.MOSAIC, chosen.mode));
  }

  /** Follows the viewer. There are settings only while that shows an item's source. */
  void update(Optional<Settings> settings, boolean isReady) {
    Series series = viewer.seriesProperty().get();
    Source image = series == null || settings.isEmpty() ? null : series.image();
    Optional<Tiling> tiling = image == null ? Optional.empty() : image.tiling();
    boolean stitches =
        settings.flatMap(each -> each.get(Options.MOSAIC)).equals(Optional.of(Mosaic.STITCH));
    positions.set(stitches ? Positions.STITCHED : Positions.STAGE);
    switchable.set(isReady && tiling.isPresent());
    matching.set(stitches && tiling.filter(each -> !each.isStitched()).isPresent());
    if (!Objects.equals(image, outlinedImage)) {
      // The tiles' places are those before any transform, or change of axes.
      boolean fits =
          settings
              .filter(each -> !SourceChoices.transforms(each) && !each.has(Options.AXES))
              .isPresent();
      outlinedImage = image;
      outlines = tiling.filter(_ -> fits).map(TileOutlines::of).orElse(null);
      present.set(outlines != null);
      draw();
    }
  }

  private void draw() {
    viewer.overlay().tilingProperty().set(outlined.get() ? outlines : null);
  }
}
