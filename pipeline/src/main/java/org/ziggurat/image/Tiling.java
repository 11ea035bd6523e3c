package org.ziggurat.image;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The tiles that an image is fused from.
 *
 * @param tiles in the source's order, in which the later lie on top. The list is not copied, so
 *     that a reader can put off making it.
 * @param background the bits of a voxel that no tile covers
 * @param isStitched whether the positions were found from the overlaps
 * @param seams the pairs of neighbours that stitching compared; none if the positions were known
 */
public record Tiling(List<Tile> tiles, long background, boolean isStitched, List<Seam> seams) {

  public Tiling {
    seams = List.copyOf(seams);
  }

  /** Tiles that lie where the stage says. */
  public static Tiling placed(List<Tile> tiles, long background) {
    return new Tiling(tiles, background, false, List.of());
  }

  public List<Coords> positions() {
    return tiles.stream().map(Tile::position).toList();
  }

  /** The same tiles at other positions, which are shifted so that the least is 0 on each axis. */
  public Tiling movedTo(List<Coords> positions) {
    Coords least = positions.stream().reduce(Coords::min).orElseThrow();
    List<Tile> moved =
        IntStream.range(0, tiles.size())
            .mapToObj(
                i ->
                    new Tile(tiles.get(i).name, tiles.get(i).series, positions.get(i).minus(least)))
            .toList();
    return new Tiling(moved, background, isStitched, seams);
  }

  /** The same positions, as the result of stitching. */
  public Tiling stitched(List<Seam> compared) {
    return new Tiling(tiles, background, true, compared);
  }

  /** The same tiling, with each tile's image changed. */
  public Tiling withImages(UnaryOperator<Source> change) {
    List<Tile> changed =
        tiles.stream()
            .map(
                tile ->
                    new Tile(
                        tile.name,
                        new Series(change.apply(tile.series.image()), tile.series.labels()),
                        tile.position))
            .toList();
    return new Tiling(changed, background, isStitched, seams);
  }

  /**
   * One tile, with its masks.
   *
   * @param name that of its file, if it has one to itself, and else that of its image
   * @param position of its first voxel in the fused image
   */
  public record Tile(String name, Series series, Coords position) {
    /** The part of the fused image that it covers. */
    public Box place() {
      return Box.at(position, series.image().info().shape());
    }
  }

  /**
   * Two neighbours, by their indices among the tiles.
   *
   * @param quality the correlation of their detail where it matches best, from 0 to 1
   * @param isUsed whether the match was trusted, and so helped to decide the positions
   */
  public record Seam(int from, int to, double quality, boolean isUsed) {}
}
