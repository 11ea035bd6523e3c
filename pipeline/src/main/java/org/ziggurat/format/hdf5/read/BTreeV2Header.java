package org.ziggurat.format.hdf5.read;

import java.util.function.Consumer;

/**
 * The header of a version 2 B-tree. An inner node's records are followed by its children, each with
 * counts whose widths follow from how many records could lie below. jHDF misjudges those widths in
 * the tree of a group with tens of thousands of members.
 */
final class BTreeV2Header {
  private static final int OVERHEAD_BYTES = FieldReader.PREFIX_BYTES + FieldReader.CHECKSUM_BYTES;
  private static final int DEEPEST = 32;

  /** A node's place, how many records it holds, and how far above the leaves it is. */
  record Node(long address, long count, int height) {}

  final long recordBytes;
  final Node root;
  private final int countWidth;

  /** The size of a pointer to a child, at each height above the leaves. */
  private final long[] childBytes;

  /** Parses a header whose checksum has been checked. */
  BTreeV2Header(FieldReader in, BoundedStorage storage) {
    long nodeBytes = in.at(FieldReader.PREFIX_BYTES).number(4);
    recordBytes = in.number(2);
    int depth = (int) in.number(2);
    root = new Node(in.skip(2).address(), in.number(2), depth);
    FieldReader.require(depth <= DEEPEST, "A tree is too deep");
    long below = (nodeBytes - OVERHEAD_BYTES) / recordBytes;
    countWidth = widthOf(below);
    childBytes = new long[depth + 1];
    for (int height = 1; height <= depth; height++) {
      long pointer =
          (long) storage.getSizeOfOffsets() + countWidth + (height > 1 ? widthOf(below) : 0);
      long records = (nodeBytes - OVERHEAD_BYTES - pointer) / (recordBytes + pointer);
      childBytes[height] = pointer;
      below = (records + 1) * below + records;
    }
  }

  static long bytes(BoundedStorage storage) {
    return 22L + storage.getSizeOfOffsets() + storage.getSizeOfLengths();
  }

  /** Visits every record of the tree at an address, in no order. */
  static void forEachRecord(BoundedStorage storage, long address, Consumer<FieldReader> visitor) {
    FieldReader in = storage.fields(address, bytes(storage));
    FieldReader.signatureAndChecksum("BTHD").accept(in);
    BTreeV2Header tree = new BTreeV2Header(in, storage);
    if (tree.root.address != FieldReader.UNDEFINED) {
      tree.visit(storage, tree.root, visitor);
    }
  }

  private void visit(BoundedStorage storage, Node node, Consumer<FieldReader> visitor) {
    FieldReader in = storage.fields(node.address, bytesOf(node));
    checkOf(node).accept(in);
    for (long i = 0; i < node.count; i++) {
      visitor.accept(storage.fields(in.at(recordAt(i)).take(recordBytes)));
    }
    for (long i = 0; node.height > 0 && i <= node.count; i++) {
      visit(storage, child(node, in, i), visitor);
    }
  }

  long bytesOf(Node node) {
    return recordAt(node.count)
        + (node.count + 1) * childBytes[node.height]
        + FieldReader.CHECKSUM_BYTES;
  }

  static Consumer<FieldReader> checkOf(Node node) {
    return FieldReader.signatureAndChecksum(node.height == 0 ? "BTLF" : "BTIN");
  }

  /** Where a record starts in its node. */
  long recordAt(long index) {
    return FieldReader.PREFIX_BYTES + index * recordBytes;
  }

  /** The child of an inner node that comes before the record with this index. */
  Node child(Node node, FieldReader in, long index) {
    in.at(recordAt(node.count) + index * childBytes[node.height]);
    return new Node(in.address(), in.number(countWidth), node.height - 1);
  }

  private static int widthOf(long largest) {
    return FieldReader.log2(largest) / 8 + 1;
  }
}
