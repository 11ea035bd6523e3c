package org.ziggurat.operation.mosaic;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Tiling;
import org.ziggurat.receipt.Receipt;

/**
 * The positions that stitching has found. Whoever opens the input again, to verify it or to do a
 * share of the work, is given these, and reads no overlaps.
 *
 * @param bySeries by the index of each stitched image in the edited dataset
 */
public record TilePositions(Map<Integer, List<Coords>> bySeries) implements Serializable {
  public static final TilePositions NONE = new TilePositions(Map.of());

  public TilePositions {
    bySeries = Map.copyOf(bySeries);
  }

  public static TilePositions in(Dataset dataset) {
    Map<Integer, List<Coords>> found = new HashMap<>();
    for (int index = 0; index < dataset.series().size(); index++) {
      Optional<Tiling> tiling = dataset.series().get(index).image().tiling();
      if (tiling.isPresent() && tiling.get().isStitched()) {
        found.put(index, tiling.get().positions());
      }
    }
    return new TilePositions(found);
  }

  public static TilePositions in(Receipt receipt) {
    Map<Integer, List<Coords>> recorded = new HashMap<>();
    for (Receipt.Image image : receipt.images()) {
      if (!image.tiles().isEmpty()) {
        recorded.put(image.series(), image.tiles());
      }
    }
    return new TilePositions(recorded);
  }

  /** Empty for an image that was not stitched. */
  public List<Coords> of(int series) {
    return bySeries.getOrDefault(series, List.of());
  }
}
