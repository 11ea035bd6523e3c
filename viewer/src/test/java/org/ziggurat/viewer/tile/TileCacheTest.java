package org.ziggurat.viewer.tile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ziggurat.Ziggurat;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.viewer.geometry.Plane;
import org.ziggurat.viewer.geometry.Viewport;

class TileCacheTest {
  @Test
  void theOldestTileThatIsNotInViewMakesRoom() {
    Source source = Ziggurat.open(Ziggurat.SAMPLE).series().getFirst().image();
    TileGrid grid = Layer.covering(source, source.info()).gridFor(Plane.XY, Viewport.EMPTY, 0, 1);
    List<TileKey> keys =
        IntStream.range(0, 4)
            .mapToObj(z -> new TileKey(grid, Coords.ZEROS.with(Axis.Z, z)))
            .toList();
    long before = NativeBuffer.liveBytes();
    TileCache cache = new TileCache(300);
    for (TileKey key : keys) {
      NativeBuffer buffer = cache.reserve(100, keys.getFirst()::equals);
      cache.put(key, new Block(Box.of(Coords.ONES), VoxelType.UINT8, buffer.memory()), buffer);
    }
    assertThat(keys).map(key -> cache.get(key) != null).containsExactly(true, false, true, true);
    assertThat(NativeBuffer.liveBytes() - before).isEqualTo(300);
    cache.clear();
  }
}
