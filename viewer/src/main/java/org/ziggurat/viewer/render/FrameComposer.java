package org.ziggurat.viewer.render;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.tile.Layer;
import org.ziggurat.viewer.tile.TileGrid;
import org.ziggurat.viewer.tile.TileKey;
import org.ziggurat.viewer.tile.TileLoader;

/** Makes frames of one series from whatever tiles have loaded. Only one thread may compose. */
final class FrameComposer {
  /** A view that loads within this time appears whole, with no coarse version first. */
  private static final Duration QUICK = Duration.ofMillis(35);

  private static final Duration BETWEEN_PARTIAL_FRAMES = Duration.ofMillis(70);

  private final TileLoader loader;
  private final Layer image;
  private final Optional<Layer> reference;
  private final List<Layer> masks;
  private final Raster raster = new Raster();
  private final Map<Layer, TileGrid> lastComplete = new HashMap<>();
  private volatile List<LayerPainter> painters = List.of();
  private @Nullable View shown;
  private boolean slow = true;

  FrameComposer(Series series, Optional<Source> reference, TileLoader loader) {
    this.loader = loader;
    ImageInfo info = series.image().info();
    image = Layer.covering(series.image(), info);
    this.reference = reference.map(source -> Layer.covering(source, info));
    masks = series.labels().stream().map(mask -> Layer.mask(mask, info)).toList();
  }

  Frame compose(View view) throws InterruptedException {
    boolean sameGeometry =
        shown != null && shown.plane() == view.plane() && shown.viewport().equals(view.viewport());
    if (view.equals(shown)) {
      loader.awaitWanted(BETWEEN_PARTIAL_FRAMES);
    } else {
      if (shown != null && shown.plane() != view.plane()) {
        lastComplete.clear();
      }
      request(view);
      loader.awaitWanted(QUICK);
      slow = !loader.isSettled();
    }
    shown = view;
    boolean complete = loader.isSettled();
    while (painters.stream().anyMatch(painter -> painter.dropDamagedLevel(loader))) {
      request(view);
      complete = loader.isSettled();
    }
    // The last slice stays until the next covers it, so that stepping never flashes.
    boolean fresh = complete || !sameGeometry;
    if (fresh) {
      raster.reset(view.width(), view.height());
    }
    LayerPainter main = painters.getFirst();
    Map<Integer, DisplayHistogram> histograms = main.histograms(loader);
    List<ChannelStyle> styles =
        view.styles().stream().map(style -> resolve(style, histograms)).toList();
    for (LayerPainter painter : painters) {
      if (!masks.contains(painter.layer())) {
        painter.draw(raster, loader, styles, complete);
      } else if (fresh) {
        painter.overlay(raster, loader, masks.indexOf(painter.layer()));
      }
      if (complete) {
        lastComplete.put(painter.layer(), painter.grid());
      }
    }
    Optional<String> problem =
        LayerPainter.problem(keys(LayerPainter::keys), loader)
            .or(
                () ->
                    painters.stream()
                        .flatMap(painter -> painter.layer().warning().stream())
                        .findFirst());
    return new Frame(
        view, raster.pixels(), complete, main.grid(), image.levelCount(), histograms, problem);
  }

  private void request(View view) {
    List<Integer> channels = view.styles().stream().map(ChannelStyle::channel).toList();
    int split = reference.isPresent() ? (int) Math.round(view.split() * view.width()) : 0;
    ScreenTiles.Span left = new ScreenTiles.Span(0, split);
    ScreenTiles.Span right = new ScreenTiles.Span(split, view.width());
    List<LayerPainter> next = new ArrayList<>();
    next.add(new LayerPainter(image, view, view.level(), channels, right, lastComplete.get(image)));
    reference.ifPresent(
        layer ->
            next.add(new LayerPainter(layer, view, -1, channels, left, lastComplete.get(layer))));
    for (MaskStyle mask : view.masks()) {
      next.add(
          new LayerPainter(masks.get(mask.mask()), view, view.level(), List.of(0), right, null));
    }
    painters = List.copyOf(next);
    List<TileKey> wanted = new ArrayList<>(slow ? next.getFirst().previewKeys() : List.of());
    wanted.addAll(keys(LayerPainter::keys));
    loader.want(wanted, keys(LayerPainter::spareKeys));
  }

  private List<TileKey> keys(Function<LayerPainter, List<TileKey>> which) {
    return painters.stream().flatMap(painter -> which.apply(painter).stream()).toList();
  }

  private static ChannelStyle resolve(
      ChannelStyle style, Map<Integer, DisplayHistogram> histograms) {
    DisplayHistogram histogram = histograms.get(style.channel());
    return style.isAutomatic() && histogram != null ? histogram.fit(style) : style;
  }

  /** Any thread may ask. */
  List<PixelValues> read(double x, double y) {
    return painters.stream().flatMap(painter -> painter.read(x, y, loader).stream()).toList();
  }
}
