package org.ziggurat.format.fluoview;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.BinaryInput;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.volume.HeaderFields;
import org.ziggurat.storage.StoragePath;

/**
 * The streams of a Microsoft compound file ([MS-CFB]), each as a file that is read in place. Apache
 * POI reads these too, but only from a disk, and with several megabytes of further libraries.
 *
 * <p>The file is a row of sectors, and a table gives the next of each. Small streams lie in sectors
 * of 64 bytes within the root's own stream, which have a table of their own.
 */
final class CompoundFile {
  static final String SIGNATURE = "\u00D0\u00CF\u0011\u00E0\u00A1\u00B1\u001A\u00E1";

  private static final int END_OF_CHAIN = -2;
  private static final int TABLE_SECTORS_IN_HEADER = 109;
  private static final int ENTRY_BYTES = 128;
  private static final int STREAM = 2;
  private static final int SMALL_SECTOR = 64;
  private static final int SMALLEST_IN_SECTORS = 4096;

  private final BinaryInput file;
  private final int sectorBytes;
  private final IntBuffer table;

  /** The sectors that some chain has, which no other may. So no chain can loop. */
  private final BitSet taken = new BitSet();

  private final BitSet takenSmall = new BitSet();

  private CompoundFile(BinaryInput file) {
    this.file = file;
    long shift = file.number(30, 2);
    if (shift != 9 && shift != 12) {
      throw malformed();
    }
    sectorBytes = 1 << shift;
    table = readTable();
  }

  /** The streams by their own names, in whichever storage they lie. */
  static Map<String, FileRuns> streams(StoragePath path) {
    try (BinaryInput file = new BinaryInput(path, ByteOrder.LITTLE_ENDIAN)) {
      return new CompoundFile(file).streams();
    }
  }

  private Map<String, FileRuns> streams() {
    ByteBuffer directory = read(chain(file.number(48, 4), table, taken));
    IntBuffer smallTable = read(chain(file.number(60, 4), table, taken)).asIntBuffer();
    if (directory.limit() < ENTRY_BYTES) {
      throw malformed();
    }
    int[] root = chain(directory.getInt(116), table, taken);
    Map<String, FileRuns> streams = new HashMap<>();
    for (int at = ENTRY_BYTES; at < directory.limit(); at += ENTRY_BYTES) {
      if (directory.get(at + 66) == STREAM) {
        // With small sectors, the upper half of the size may be anything.
        long size =
            sectorBytes == 512
                ? Integer.toUnsignedLong(directory.getInt(at + 120))
                : directory.getLong(at + 120);
        String name =
            MetadataText.decode(HeaderFields.bytes(directory, at, 64), StandardCharsets.UTF_16LE);
        int first = size == 0 ? END_OF_CHAIN : directory.getInt(at + 116);
        FileRuns stream =
            size >= SMALLEST_IN_SECTORS
                ? runs(
                    Arrays.stream(chain(first, table, taken)).mapToLong(this::offset),
                    sectorBytes,
                    size)
                : runs(
                    Arrays.stream(chain(first, smallTable, takenSmall))
                        .mapToLong(sector -> smallOffset(sector, root)),
                    SMALL_SECTOR,
                    size);
        streams.put(name, stream);
      }
    }
    return streams;
  }

  private FileRuns runs(LongStream offsets, int each, long size) {
    long[] all = offsets.toArray();
    if (size < 0 || size > (long) all.length * each) {
      throw malformed();
    }
    for (int i = 0; (long) i * each < size; i++) {
      file.require(all[i], Math.min(each, size - (long) i * each));
    }
    return FileRuns.of(file.path(), all, each, size);
  }

  /** The header lists the table's first sectors, and a chain of further sectors the rest. */
  private IntBuffer readTable() {
    long count = file.number(44, 4);
    if (count * sectorBytes > Math.min(file.size(), Limits.METADATA_BYTES)) {
      throw malformed();
    }
    int[] sectors = new int[(int) count];
    long list = 76;
    long listEnd = list + 4 * TABLE_SECTORS_IN_HEADER;
    long link = 68;
    for (int i = 0; i < count; i++, list += 4) {
      if (list == listEnd) {
        list = offset((int) file.number(link, 4));
        listEnd = list + sectorBytes - 4;
        link = listEnd;
      }
      sectors[i] = (int) file.number(list, 4);
    }
    return read(sectors).asIntBuffer();
  }

  private int[] chain(long first, IntBuffer next, BitSet used) {
    IntStream.Builder sectors = IntStream.builder();
    for (int sector = (int) first; sector != END_OF_CHAIN; sector = next.get(sector)) {
      if (sector < 0 || sector >= next.limit() || used.get(sector)) {
        throw malformed();
      }
      used.set(sector);
      sectors.add(sector);
    }
    return sectors.build().toArray();
  }

  private ByteBuffer read(int[] sectors) {
    long length = (long) sectors.length * sectorBytes;
    if (length > Math.min(file.size(), Limits.METADATA_BYTES)) {
      throw malformed();
    }
    file.expectHeaders(Arrays.stream(sectors).mapToLong(this::offset));
    ByteBuffer bytes = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
    for (int sector : sectors) {
      bytes.put(file.bytes(offset(sector), sectorBytes));
    }
    return bytes.flip();
  }

  private long offset(int sector) {
    return (Integer.toUnsignedLong(sector) + 1) * sectorBytes;
  }

  private long smallOffset(int sector, int[] root) {
    long within = (long) sector * SMALL_SECTOR;
    if (within / sectorBytes >= root.length) {
      throw malformed();
    }
    return offset(root[(int) (within / sectorBytes)]) + within % sectorBytes;
  }

  private ZigguratException malformed() {
    return file.damaged("its table of sectors makes no sense");
  }
}
