package org.ziggurat.format.hdf5.read;

import java.util.Optional;
import java.util.function.LongToIntFunction;
import org.ziggurat.format.chunked.Dims;

/**
 * The version 2 B-tree, for a dataset that can grow along several dimensions. A record is an entry
 * and then the chunk's index.
 */
record BTreeV2Index(long header, long chunkBytes) implements ChunkIndex {
  @Override
  public Optional<Place> find(Dims index, BoundedStorage storage) {
    if (header == FieldReader.UNDEFINED) {
      return Optional.empty();
    }
    BTreeV2Header tree =
        new BTreeV2Header(
            storage.indexNode(
                header, BTreeV2Header.bytes(storage), FieldReader.signatureAndChecksum("BTHD")),
            storage);
    int entryBytes = (int) tree.recordBytes - 8 * index.rank();
    for (BTreeV2Header.Node at = tree.root; at.address() != FieldReader.UNDEFINED; ) {
      FieldReader node =
          storage.indexNode(at.address(), tree.bytesOf(at), BTreeV2Header.checkOf(at));
      LongToIntFunction compare =
          record -> {
            node.at(tree.recordAt(record) + entryBytes);
            return Dims.of(index.rank(), _ -> node.number(8)).compareTo(index);
          };
      long record = BTreeV1Index.lastAtMost(at.count(), compare);
      if (record >= 0 && compare.applyAsInt(record) == 0) {
        return ChunkIndex.entry(node.at(tree.recordAt(record)), entryBytes, chunkBytes);
      }
      if (at.height() == 0) {
        break;
      }
      at = tree.child(at, node, record + 1);
    }
    return Optional.empty();
  }
}
