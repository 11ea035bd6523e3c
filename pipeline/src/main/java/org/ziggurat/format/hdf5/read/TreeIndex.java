package org.ziggurat.format.hdf5.read;

import java.util.Optional;
import java.util.function.LongToIntFunction;
import org.ziggurat.format.chunked.Dims;

/**
 * The version 2 B-tree, for a dataset that can grow along several dimensions. A record is an entry
 * and then the chunk's index. An inner node's records are followed by its children, each with
 * counts whose widths follow from how many records could lie below.
 */
record TreeIndex(long header, long chunkBytes) implements ChunkIndex {
  private static final int OVERHEAD_BYTES = Fields.PREFIX_BYTES + Fields.CHECKSUM_BYTES;
  private static final int DEEPEST = 32;

  @Override
  public Optional<Place> find(Dims index, Storage storage) {
    if (header == Fields.UNDEFINED) {
      return Optional.empty();
    }
    int offsets = storage.getSizeOfOffsets();
    Fields in =
        storage.indexNode(
            header, 22L + offsets + storage.getSizeOfLengths(), Fields.signedAndSummed("BTHD"));
    long nodeBytes = in.at(Fields.PREFIX_BYTES).number(4);
    long recordBytes = in.number(2);
    int depth = (int) in.number(2);
    long address = in.skip(2).address();
    long count = in.number(2);
    Fields.require(depth <= DEEPEST, "A tree is too deep");
    int entryBytes = (int) recordBytes - 8 * index.rank();
    long perLeaf = (nodeBytes - OVERHEAD_BYTES) / recordBytes;
    long[] childBytes = childBytes(depth, nodeBytes, recordBytes, offsets);
    for (; depth >= 0 && address != Fields.UNDEFINED; depth--) {
      long children = Fields.PREFIX_BYTES + count * recordBytes;
      long size = children + (count + 1) * childBytes[depth] + Fields.CHECKSUM_BYTES;
      Fields node =
          storage.indexNode(address, size, Fields.signedAndSummed(depth == 0 ? "BTLF" : "BTIN"));
      LongToIntFunction compare =
          record -> {
            node.at(Fields.PREFIX_BYTES + record * recordBytes + entryBytes);
            return Dims.of(index.rank(), _ -> node.number(8)).compareTo(index);
          };
      long record = OldTreeIndex.lastAtMost(count, compare);
      if (record >= 0 && compare.applyAsInt(record) == 0) {
        return ChunkIndex.entry(
            node.at(Fields.PREFIX_BYTES + record * recordBytes), entryBytes, chunkBytes);
      }
      if (depth > 0) {
        address = node.at(children + (record + 1) * childBytes[depth]).address();
        count = node.number(widthOf(perLeaf));
      }
    }
    return Optional.empty();
  }

  /** The size of a pointer to a child, at each height above the leaves. */
  private static long[] childBytes(int depth, long nodeBytes, long recordBytes, int offsets) {
    long[] sizes = new long[depth + 1];
    long perLeaf = (nodeBytes - OVERHEAD_BYTES) / recordBytes;
    long below = perLeaf;
    for (int height = 1; height <= depth; height++) {
      sizes[height] = (long) offsets + widthOf(perLeaf) + (height > 1 ? widthOf(below) : 0);
      long records = (nodeBytes - OVERHEAD_BYTES - sizes[height]) / (recordBytes + sizes[height]);
      below = (records + 1) * below + records;
    }
    return sizes;
  }

  private static int widthOf(long largest) {
    return (63 - Long.numberOfLeadingZeros(largest)) / 8 + 1;
  }
}
