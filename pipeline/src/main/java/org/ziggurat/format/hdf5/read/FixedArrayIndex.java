package org.ziggurat.format.hdf5.read;

import java.util.Optional;
import org.ziggurat.format.chunked.Dims;

/** The index of a dataset that cannot grow without limit: a list, cut into pages if it is long. */
record FixedArrayIndex(long header, long chunkBytes, Dims grid) implements ChunkIndex {
  @Override
  public Optional<Place> find(Dims index, BoundedStorage storage) {
    if (header == FieldReader.UNDEFINED) {
      return Optional.empty();
    }
    int offsets = storage.getSizeOfOffsets();
    FieldReader in =
        storage.indexNode(
            header,
            12L + storage.getSizeOfLengths() + offsets,
            FieldReader.signatureAndChecksum("FAHD"));
    int entryBytes = in.at(FieldReader.PREFIX_BYTES).nextByte();
    long perPage = 1L << in.nextByte();
    long count = in.length();
    long block = in.address();
    FieldReader.require(count == grid.volume(), "An index has the wrong number of entries");
    if (block == FieldReader.UNDEFINED) {
      return Optional.empty();
    }
    long number = index.dot(grid.strides(1));
    int prefix = FieldReader.PREFIX_BYTES + offsets;
    long content =
        count <= perPage ? count * entryBytes : Math.ceilDiv(Math.ceilDiv(count, perPage), 8);
    long blockBytes = prefix + content + FieldReader.CHECKSUM_BYTES;
    FieldReader data =
        storage.indexNode(block, blockBytes, FieldReader.signatureAndChecksum("FADB"));
    if (count <= perPage) {
      return ChunkIndex.entry(data.at(prefix + number * entryBytes), entryBytes, chunkBytes);
    }
    long page = number / perPage;
    if (!data.bit(prefix, page)) {
      return Optional.empty();
    }
    long address = block + blockBytes + page * (perPage * entryBytes + FieldReader.CHECKSUM_BYTES);
    long entries = Math.min(perPage, count - page * perPage);
    return ChunkIndex.pageEntry(
        storage, address, entries, number % perPage, entryBytes, chunkBytes);
  }
}
