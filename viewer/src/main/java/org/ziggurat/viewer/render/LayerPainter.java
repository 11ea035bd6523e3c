package org.ziggurat.viewer.render;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;
import org.ziggurat.viewer.render.ScreenTiles.Patch;
import org.ziggurat.viewer.tile.Layer;
import org.ziggurat.viewer.tile.TileGrid;
import org.ziggurat.viewer.tile.TileKey;
import org.ziggurat.viewer.tile.TileLoader;

/** Lists the tiles that one layer needs for one view, and paints those that have loaded. */
final class LayerPainter {
  private static final int COARSER = 8;
  private static final double HISTOGRAM_SAMPLES = 8_000;

  private final Layer layer;
  private final View view;
  private final List<Integer> channels;
  private final boolean picked;
  private final ScreenTiles fine;
  private final List<ScreenTiles> fallbacks = new ArrayList<>();
  private final List<TileKey> previewKeys = new ArrayList<>();

  /**
   * Covers some of the screen's columns.
   *
   * @param earlier the grid of the last complete frame, whose tiles are shown until the new ones
   *     load
   */
  LayerPainter(
      Layer layer,
      View view,
      int level,
      List<Integer> channels,
      ScreenTiles.Span columns,
      @Nullable TileGrid earlier) {
    this.layer = layer;
    this.view = view;
    this.channels = channels;
    picked = level >= 0;
    Function<TileGrid, ScreenTiles> place =
        grid -> new ScreenTiles(grid, view, channels, columns.from(), columns.to());
    Viewport viewport = view.viewport();
    fine = place.apply(layer.gridFor(view.plane(), viewport, level, channels.size()));
    ScreenTiles coarse =
        place.apply(
            layer.gridFor(view.plane(), viewport.scaled(1.0 / COARSER), -1, channels.size()));
    fallbacks.add(coarse);
    if (earlier != null && !earlier.equals(fine.grid())) {
      fallbacks.add(place.apply(earlier));
    }
    if (coarse.cost() * 4 <= fine.cost()) {
      previewKeys.addAll(coarse.keys());
    }
  }

  Layer layer() {
    return layer;
  }

  TileGrid grid() {
    return fine.grid();
  }

  /** A coarse version of the view, if that is much quicker to load. */
  List<TileKey> previewKeys() {
    return previewKeys;
  }

  List<TileKey> keys() {
    return fine.keys();
  }

  /** If an automatically chosen coarse level cannot be read, excludes it and returns true. */
  boolean dropDamagedLevel(TileLoader loader) {
    Optional<String> damage =
        keys().stream().flatMap(key -> loader.damage(key).stream()).findFirst();
    boolean drops = !picked && grid().level() > 0 && damage.isPresent();
    if (drops) {
      layer.avoid(grid().level(), damage.get());
    }
    return drops;
  }

  List<TileKey> spareKeys() {
    return fallbacks.stream().flatMap(tiles -> tiles.keys().stream()).toList();
  }

  /** From the finest grid that has anything loaded. Empty if none has. */
  Map<Integer, DisplayHistogram> histograms(TileLoader loader) {
    Map<Integer, DisplayHistogram> found = histograms(fine, loader);
    for (int i = fallbacks.size() - 1; i >= 0 && found.isEmpty(); i--) {
      found = histograms(fallbacks.get(i), loader);
    }
    return found;
  }

  private Map<Integer, DisplayHistogram> histograms(ScreenTiles tiles, TileLoader loader) {
    double pixels = tiles.patches().stream().mapToDouble(Patch::area).sum();
    int step = (int) Math.max(1, Math.sqrt(pixels / HISTOGRAM_SAMPLES));
    List<DoubleStream.Builder> values = channels.stream().map(_ -> DoubleStream.builder()).toList();
    for (Patch patch : tiles.patches()) {
      List<PatchValues> samples = tiles.samples(patch, loader).orElse(List.of());
      for (int c = 0; c < samples.size(); c++) {
        for (int y = Math.floorMod(-patch.down().from(), step); y < patch.rows(); y += step) {
          for (int x = Math.floorMod(-patch.across().from(), step);
              x < patch.columns();
              x += step) {
            values.get(c).add(samples.get(c).value(x, y));
          }
        }
      }
    }
    Map<Integer, DisplayHistogram> histograms = new HashMap<>();
    for (int c = 0; c < channels.size(); c++) {
      double[] finite = values.get(c).build().filter(Double::isFinite).toArray();
      if (finite.length > 0) {
        histograms.put(channels.get(c), new DisplayHistogram(finite));
      }
    }
    return histograms;
  }

  /** Draws an image: fallback tiles first, unless all of its own have loaded. */
  void draw(Raster raster, TileLoader loader, List<ChannelStyle> styles, boolean complete) {
    for (ScreenTiles tiles : complete ? List.<ScreenTiles>of() : fallbacks) {
      forLoaded(tiles, loader, (patch, samples) -> draw(raster, patch, samples, styles));
    }
    forLoaded(fine, loader, (patch, samples) -> draw(raster, patch, samples, styles));
    fine.patches().stream()
        .filter(patch -> problem(fine.keys(patch), loader).isPresent())
        .forEach(raster::hatch);
  }

  private void draw(
      Raster raster, Patch patch, List<PatchValues> samples, List<ChannelStyle> styles) {
    ImageInfo info = layer.info();
    switch (samples.isEmpty() ? ImageInfo.Kind.INTENSITY : info.kind()) {
      case INTENSITY, RGB -> raster.composite(patch, samples, styles);
      case PALETTE -> raster.lookUp(patch, samples.getFirst(), info.palette());
      case LABELS -> {
        ObjectStyle style = view.objects().of(ObjectStyle.IMAGE);
        raster.paint(patch, new ObjectBrush(patch, samples.getFirst(), style, view, null));
      }
    }
  }

  /** Draws the mask with an index over what is there. */
  void overlay(Raster raster, TileLoader loader, int mask) {
    ObjectStyle style = view.objects().of(mask);
    MaskStyle overlay =
        view.masks().stream().filter(each -> each.mask() == mask).findFirst().orElseThrow();
    forLoaded(
        fine,
        loader,
        (patch, samples) ->
            raster.paint(patch, new ObjectBrush(patch, samples.getFirst(), style, view, overlay)));
  }

  private static void forLoaded(
      ScreenTiles tiles, TileLoader loader, BiConsumer<Patch, List<PatchValues>> action) {
    for (Patch patch : tiles.patches()) {
      tiles.samples(patch, loader).ifPresent(samples -> action.accept(patch, samples));
    }
  }

  static Optional<String> problem(List<TileKey> keys, TileLoader loader) {
    return keys.stream().flatMap(key -> loader.failure(key).stream()).findFirst();
  }

  /** What this painter shows at a point of the screen, if it shows anything there. */
  Optional<PixelValues> read(double x, double y, TileLoader loader) {
    Plane plane = view.plane();
    TileGrid grid = fine.grid();
    return fine.sampleUnder((int) x, (int) y)
        .map(
            sample -> {
              Map<Integer, String> values = new LinkedHashMap<>();
              for (int c : channels) {
                loader.valueAt(grid, sample.with(Axis.C, c)).ifPresent(text -> values.put(c, text));
              }
              Coords voxel = view.position();
              for (Axis axis : List.of(plane.across(), plane.down())) {
                voxel = voxel.with(axis, grid.voxelOf(axis, sample.get(axis)));
              }
              return new PixelValues(
                  layer.info(), voxel, grid.level(), grid.window().volume(), values);
            });
  }
}
