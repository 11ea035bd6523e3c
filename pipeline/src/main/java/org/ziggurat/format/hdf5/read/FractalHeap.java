package org.ziggurat.format.hdf5.read;

import static org.ziggurat.format.hdf5.read.FieldReader.log2;

import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.exceptions.HdfException;
import io.jhdf.exceptions.UnsupportedHdfException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * The heap in which newer files keep a group's links or an object's attributes, once there are more
 * than a few. jHDF's own class misreads a heap that is large or has had objects deleted.
 *
 * <p>An object's offset is looked up in a table of blocks. Its first two rows have blocks of the
 * starting size, and each further row has blocks of twice the size of the one before. A block up to
 * a certain size is direct, and holds objects. A larger one is another such table.
 */
final class FractalHeap {
  private static final int MANAGED = 0;
  private static final int HUGE = 1;
  private static final int TINY = 2;
  private static final int DIRECT_BLOCKS_HAVE_CHECKSUMS = 0x02;
  private static final int SIGNATURE_AND_VERSION_BYTES = 5;

  private record Place(long address, long length) {}

  private final BoundedStorage storage;
  private final boolean checksummed;
  private final long hugeTree;
  private final long width;
  private final long startBytes;
  private final long largestDirectBytes;
  private final int offsetWidth;
  private final int lengthWidth;
  private final int blockPrefixBytes;
  private final long root;
  private final int rootRows;
  private final Map<Long, FieldReader> blocks = new HashMap<>();
  private final Map<Long, Place> huge = new HashMap<>();

  FractalHeap(BoundedStorage storage, long address) {
    this.storage = storage;
    long offsets = storage.getSizeOfOffsets();
    long lengths = storage.getSizeOfLengths();
    FieldReader in = storage.fields(address, 26 + 12 * lengths + 3 * offsets);
    if (in.startsWith("FRHP") && in.at(7).number(2) != 0) {
      throw new UnsupportedHdfException("a compressed heap");
    }
    FieldReader.signatureAndChecksum("FRHP").accept(in);
    checksummed = (in.nextByte() & DIRECT_BLOCKS_HAVE_CHECKSUMS) != 0;
    long largestManagedBytes = in.number(4);
    hugeTree = in.skip(lengths).address();
    width = in.skip(9 * lengths + offsets).number(2);
    startBytes = in.length();
    largestDirectBytes = in.length();
    offsetWidth = Math.ceilDiv((int) in.number(2), 8);
    root = in.skip(2).address();
    rootRows = (int) in.number(2);
    lengthWidth =
        Math.min(Math.ceilDiv(log2(largestDirectBytes), 8), log2(largestManagedBytes) / 8 + 1);
    blockPrefixBytes = SIGNATURE_AND_VERSION_BYTES + (int) offsets + offsetWidth;
  }

  /** The bytes of the object with an id. */
  ByteBuffer get(ByteBuffer id) {
    FieldReader in = storage.fields(id);
    int first = in.nextByte();
    return switch (first >> 4) {
      case MANAGED -> managed(in.number(offsetWidth), in.number(lengthWidth));
      case HUGE -> huge(in);
      case TINY -> in.take((first & 15) + 1L);
      default -> throw new HdfException("A heap's id is of no known kind");
    };
  }

  private ByteBuffer managed(long offset, long length) {
    long address = root;
    long bytes = startBytes;
    long within = offset;
    for (int rows = rootRows; rows > 0; ) {
      int row = log2(within / (width * startBytes)) + 1;
      FieldReader.require(row < rows, "An object lies outside its heap");
      bytes = startBytes << Math.max(0, row - 1);
      within -= row == 0 ? 0 : width * bytes;
      long entry = row * width + within / bytes;
      address =
          table(address, rows).at(blockPrefixBytes + entry * storage.getSizeOfOffsets()).address();
      within %= bytes;
      int rowsBelow = bytes > largestDirectBytes ? log2(bytes / (width * startBytes)) + 1 : 0;
      FieldReader.require(rowsBelow < rows, "A heap's tables do not shrink");
      rows = rowsBelow;
    }
    return direct(address, bytes).at(within).take(length);
  }

  private FieldReader table(long address, int rows) {
    return blocks.computeIfAbsent(
        address,
        _ -> {
          long entryBytes = rows * width * storage.getSizeOfOffsets();
          FieldReader block =
              storage.fields(address, blockPrefixBytes + entryBytes + FieldReader.CHECKSUM_BYTES);
          FieldReader.signatureAndChecksum("FHIB").accept(block);
          return block;
        });
  }

  /** A direct block's checksum follows its prefix, and is taken with zeros in its own place. */
  private FieldReader direct(long address, long bytes) {
    return blocks.computeIfAbsent(
        address,
        _ -> {
          ByteBuffer block = storage.map(address, bytes);
          FieldReader.require(storage.fields(block).startsWith("FHDB"), "A signature is wrong");
          if (checksummed) {
            int stated = block.getInt(blockPrefixBytes);
            block.putInt(blockPrefixBytes, 0);
            FieldReader.require(
                ChecksumUtils.checksum(block.duplicate()) == stated, "A checksum is wrong");
          }
          return storage.fields(block);
        });
  }

  /** An id holds a huge object's place if it has room for that, and otherwise a key to a tree. */
  private ByteBuffer huge(FieldReader id) {
    if (id.remaining() >= storage.getSizeOfOffsets() + storage.getSizeOfLengths()) {
      return storage.map(id.address(), id.length());
    }
    if (huge.isEmpty()) {
      BTreeV2Header.forEachRecord(
          storage,
          hugeTree,
          record -> {
            Place listed = new Place(record.address(), record.length());
            huge.put(record.length(), listed);
          });
    }
    Place place = huge.get(id.number(Math.min(id.remaining(), Long.BYTES)));
    if (place == null) {
      throw new HdfException("A huge object is not in its heap");
    }
    return storage.map(place.address, place.length);
  }
}
