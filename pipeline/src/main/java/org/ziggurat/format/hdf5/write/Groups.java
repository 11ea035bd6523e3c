package org.ziggurat.format.hdf5.write;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ziggurat.format.onefile.Bytes;
import org.ziggurat.format.onefile.Tail;

/**
 * Writes groups as symbol tables: a heap of names, leaves of entries, and a tree over the leaves.
 */
final class Groups {
  /** Half the room in a node of the tree. */
  static final int NODE_K = 16;

  static final int SUPERBLOCK_BYTES = 96;

  /** Half the room in a leaf. */
  private static final int LEAF_K = 4;

  private static final int ENTRY_BYTES = 40;
  private static final int HEAP_HEADER_BYTES = 32;
  private static final long NO_FREE_SPACE = 1;

  /** The order in which a reader searches. */
  private static final Comparator<String> BY_BYTES =
      Comparator.comparing(name -> name.getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned);

  private Groups() {}

  /** Takes each member's address by its name, and gives the group's header. */
  static Header write(Tail tail, Map<String, Long> members) {
    Bytes names = new Bytes().put(8, 0); // The empty name is the tree's first key.
    List<Map.Entry<String, Long>> sorted =
        members.entrySet().stream().sorted(Map.Entry.comparingByKey(BY_BYTES)).toList();
    SortedMap<Long, Long> leavesByKey = new TreeMap<>();
    long lastName = 0;
    for (int first = 0; first < sorted.size(); first += 2 * LEAF_K) {
      List<Map.Entry<String, Long>> part =
          sorted.subList(first, Math.min(sorted.size(), first + 2 * LEAF_K));
      leavesByKey.put(lastName, tail.align());
      Bytes leaf = new Bytes().put("SNOD").put(2, 1, part.size());
      for (Map.Entry<String, Long> member : part) {
        lastName = names.size();
        names.put(member.getKey() + "\0").padTo(8);
        leaf.put(entry(lastName, member.getValue()));
      }
      tail.put(leaf.padTo(8 + 2 * LEAF_K * ENTRY_BYTES).toArray());
    }
    long heap = tail.align();
    tail.put(
        new Bytes()
            .put("HEAP")
            .padTo(8)
            .put(8, names.size(), NO_FREE_SPACE, heap + HEAP_HEADER_BYTES)
            .toArray());
    tail.put(names.toArray());
    Tree tree = new Tree(tail, Tree.Kind.GROUP);
    leavesByKey.forEach((name, leaf) -> tree.add(key(name), leaf));
    return new Header().group(tree.finish(key(lastName)), heap);
  }

  /** The start of the file: version 0, with addresses and lengths of 8 bytes. */
  static byte[] superblock(long root, long fileBytes) {
    return new Bytes()
        .put(1, 0x89)
        .put("HDF\r\n\u001a\n")
        .put(1, 0, 0, 0, 0, 0, 8, 8, 0)
        .put(2, LEAF_K, NODE_K)
        .put(4, 0)
        .put(8, 0, Tree.UNDEFINED, fileBytes, Tree.UNDEFINED)
        .put(entry(0, root))
        .toArray();
  }

  private static byte[] entry(long name, long header) {
    return new Bytes().put(8, name, header).padTo(ENTRY_BYTES).toArray();
  }

  private static byte[] key(long name) {
    return new Bytes().put(8, name).toArray();
  }
}
