package org.ziggurat.format.hdf5.read;

import java.util.Optional;
import java.util.function.LongToIntFunction;
import org.ziggurat.format.chunked.Dims;

/**
 * The version 1 B-tree, which most files have. A node alternates keys and children, and a key holds
 * a chunk's size, filter mask and corner. There are no checksums, so the keys' order is checked: a
 * damaged key would otherwise hide its chunk.
 */
record BTreeV1Index(long root, Dims chunk) implements ChunkIndex {
  private static final int CHUNK_TREE = 1;
  private static final int LEVEL_AT = 5;

  @Override
  public Optional<Place> find(Dims index, BoundedStorage storage) {
    if (root == FieldReader.UNDEFINED) {
      return Optional.empty();
    }
    Dims corner = index.times(chunk);
    int prefix = 8 + 2 * storage.getSizeOfOffsets();
    int keyBytes = 16 + 8 * chunk.rank();
    long stride = (long) keyBytes + storage.getSizeOfOffsets();
    long address = root;
    for (int above = -1; ; ) {
      FieldReader start = storage.indexNode(address, 8, _ -> {});
      int level = start.at(LEVEL_AT).nextByte();
      long count = start.number(2);
      FieldReader.require(
          start.startsWith("TREE") && start.at(4).nextByte() == CHUNK_TREE, "A signature is wrong");
      FieldReader.require(
          above < 0 || (level == above - 1 && count > 0), "A tree's levels are out of order");
      FieldReader node =
          storage.indexNode(
              address + prefix,
              count * stride + keyBytes,
              keys -> check(keys, count, stride, level));
      long entry = lastAtMost(count, i -> cornerAt(node, i * stride).compareTo(corner));
      if (entry < 0 || (level == 0 && !cornerAt(node, entry * stride).equals(corner))) {
        return Optional.empty();
      }
      address = node.at(entry * stride + keyBytes).address();
      if (level == 0) {
        return Optional.of(
            new Place(address, node.at(entry * stride).number(4), (int) node.number(4)));
      }
      above = level;
    }
  }

  /** The last of some ordered entries that does not come after the one sought, or -1. */
  static long lastAtMost(long count, LongToIntFunction compareToSought) {
    long low = 0;
    for (long high = count; low < high; ) {
      long middle = (low + high) >>> 1;
      if (compareToSought.applyAsInt(middle) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** One more key than there are children closes the node. */
  private void check(FieldReader node, long count, long stride, int level) {
    for (long i = 0; i < count; i++) {
      Dims corner = cornerAt(node, i * stride);
      boolean aligned = corner.ceilDiv(chunk).times(chunk).equals(corner);
      int order = corner.compareTo(cornerAt(node, (i + 1) * stride));
      FieldReader.require(aligned || level > 0, "A chunk is off the grid");
      FieldReader.require(
          order < 0 || (order == 0 && i == count - 1), "A tree's keys are out of order");
    }
  }

  private Dims cornerAt(FieldReader node, long key) {
    node.at(key + 8);
    return Dims.of(chunk.rank(), _ -> node.number(8));
  }
}
