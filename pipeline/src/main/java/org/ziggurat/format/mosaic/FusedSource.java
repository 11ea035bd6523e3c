package org.ziggurat.format.mosaic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.image.VoxelFiles;

/**
 * An image made of other images, each at a whole voxel. A voxel's value depends only on the tiles
 * that cover it and on their order, never on the box that it is read in.
 */
final class FusedSource implements Source {
  private final ImageInfo info;
  private final Tiling tiling;
  private final boolean feathers;
  private final Supplier<List<Source>> reductions;
  private final Supplier<BoxIndex> index;
  private final Supplier<TileCells> cells;

  FusedSource(ImageInfo info, Tiling tiling, boolean feathers, Supplier<List<Source>> reductions) {
    this.info = info;
    this.tiling = tiling;
    this.feathers = feathers;
    this.reductions = new Lazy<>(reductions);
    List<Tiling.Tile> tiles = tiling.tiles();
    index = new Lazy<>(() -> new BoxIndex(tiles.stream().map(Tiling.Tile::place).toList()));
    cells =
        new Lazy<>(() -> new TileCells(tiles.stream().map(tile -> tile.series().image()).toList()));
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Layout layout() {
    return cells.get().layout();
  }

  @Override
  public Optional<Tiling> tiling() {
    return Optional.of(tiling);
  }

  @Override
  public List<Source> reductions() {
    return reductions.get();
  }

  @Override
  public List<VoxelFiles> files(Box region) {
    List<VoxelFiles> files = new ArrayList<>();
    for (int number : index.get().touching(region)) {
      Source tile = tiling.tiles().get(number).series().image();
      files.addAll(tile.files(within(index.get().get(number), region)));
    }
    return files;
  }

  /** A plane counts if any tile has it, so that the answer is the same for each of its parts. */
  @Override
  public boolean isAcquired(Box region) {
    Coords shape = info.shape();
    Box planes = region.with(Axis.Y, 0, shape.y()).with(Axis.X, 0, shape.x());
    return tiling.tiles().stream()
        .anyMatch(
            tile -> {
              Box own = within(tile.place(), planes);
              return !own.isEmpty() && tile.series().image().isAcquired(own);
            });
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    TileCells.Loader loader = cells.get().newLoader(meter);
    Feathering feathering = feathers ? new Feathering() : null;
    BoxIndex places = index.get();
    return Reader.of(into -> read(places, loader, feathering, into), loader::close);
  }

  private void read(
      BoxIndex places, TileCells.Loader loader, @Nullable Feathering feathering, Block into) {
    int[] numbers = places.touching(into.box());
    if (Arrays.stream(numbers).noneMatch(number -> places.get(number).contains(into.box()))) {
      into.fill(tiling.background());
    }
    for (int number : numbers) {
      Box place = places.get(number);
      Box wanted = within(place, into.box());
      if (feathering == null) {
        loader.read(number, wanted, cell -> into.copyFrom(cell.translate(place.min())));
      } else {
        List<Box> earlier =
            Arrays.stream(places.touching(place.intersect(into.box())))
                .filter(other -> other < number)
                .mapToObj(places::get)
                .sorted(Comparator.comparingLong(other -> other.min().x()))
                .toList();
        loader.read(
            number,
            wanted,
            cell -> feathering.paint(cell.translate(place.min()), place, earlier, into));
      }
    }
  }

  /** The part of a tile that a region covers, in the tile's own voxels. */
  private static Box within(Box place, Box region) {
    return place.intersect(region).translate(Coords.ZEROS.minus(place.min()));
  }
}
