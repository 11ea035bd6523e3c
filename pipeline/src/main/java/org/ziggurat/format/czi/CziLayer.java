package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ziggurat.image.Box;

/**
 * The full-resolution sub-blocks of a scene that share a pixel type and a pixel size. Most scenes
 * have one layer. A colour camera beside a grey one makes two, and so does a PALM rendering.
 *
 * @param scaleY stored pixels for each of the file's: above 1 for PALM, below for fast Airyscan
 * @param blocks the lowest first
 * @param pyramid the reduced copies of the scene, in any layer
 */
record CziLayer(
    SubBlock.Scene scene,
    CziPixelType pixels,
    double scaleY,
    double scaleX,
    List<SubBlock> blocks,
    List<SubBlock> pyramid) {

  /** Scales are compared in thousandths, as stored sizes are rounded. */
  private record Key(SubBlock.Scene scene, CziPixelType pixels, long scaleY, long scaleX) {}

  private record SceneChannel(SubBlock.Scene scene, int c) {}

  /** The layers of a document, by scene and then by channel. */
  static List<CziLayer> of(List<SubBlock> directory) {
    Set<SceneChannel> unreduced = new HashSet<>();
    if (directory.stream().anyMatch(block -> block.isReduced() && !block.isMarkedPyramid())) {
      for (SubBlock block : directory) {
        if (!block.isReduced()) {
          unreduced.add(new SceneChannel(block.scene(), block.c()));
          unreduced.add(new SceneChannel(unstated(block.scene()), block.c()));
        }
      }
    }
    Map<Key, List<SubBlock>> groups = new HashMap<>();
    Map<SubBlock.Scene, List<SubBlock>> pyramids = new HashMap<>();
    for (SubBlock block : directory) {
      // An unmarked, reduced sub-block is a copy only if there is something that it could be one
      // of.
      if (block.isReduced()
          && (block.isMarkedPyramid()
              || unreduced.contains(new SceneChannel(block.scene(), block.c())))) {
        pyramids.computeIfAbsent(block.scene(), _ -> new ArrayList<>()).add(block);
      } else {
        Key key =
            new Key(
                block.scene(),
                block.encoding().pixels(),
                Math.round(1000 * scaleY(block)),
                Math.round(1000 * scaleX(block)));
        groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(block);
      }
    }
    List<CziLayer> layers = new ArrayList<>();
    groups.forEach(
        (key, blocks) ->
            layers.add(
                new CziLayer(
                    key.scene(),
                    key.pixels(),
                    scaleY(blocks.getFirst()),
                    scaleX(blocks.getFirst()),
                    SubBlock.lowestFirst(blocks),
                    pyramids.getOrDefault(
                        key.scene(), pyramids.getOrDefault(unstated(key.scene()), List.of())))));
    layers.sort(
        Comparator.comparing(CziLayer::scene)
            .thenComparingInt(layer -> layer.blocks.getFirst().c())
            .thenComparing(CziLayer::pixels)
            .thenComparingDouble(CziLayer::scaleX)
            .thenComparingDouble(CziLayer::scaleY));
    return layers;
  }

  boolean isMosaic() {
    return blocks.getFirst().tile() != blocks.getLast().tile();
  }

  Box place(SubBlock block) {
    return block.place(scaleY, scaleX);
  }

  /** An image for each tile of a mosaic. */
  List<CziImage> tiles() {
    List<CziImage> tiles = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= blocks.size(); to++) {
      if (to == blocks.size() || blocks.get(to).tile() != blocks.get(from).tile()) {
        tiles.add(new CziImage(this, blocks.subList(from, to), true));
        from = to;
      }
    }
    return tiles;
  }

  private static SubBlock.Scene unstated(SubBlock.Scene scene) {
    return new SubBlock.Scene(SubBlock.Scene.UNSTATED, scene.further());
  }

  private static double scaleY(SubBlock block) {
    return (double) block.encoding().shape().y() / block.height();
  }

  private static double scaleX(SubBlock block) {
    return (double) block.encoding().shape().x() / block.width();
  }
}
