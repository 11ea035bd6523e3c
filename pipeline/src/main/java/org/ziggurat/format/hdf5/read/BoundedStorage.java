package org.ziggurat.format.hdf5.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.jhdf.Superblock;
import io.jhdf.exceptions.HdfException;
import io.jhdf.storage.HdfBackingStorage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.LruCache;

/**
 * An open HDF5 file, as jHDF reads it, for one access on one thread. The metadata that it will read
 * is bounded, which also ends any loop in the file. Addresses count from the superblock.
 */
final class BoundedStorage implements HdfBackingStorage {
  private static final long METADATA_BYTES = 64 << 20;
  private static final int LEAST_COST = 64;
  private static final long CACHE_BYTES = 8 << 20;
  private static final int CACHE_ENTRY_BYTES = 256;

  record NodeKey(Path file, long address, long length) {}

  private final StoredBytes file;
  private final Superblock superblock;
  private final Path path;
  private final LruCache<NodeKey, ByteBuffer> indexNodes;
  private long allowance = METADATA_BYTES;

  BoundedStorage(
      StoredBytes file,
      Superblock superblock,
      Path path,
      LruCache<NodeKey, ByteBuffer> indexNodes) {
    this.file = file;
    this.superblock = superblock;
    this.path = path;
    this.indexNodes = indexNodes;
  }

  /** A cache for the chunk index nodes of one input. */
  static LruCache<NodeKey, ByteBuffer> newNodeCache() {
    return new LruCache<>(CACHE_BYTES, node -> (long) node.capacity() + CACHE_ENTRY_BYTES);
  }

  /** A range of the file, if the file has it. */
  Optional<StoredBytes> range(long address, long length) {
    long room = file.size() - getUserBlockSize();
    return address >= 0 && length >= 0 && length <= room - address
        ? Optional.of(file.slice(getUserBlockSize() + address, length))
        : Optional.empty();
  }

  FieldReader fields(long address, long length) {
    return fields(map(address, length));
  }

  FieldReader fields(ByteBuffer bytes) {
    return new FieldReader(bytes, superblock);
  }

  /** A node of a chunk index, which is read and checked unless it is cached. */
  FieldReader indexNode(long address, long length, Consumer<FieldReader> check) {
    Supplier<ByteBuffer> reader =
        () -> {
          // A lookup only descends the index, so it cannot loop and needs no overall bound.
          allowance = METADATA_BYTES;
          ByteBuffer bytes = map(address, length);
          check.accept(fields(bytes));
          return bytes;
        };
    return fields(indexNodes.get(new NodeKey(path, address, length), reader));
  }

  @Override
  public ByteBuffer map(long address, long length) {
    StoredBytes range =
        range(address, length)
            .orElseThrow(() -> new HdfException("An address is outside the file"));
    allowance -= Math.max(length, LEAST_COST);
    if (allowance < 0) {
      throw new HdfException("There is too much metadata");
    }
    byte[] bytes = new byte[(int) length];
    range.read(0, MemorySegment.ofArray(bytes));
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  /**
   * jHDF reads more than a B-tree node holds, which passes the end of a file that ends with one. It
   * is given what there is, so a truncated structure still fails when it is parsed.
   */
  @Override
  public ByteBuffer readBufferFromAddress(long address, int length) {
    return map(address, Math.min(length, file.size() - getUserBlockSize() - address));
  }

  @Override
  public ByteBuffer mapNoOffset(long address, long length) {
    return map(address - getUserBlockSize(), length);
  }

  @Override
  public long getUserBlockSize() {
    return superblock.getBaseAddressByte();
  }

  @Override
  public Superblock getSuperblock() {
    return superblock;
  }

  @Override
  public FileChannel getFileChannel() {
    throw new HdfException("Reads must be bounded");
  }

  @Override
  public int getSizeOfOffsets() {
    return superblock.getSizeOfOffsets();
  }

  @Override
  public int getSizeOfLengths() {
    return superblock.getSizeOfLengths();
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public boolean inMemory() {
    return false;
  }

  @Override
  public void close() {}
}
