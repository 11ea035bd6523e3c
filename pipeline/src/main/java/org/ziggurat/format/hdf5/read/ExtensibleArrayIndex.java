package org.ziggurat.format.hdf5.read;

import static org.ziggurat.format.hdf5.read.FieldReader.log2;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ziggurat.format.chunked.Dims;

/**
 * The index of a dataset that can grow along one dimension, which counts as the slowest. The first
 * entries are in an index block. The rest fall into ranks that double in size, each made of data
 * blocks; the index block points to the blocks of the low ranks, and to a list for each other rank.
 */
record ExtensibleArrayIndex(long header, long chunkBytes, Dims grid) implements ChunkIndex {
  @Override
  public Optional<Place> find(Dims index, BoundedStorage storage) {
    if (header == FieldReader.UNDEFINED) {
      return Optional.empty();
    }
    long size = 16L + 6L * storage.getSizeOfLengths() + storage.getSizeOfOffsets();
    Lookup lookup =
        new Lookup(
            storage.indexNode(header, size, FieldReader.signatureAndChecksum("EAHD")),
            storage,
            chunkBytes);
    Dims order =
        Dims.of(
            LongStream.range(0, grid.rank())
                .boxed()
                .sorted(Comparator.comparing(d -> grid.get(d.intValue()) != 0))
                .mapToLong(d -> d)
                .toArray());
    return lookup.find(index.select(order).dot(grid.select(order).strides(1)));
  }

  /** The header's parameters, and the lookup of an entry. */
  private static final class Lookup {
    private final BoundedStorage storage;
    private final long chunkBytes;
    private final long offsets;
    private final int entryBytes;
    private final int indexBits;
    private final long inIndexBlock;
    private final long smallestBlock;
    private final int lowRanks;
    private final long perPage;
    private final long written;
    private final long indexBlock;

    Lookup(FieldReader header, BoundedStorage storage, long chunkBytes) {
      this.storage = storage;
      this.chunkBytes = chunkBytes;
      offsets = storage.getSizeOfOffsets();
      entryBytes = header.at(FieldReader.PREFIX_BYTES).nextByte();
      indexBits = header.nextByte();
      inIndexBlock = header.nextByte();
      smallestBlock = header.nextByte();
      lowRanks = 2 * log2(header.nextByte());
      perPage = 1L << header.nextByte();
      written = header.skip(4L * storage.getSizeOfLengths()).length();
      indexBlock = header.skip(storage.getSizeOfLengths()).address();
    }

    Optional<Place> find(long number) {
      if (number >= written || indexBlock == FieldReader.UNDEFINED) {
        return Optional.empty();
      }
      long entries = FieldReader.PREFIX_BYTES + offsets;
      long blocks = entries + inIndexBlock * entryBytes;
      long lists = blocks + blocksBefore(lowRanks) * offsets;
      int ranks = 1 + indexBits - log2(smallestBlock);
      FieldReader top = node(indexBlock, lists + (ranks - lowRanks) * offsets, "EAIB");
      if (number < inIndexBlock) {
        return ChunkIndex.entry(top.at(entries + number * entryBytes), entryBytes, chunkBytes);
      }
      int rank = log2((number - inIndexBlock) / smallestBlock + 1);
      long inRank = number - inIndexBlock - ((1L << rank) - 1) * smallestBlock;
      if (rank >= lowRanks) {
        return inList(top.at(lists + (rank - lowRanks) * offsets).address(), rank, inRank);
      }
      long block = blocksBefore(rank) + inRank / perBlock(rank);
      return inBlock(
          top.at(blocks + block * offsets).address(), perBlock(rank), inRank % perBlock(rank));
    }

    private Optional<Place> inList(long address, int rank, long inRank) {
      if (address == FieldReader.UNDEFINED) {
        return Optional.empty();
      }
      long count = 1L << (rank / 2);
      long pages = perBlock(rank) > perPage ? perBlock(rank) / perPage : 0;
      long blocks = prefix() + count * Math.ceilDiv(pages, 8);
      FieldReader list = node(address, blocks + count * offsets, "EASB");
      long block = inRank / perBlock(rank);
      long inBlock = inRank % perBlock(rank);
      if (pages > 0 && !list.bit(prefix(), block * pages + inBlock / perPage)) {
        return Optional.empty();
      }
      return inBlock(list.at(blocks + block * offsets).address(), perBlock(rank), inBlock);
    }

    private Optional<Place> inBlock(long address, long count, long index) {
      if (address == FieldReader.UNDEFINED) {
        return Optional.empty();
      }
      if (count <= perPage) {
        FieldReader block = node(address, prefix() + count * entryBytes, "EADB");
        return ChunkIndex.entry(block.at(prefix() + index * entryBytes), entryBytes, chunkBytes);
      }
      long pageBytes = perPage * entryBytes + FieldReader.CHECKSUM_BYTES;
      long page = address + prefix() + FieldReader.CHECKSUM_BYTES + index / perPage * pageBytes;
      return ChunkIndex.pageEntry(storage, page, perPage, index % perPage, entryBytes, chunkBytes);
    }

    /** A list and a block start with the header's address and their own place in the array. */
    private long prefix() {
      return FieldReader.PREFIX_BYTES + offsets + Math.ceilDiv(indexBits, 8);
    }

    private long perBlock(int rank) {
      return smallestBlock << ((rank + 1) / 2);
    }

    private static long blocksBefore(int rank) {
      return IntStream.range(0, rank).mapToLong(lower -> 1L << (lower / 2)).sum();
    }

    private FieldReader node(long address, long contentBytes, String signature) {
      return storage.indexNode(
          address,
          contentBytes + FieldReader.CHECKSUM_BYTES,
          FieldReader.signatureAndChecksum(signature));
    }
  }
}
