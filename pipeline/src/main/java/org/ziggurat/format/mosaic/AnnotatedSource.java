package org.ziggurat.format.mosaic;

import java.util.AbstractList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.CodedTiles;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.VoxelFiles;

/** A stored image, with its place in a mosaic or with the tiles that it is a mosaic of. */
public record AnnotatedSource(Source stored, ImageInfo info, Optional<Tiling> tiling)
    implements Source {

  /**
   * A mosaic whose reader places the tiles by itself.
   *
   * @param tiles is called at most once, and not at all if the image is converted as it is
   */
  public static Source mosaic(Source placed, long background, Supplier<List<Tiling.Tile>> tiles) {
    Supplier<List<Tiling.Tile>> listed = new Lazy<>(tiles);
    List<Tiling.Tile> lazily =
        new AbstractList<>() {
          @Override
          public Tiling.Tile get(int index) {
            return listed.get().get(index);
          }

          @Override
          public int size() {
            return listed.get().size();
          }
        };
    return new AnnotatedSource(
        placed, placed.info(), Optional.of(Tiling.placed(lazily, background)));
  }

  /** A tile and its masks, with the first voxel at z, y and x, counted in the tile's voxels. */
  public static Series tileAt(Series tile, double z, double y, double x) {
    Calibration own = tile.image().info().calibration();
    double[] voxels = {z, y, x};
    UnaryOperator<Source> move =
        source -> {
          Calibration moved = source.info().calibration();
          for (int i = 0; i < voxels.length; i++) {
            Axis axis = Axis.SPATIAL.get(i);
            double offset = moved.get(axis).origin() - own.get(axis).origin();
            moved =
                moved.with(
                    axis, moved.get(axis).withOrigin(voxels[i] * own.get(axis).step() + offset));
          }
          return new AnnotatedSource(
              source, source.info().withCalibration(moved), Optional.empty());
        };
    return new Series(move.apply(tile.image()), tile.labels().stream().map(move).toList());
  }

  @Override
  public Layout layout() {
    return stored.layout();
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return stored.newReader(meter);
  }

  @Override
  public List<Source> reductions() {
    return stored.reductions();
  }

  @Override
  public List<VoxelFiles> files(Box region) {
    return stored.files(region);
  }

  @Override
  public boolean isAcquired(Box region) {
    return stored.isAcquired(region);
  }

  @Override
  public Optional<CodedTiles> codedTiles() {
    return stored.codedTiles();
  }

  // Comparing the members would list the tiles.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
