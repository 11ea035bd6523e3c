package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Names each image by whatever sets it apart from the others, such as "P2 view 1 tile 7". */
final class CziNames {
  private CziNames() {}

  static List<String> of(CziXml xml, List<CziImage> images, String file) {
    SubBlock.Scene first = images.getFirst().layer.scene();
    boolean hasScenes = images.getLast().layer.scene().index() != first.index();
    int[] varying =
        IntStream.range(0, first.further().size())
            .filter(
                axis ->
                    images.stream()
                        .anyMatch(
                            image ->
                                !image
                                    .layer
                                    .scene()
                                    .further()
                                    .get(axis)
                                    .equals(first.further().get(axis))))
            .toArray();
    Map<SubBlock.Scene, CziLayer> firstLayers = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (CziImage image : images) {
      SubBlock.Scene scene = image.layer.scene();
      StringBuilder name =
          new StringBuilder(hasScenes ? xml.scene(scene).attribute("Name").strip() : file);
      if (name.isEmpty()) {
        name.append(file).append(" scene ").append(scene.index());
      }
      for (int axis : varying) {
        name.append(' ').append(SubBlock.Scene.FURTHER_AXES.get(axis));
        name.append(' ').append(scene.further().get(axis));
      }
      SubBlock lowest = image.layer.blocks().getFirst();
      if (!firstLayers
          .computeIfAbsent(scene, _ -> image.layer)
          .blocks()
          .getFirst()
          .equals(lowest)) {
        name.append(" channel ").append(image.channels.getFirst());
      }
      if (image.isTile) {
        name.append(" tile ").append(image.blocks.getFirst().tile());
      }
      names.add(name.toString());
    }
    return names;
  }
}
