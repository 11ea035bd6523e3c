package org.ziggurat.format.n5.write;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.storage.Store;

/** Where an N5 container keeps its datasets, and what it says of them. */
interface N5Layout {
  /** The axes of a pyramid's datasets, fastest first. */
  List<Axis> axes(Pyramid pyramid);

  /** The dataset that holds a position of a level. */
  String path(Pyramid pyramid, int level, Coords position);

  /** What a dataset's attributes say besides its shape, type and codec. */
  Map<String, @Nullable Object> datasetAttributes(Pyramid pyramid, int level);

  /** The files of the groups and the datasets. */
  List<FolderFiles> files();

  /** The pattern of the blocks below one of a level's datasets, with a slash in front. */
  static String blocks(Level level, List<Axis> axes) {
    StringBuilder keys = new StringBuilder();
    for (Axis axis : axes) {
      keys.append('/').append(KeyPattern.range(level.shape().ceilDiv(level.chunk()).get(axis)));
    }
    return keys.toString();
  }

  /** Writes the groups' attributes, and any other file but the root's. */
  void describe(Store store);

  /** What the root's attributes say besides the version and the receipt. */
  Map<String, @Nullable Object> rootAttributes();

  static void writeAttributes(Store store, String path, Object attributes) {
    store.putJson((path.isEmpty() ? "" : path + "/") + N5Node.ATTRIBUTES, attributes);
  }
}
