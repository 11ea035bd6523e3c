package org.ziggurat.format.hdf5.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.Tail;

/**
 * Writes a version 1 B-tree from children that come in order. Nothing else may be added to the tail
 * meanwhile, since each node names the one after it as its right sibling.
 *
 * <pre>
 * "TREE"  uint8 type  uint8 depth  uint16 children  left sibling  right sibling
 * key 0, child 0, key 1, child 1, and so on, then the key that follows the last child
 * </pre>
 */
final class Tree {
  /** HDF5's address of nothing. */
  static final long UNDEFINED = -1;

  /** What a tree indexes, with the room that its nodes have. */
  enum Kind {
    GROUP(2 * Groups.NODE_K),
    CHUNKS(64);

    private final int width;

    Kind(int width) {
      this.width = width;
    }
  }

  private final Tail tail;
  private final Kind kind;
  private final int depth;
  private final List<Map.Entry<byte[], Long>> children = new ArrayList<>();
  private final List<Map.Entry<byte[], Long>> nodes = new ArrayList<>();

  Tree(Tail tail, Kind kind) {
    this(tail, kind, 0);
  }

  private Tree(Tail tail, Kind kind, int depth) {
    this.tail = tail;
    this.kind = kind;
    this.depth = depth;
  }

  /** Adds a child, with the key to its left. */
  void add(byte[] key, long address) {
    if (children.size() == kind.width) {
      writeNode(key, true);
    }
    children.add(Map.entry(key, address));
  }

  /** Takes the key to the right of the last child, and returns the root's address. */
  long finish(byte[] lastKey) {
    if (children.isEmpty() && kind == Kind.CHUNKS) {
      return UNDEFINED;
    }
    writeNode(lastKey, false);
    if (nodes.size() == 1) {
      return nodes.getFirst().getValue();
    }
    Tree above = new Tree(tail, kind, depth + 1);
    nodes.forEach(node -> above.add(node.getKey(), node.getValue()));
    return above.finish(lastKey);
  }

  private void writeNode(byte[] nextKey, boolean hasNext) {
    int size = 24 + kind.width * (nextKey.length + 8) + nextKey.length;
    long address = tail.align();
    Bytes node =
        new Bytes().put("TREE").put(1, kind == Kind.GROUP ? 0 : 1, depth).put(2, children.size());
    node.put(8, nodes.isEmpty() ? UNDEFINED : address - size, hasNext ? address + size : UNDEFINED);
    children.forEach(child -> node.put(child.getKey()).put(8, child.getValue()));
    tail.put(node.put(nextKey).padTo(size).toArray());
    nodes.add(Map.entry(children.isEmpty() ? nextKey : children.getFirst().getKey(), address));
    children.clear();
  }
}
