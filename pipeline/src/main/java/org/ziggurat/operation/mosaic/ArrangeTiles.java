package org.ziggurat.operation.mosaic;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.mosaic.AnnotatedSource;
import org.ziggurat.format.mosaic.Fusion;
import org.ziggurat.format.slices.SliceStack;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.operation.Operation;
import org.ziggurat.settings.GridOrder;
import org.ziggurat.settings.GridSize;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.StageAxes;
import org.ziggurat.settings.TileOverlap;

/**
 * Decides which images an input has: mosaics, with their tiles where the stage says, or the tiles
 * themselves. Nothing is fused that the file does not call one image, unless the user asks.
 *
 * @param name the input's, for a mosaic that has none of its own
 */
public record ArrangeTiles(String name, Settings settings) implements Operation {

  @Override
  public Dataset apply(Dataset input) {
    for (Option<?> option : List.of(Options.OVERLAP, Options.GRID_ORDER)) {
      if (settings.has(option) && !settings.has(Options.GRID)) {
        throw new SettingsException(option + " describes a grid of tiles; give --grid too.");
      }
    }
    Optional<Mosaic> mode = settings.get(Options.MOSAIC);
    boolean isApart = mode.equals(Optional.of(Mosaic.TILES));
    boolean joins = settings.has(Options.GRID) || (mode.isPresent() && !isApart);
    // Beside a declared mosaic, other images are overviews and snapshots, and not its tiles.
    Dataset result = joins && !hasMosaic(input) ? joined(input) : input;
    if (!hasMosaic(result)) {
      if (settings.has(Options.STAGE_AXES) && !joins) {
        throw new SettingsException(
            "--stage-axes arranges the tiles of a mosaic; add --mosaic place or --mosaic stitch.");
      }
      return result;
    }
    boolean isMoved = settings.has(Options.GRID) || settings.has(Options.STAGE_AXES);
    if (isMoved) {
      result = result.withSeries(result.series().stream().map(this::rearranged).toList());
    }
    return isApart ? split(result) : result.plusNotes(List.of(overlapNote()));
  }

  private static boolean hasMosaic(Dataset dataset) {
    for (Series series : dataset.series()) {
      if (series.image().tiling().isPresent()) {
        return true;
      }
    }
    return false;
  }

  private Dataset joined(Dataset input) {
    Optional<Dataset> joined = new JoinImages(input, name, settings).join();
    if (joined.isPresent()) {
      return joined.get();
    }
    Source first = input.series().getFirst().image();
    boolean isAlone =
        input
            .plate()
            .map(plate -> plate.wells().stream().allMatch(well -> well.fields().size() == 1))
            .orElse(input.series().size() == 1 && !(first instanceof SliceStack));
    if (isAlone) {
      return input.plusNotes(List.of("There are no tiles to join."));
    }
    throw new SettingsException(
        name
            + " has no like images at different stage positions, so --mosaic has no tiles to join;"
            + " state --grid and --overlap, or list them in a TileConfiguration.txt.");
  }

  /** The positions that {@code --grid} gives some tiles, which are like a first one. */
  static List<Coords> onGrid(String mosaic, int count, ImageInfo first, Settings settings) {
    GridSize grid = settings.get(Options.GRID).orElseThrow();
    if (grid.tiles() != count) {
      throw new SettingsException(
          "--grid %s needs %d tiles of one kind, but %s has %d like %s; correct it, or say with"
                  .formatted(grid, grid.tiles(), mosaic, count, first.name())
              + " --pattern which files make a tile, such as 'tile{s}_ch{c}'.");
    }
    GridOrder order = settings.get(Options.GRID_ORDER).orElse(GridOrder.ROWS);
    TileOverlap overlap = settings.get(Options.OVERLAP).orElse(TileOverlap.NONE);
    double down = Math.max(1, (double) first.shape().y() * (1 - overlap.y() / 100));
    double across = Math.max(1, (double) first.shape().x() * (1 - overlap.x() / 100));
    return IntStream.range(0, count)
        .mapToObj(tile -> order.cellOf(tile, grid))
        .map(
            at ->
                new Coords(
                    0,
                    0,
                    0,
                    Math.round(down * (double) at.y()),
                    Math.round(across * (double) at.x())))
        .toList();
  }

  /** A mosaic as the user says that its tiles lie. Each tile's own origin says so too. */
  private Series rearranged(Series series) {
    Source image = series.image();
    if (image.tiling().isEmpty()) {
      return series;
    }
    Tiling stated = image.tiling().get();
    ImageInfo first = stated.tiles().getFirst().series().image().info();
    List<Coords> positions =
        settings.has(Options.GRID)
            ? onGrid(image.info().name(), stated.tiles().size(), first, settings)
            : stated.positions();
    StageAxes axes = settings.get(Options.STAGE_AXES).orElse(StageAxes.SAME);
    Tiling moved = stated.movedTo(axes.apply(positions));
    Calibration frame = image.info().calibration();
    List<Tiling.Tile> tiles = new ArrayList<>();
    for (Tiling.Tile tile : moved.tiles()) {
      ToDoubleFunction<Axis> at =
          a -> frame.get(a).origin() / frame.get(a).step() + (double) tile.position().get(a);
      Series placed =
          AnnotatedSource.tileAt(
              tile.series(),
              at.applyAsDouble(Axis.Z),
              at.applyAsDouble(Axis.Y),
              at.applyAsDouble(Axis.X));
      tiles.add(new Tiling.Tile(tile.name(), placed, tile.position()));
    }
    return Fusion.again(image, Tiling.placed(List.copyOf(tiles), stated.background()), false);
  }

  /** Each mosaic gives way to its tiles, which on a plate become its well's fields. */
  private Dataset split(Dataset input) {
    List<Series> series = new ArrayList<>();
    List<List<Integer>> places = new ArrayList<>();
    for (Series each : input.series()) {
      int start = series.size();
      each.image()
          .tiling()
          .ifPresentOrElse(
              tiling -> tiling.tiles().forEach(tile -> series.add(tile.series())),
              () -> series.add(each));
      Limits.checkCount(name, series.size());
      places.add(IntStream.range(start, series.size()).boxed().toList());
    }
    UnaryOperator<List<Integer>> expand =
        fields -> fields.stream().flatMap(field -> places.get(field).stream()).toList();
    return input
        .withSeries(series)
        .withPlate(
            input
                .plate()
                .map(
                    plate ->
                        new Plate(
                            plate.name(),
                            plate.rows(),
                            plate.columns(),
                            plate.wells().stream()
                                .map(
                                    w ->
                                        new Plate.Well(
                                            w.row(), w.column(), expand.apply(w.fields())))
                                .toList(),
                            plate.acquisitions().stream()
                                .map(round -> round.withFields(expand.apply(round.fields())))
                                .toList())));
  }

  private String overlapNote() {
    return "Tiles are %s, and where they overlap %s, so the image does not keep both copies; --mosaic tiles keeps each whole."
        .formatted(
            FuseTiles.stitches(settings) ? "stitched" : "placed where the stage says",
            FuseTiles.feathers(settings) ? "they are blended" : "only the last is used");
  }
}
