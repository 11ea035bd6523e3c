package org.ziggurat.format.hdf5.read;

import java.util.Optional;
import org.ziggurat.format.chunked.Dims;

/** Finds a dataset's chunks. A damaged index throws an unchecked exception of any kind. */
interface ChunkIndex {
  /**
   * Where a chunk is stored.
   *
   * @param skippedFilters has a bit for each filter that was not applied to it
   */
  record Place(long address, long size, int skippedFilters) {}

  /** The chunk at an index in the grid of chunks; nothing if it was never written. */
  Optional<Place> find(Dims index, BoundedStorage storage);

  static ChunkIndex single(long address, long size, int skippedFilters) {
    return (index, _) -> {
      FieldReader.require(
          index.stream().allMatch(i -> i == 0), "A single chunk does not cover its dataset");
      return place(address, size, skippedFilters);
    };
  }

  /** Unfiltered chunks, one after another. */
  static ChunkIndex implicit(long address, long chunkBytes, Dims grid) {
    return (index, _) ->
        place(address, chunkBytes, 0)
            .map(_ -> new Place(address + index.dot(grid.strides(chunkBytes)), chunkBytes, 0));
  }

  /** An entry of the newer indexes: an address and, if there is room, a size and a filter mask. */
  static Optional<Place> entry(FieldReader in, int entryBytes, long chunkBytes) {
    int start = in.position();
    long address = in.address();
    int rest = entryBytes - (in.position() - start);
    return rest == 0
        ? place(address, chunkBytes, 0)
        : place(address, in.number(rest - 4), (int) in.number(4));
  }

  /** An entry of a page, which has nothing but entries and a checksum. */
  static Optional<Place> pageEntry(
      BoundedStorage storage,
      long page,
      long entries,
      long index,
      int entryBytes,
      long chunkBytes) {
    FieldReader in =
        storage.indexNode(
            page,
            entries * entryBytes + FieldReader.CHECKSUM_BYTES,
            FieldReader.signatureAndChecksum(""));
    return entry(in.at(index * entryBytes), entryBytes, chunkBytes);
  }

  private static Optional<Place> place(long address, long size, int skippedFilters) {
    return address == FieldReader.UNDEFINED
        ? Optional.empty()
        : Optional.of(new Place(address, size, skippedFilters));
  }
}
