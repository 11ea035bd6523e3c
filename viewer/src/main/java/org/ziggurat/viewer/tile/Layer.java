package org.ziggurat.viewer.tile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

/** An image or a mask with its stored levels, placed over the image that is being viewed. */
public final class Layer {
  /** The most bytes of samples in one slice of one layer's view. */
  private static final long VIEW_BYTES = 48L << 20;

  private final List<Source> levels = new ArrayList<>();
  private final Function<Axis, AxisMapping> placement;
  private final Map<Choice, TileGrid> grids = new HashMap<>();
  private final Set<Integer> avoided = new HashSet<>();
  private Optional<String> warning = Optional.empty();

  private record Choice(int level, Plane plane, Coords stride) {}

  private Layer(Source source, Function<Axis, AxisMapping> placement) {
    this.placement = placement;
    levels.add(source);
    try {
      levels.addAll(source.reductions());
    } catch (RuntimeException e) {
      warning =
          Optional.of(
              "The stored pyramid cannot be read, so this is drawn from full resolution. "
                  + TileLoader.sentenceFor(e));
    }
  }

  /** A source that covers the same extent as the image, or is the image. */
  public static Layer covering(Source source, ImageInfo image) {
    Coords shape = source.info().shape();
    return new Layer(
        source, axis -> AxisMapping.covering(image.shape().get(axis), shape.get(axis)));
  }

  public static Layer mask(Source source, ImageInfo image) {
    return new Layer(source, axis -> AxisMapping.placing(source.info(), image, axis));
  }

  public ImageInfo info() {
    return levels.getFirst().info();
  }

  /** How many levels there are, with full resolution. */
  public int levelCount() {
    return levels.size();
  }

  /** Stops a coarse level from being chosen as the best, and warns with the given reason. */
  public void avoid(int level, String sentence) {
    avoided.add(level);
    warning =
        Optional.of("Level " + level + " cannot be read, so a finer one stands in. " + sentence);
  }

  /** Why some stored levels are not used, if any is not. */
  public Optional<String> warning() {
    return warning;
  }

  /**
   * The cheapest grid that has about a sample for each pixel of a viewport. Equal choices give the
   * same object. For one thread only.
   *
   * @param level the stored level to use, or a negative number for the best
   * @param channels how many will be shown, all of which must fit in the cache together
   */
  public TileGrid gridFor(Plane plane, Viewport viewport, int level, int channels) {
    double screenBytes = viewport.width() * viewport.height() * channels * info().type().bytes();
    double slack = Math.max(1.3, 2 * Math.sqrt(screenBytes / VIEW_BYTES));
    double across = slack / viewport.zoom();
    double down = across / viewport.aspect();
    int chosen = level < 0 ? bestLevel(plane, across, down) : Math.min(level, levels.size() - 1);
    Coords stride =
        Coords.ONES
            .with(plane.across(), stride(across, chosen, plane.across()))
            .with(plane.down(), stride(down, chosen, plane.down()));
    return grids.computeIfAbsent(
        new Choice(chosen, plane, stride),
        _ ->
            new TileGrid(levels.get(chosen), chosen, plane, stride, axis -> mapping(chosen, axis)));
  }

  private int bestLevel(Plane plane, double across, double down) {
    int best = 0;
    for (int level = 1; level < levels.size(); level++) {
      if (!avoided.contains(level)
          && isFineEnough(level, plane.across(), across)
          && isFineEnough(level, plane.down(), down)) {
        best = level;
      }
    }
    return best;
  }

  private boolean isFineEnough(int level, Axis axis, double voxelsPerSample) {
    return mapping(level, axis).factor() <= Math.max(voxelsPerSample, mapping(0, axis).factor());
  }

  private long stride(double voxelsPerSample, int level, Axis axis) {
    long most = levels.get(level).info().shape().get(axis);
    long voxels = (long) (voxelsPerSample / mapping(level, axis).factor());
    return Long.highestOneBit(Math.clamp(voxels, 1, most));
  }

  private AxisMapping mapping(int level, Axis axis) {
    long size = levels.get(level).info().shape().get(axis);
    return placement
        .apply(axis)
        .times(AxisMapping.covering(info().shape().get(axis), size).factor());
  }
}
