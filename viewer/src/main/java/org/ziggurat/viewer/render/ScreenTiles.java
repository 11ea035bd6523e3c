package org.ziggurat.viewer.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;
import org.ziggurat.viewer.tile.TileGrid;
import org.ziggurat.viewer.tile.TileKey;
import org.ziggurat.viewer.tile.TileLoader;

/** Where one grid's tiles fall on the screen, for one slice and some of its channels. */
final class ScreenTiles {
  private final TileGrid grid;
  private final Plane plane;
  private final List<Integer> channels;
  private final long[] columns;
  private final long[] rows;
  private final List<Patch> patches = new ArrayList<>();

  /** Neighbouring pixels, along one direction, whose samples lie in the same tiles. */
  record Span(int from, int to) {}

  /**
   * A rectangle of the screen that needs one tile for each channel.
   *
   * @param corner the sample at its top left
   */
  record Patch(Span across, Span down, Coords corner) {
    int columns() {
      return across.to - across.from;
    }

    int rows() {
      return down.to - down.from;
    }

    double area() {
      return (double) columns() * rows();
    }
  }

  /** Covers the screen's columns from {@code left} up to {@code right}. */
  ScreenTiles(TileGrid grid, View view, List<Integer> channels, int left, int right) {
    this.grid = grid;
    this.channels = channels;
    plane = view.plane();
    Viewport viewport = view.viewport();
    columns = new long[view.width()];
    rows = new long[view.height()];
    Arrays.setAll(
        columns,
        x -> x < left || x >= right ? -1 : grid.sampleAt(plane.across(), viewport.toU(x + 0.5)));
    Arrays.setAll(rows, y -> grid.sampleAt(plane.down(), viewport.toV(y + 0.5)));
    Coords slice = Coords.of(axis -> grid.sampleAt(axis, (double) view.position().get(axis) + 0.5));
    if (slice.t() < 0 || slice.get(plane.depth()) < 0) {
      return;
    }
    List<Span> columnSpans = spans(columns, grid.tile().get(plane.across()));
    for (Span down : spans(rows, grid.tile().get(plane.down()))) {
      for (Span across : columnSpans) {
        Coords corner =
            slice.with(plane.across(), columns[across.from]).with(plane.down(), rows[down.from]);
        patches.add(new Patch(across, down, corner));
      }
    }
  }

  private static List<Span> spans(long[] samples, long tileSide) {
    List<Span> spans = new ArrayList<>();
    int from = 0;
    for (int i = 1; i <= samples.length; i++) {
      if (i == samples.length
          || Math.floorDiv(samples[i], tileSide) != Math.floorDiv(samples[from], tileSide)) {
        if (samples[from] >= 0) {
          spans.add(new Span(from, i));
        }
        from = i;
      }
    }
    return spans;
  }

  TileGrid grid() {
    return grid;
  }

  List<Patch> patches() {
    return patches;
  }

  List<TileKey> keys() {
    return patches.stream().flatMap(patch -> keys(patch).stream()).distinct().toList();
  }

  /** One for each channel. */
  List<TileKey> keys(Patch patch) {
    return channels.stream().map(c -> grid.keyOf(patch.corner.with(Axis.C, c))).toList();
  }

  /** The sample under a pixel, if there is one. */
  Optional<Coords> sampleUnder(int x, int y) {
    boolean onScreen = x >= 0 && x < columns.length && y >= 0 && y < rows.length;
    if (!onScreen || patches.isEmpty() || columns[x] < 0 || rows[y] < 0) {
      return Optional.empty();
    }
    Coords slice = patches.getFirst().corner;
    return Optional.of(slice.with(plane.across(), columns[x]).with(plane.down(), rows[y]));
  }

  /** How many voxels are decoded to load all of it. */
  double cost() {
    return grid.tileCost() * patches.size();
  }

  /** A patch's samples, one entry for each channel; nothing until all have loaded. */
  Optional<List<PatchValues>> samples(Patch patch, TileLoader loader) {
    List<PatchValues> all = new ArrayList<>();
    for (int channel : channels) {
      Coords corner = patch.corner.with(Axis.C, channel);
      Block tile = loader.get(grid.keyOf(corner));
      if (tile == null) {
        return Optional.empty();
      }
      Coords shape = tile.box().shape();
      int start = (int) (tile.offsetOf(corner) / tile.type().bytes());
      all.add(
          new PatchValues(
              tile,
              offsets(columns, patch.across, 0, shape, plane.across()),
              offsets(rows, patch.down, start, shape, plane.down())));
    }
    return Optional.of(all);
  }

  private static int[] offsets(long[] samples, Span span, int start, Coords tile, Axis axis) {
    long step = tile.indexOf(Coords.ZEROS.with(axis, 1));
    int[] offsets = new int[span.to - span.from];
    Arrays.setAll(
        offsets, i -> start + (int) ((samples[span.from + i] - samples[span.from]) * step));
    return offsets;
  }
}
