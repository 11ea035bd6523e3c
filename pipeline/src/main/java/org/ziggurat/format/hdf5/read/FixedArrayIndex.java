package org.ziggurat.format.hdf5.read;

import java.util.Optional;
import org.ziggurat.format.chunked.Dims;

/** The index of a dataset that cannot grow without limit: a list, cut into pages if it is long. */
record FixedArrayIndex(long header, long chunkBytes, Dims grid) implements ChunkIndex {
  @Override
  public Optional<Place> find(Dims index, Storage storage) {
    if (header == Fields.UNDEFINED) {
      return Optional.empty();
    }
    int offsets = storage.getSizeOfOffsets();
    Fields in =
        storage.indexNode(
            header, 12L + storage.getSizeOfLengths() + offsets, Fields.signedAndSummed("FAHD"));
    int entryBytes = in.at(Fields.PREFIX_BYTES).nextByte();
    long perPage = 1L << in.nextByte();
    long count = in.length();
    long block = in.address();
    Fields.require(count == grid.volume(), "An index has the wrong number of entries");
    if (block == Fields.UNDEFINED) {
      return Optional.empty();
    }
    long number = index.dot(grid.strides(1));
    int prefix = Fields.PREFIX_BYTES + offsets;
    long content =
        count <= perPage ? count * entryBytes : Math.ceilDiv(Math.ceilDiv(count, perPage), 8);
    long blockBytes = prefix + content + Fields.CHECKSUM_BYTES;
    Fields data = storage.indexNode(block, blockBytes, Fields.signedAndSummed("FADB"));
    if (count <= perPage) {
      return ChunkIndex.entry(data.at(prefix + number * entryBytes), entryBytes, chunkBytes);
    }
    long page = number / perPage;
    if (!data.bit(prefix, page)) {
      return Optional.empty();
    }
    long address = block + blockBytes + page * (perPage * entryBytes + Fields.CHECKSUM_BYTES);
    long entries = Math.min(perPage, count - page * perPage);
    return ChunkIndex.pageEntry(
        storage, address, entries, number % perPage, entryBytes, chunkBytes);
  }
}
