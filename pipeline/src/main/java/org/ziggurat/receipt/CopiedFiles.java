package org.ziggurat.receipt;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.Crc;
import org.ziggurat.util.Digest;
import org.ziggurat.util.json.JsonValue;

/**
 * The checksums of files that are copied from the source as they are, such as a table's. A receipt
 * has one for each folder of them: the sum of its files'.
 */
public final class CopiedFiles {
  /** The member of a group of the inventory that holds the files' patterns. */
  static final String PATTERNS = "copies";

  /** The member that holds a checksum for each of the group's folders. */
  static final String CHECKSUMS = "copyChecksums";

  /** The most that is read at once. */
  public static final int PIECE_BYTES = 1 << 20;

  /** Ends the clause on a folder that is there, but not as it was written. */
  public static final String CHANGED = " has changed, or has lost a file";

  private CopiedFiles() {}

  /** Reads a file piece by piece, each valid only during its call, and gives a digest of them. */
  public static long read(StoredBytes file, Consumer<MemorySegment> pieces) {
    CRC32C crc = new CRC32C();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment buffer = arena.allocate(Math.min(file.size(), PIECE_BYTES));
      long offset = 0;
      do {
        MemorySegment piece = buffer.asSlice(0, Math.min(buffer.byteSize(), file.size() - offset));
        if (piece.byteSize() > 0) {
          file.read(offset, piece);
        }
        crc.update(piece.asByteBuffer());
        pieces.accept(piece);
        offset += piece.byteSize();
      } while (offset < file.size());
    }
    return file.size() << 32 ^ crc.getValue();
  }

  /** The digest that {@link #read} would give of a file. */
  public static long digest(MemorySegment file) {
    return file.byteSize() << 32 ^ Integer.toUnsignedLong(Crc.of(file));
  }

  /** What a file adds to the checksum of the folder below which it has a key. */
  public static long term(String key, long digest) {
    // A CRC is linear, so files that changed places could leave a plain sum of CRCs as it was.
    long mixed = new Digest().add(key).add(digest).value() * 0x9E3779B97F4A7C15L;
    return mixed ^ mixed >>> 32;
  }

  /**
   * Reads all the copies that a receipt's {@code files} list. It needs no listing of the output.
   *
   * @return a clause for each folder that is not as it was written
   */
  public static List<String> damage(JsonValue files, ReadStore output, Runnable checkpoint) {
    List<String> damage = new ArrayList<>();
    List<Inventory.Group> groups = Inventory.fromJson(files).groups();
    for (int number = 0; number < groups.size(); number++) {
      Inventory.Group group = groups.get(number);
      for (int index = 0; !group.copies().isEmpty() && index < group.folders().size(); index++) {
        String folder = group.folders().get(index);
        long sum = 0;
        for (KeyPattern pattern : group.copies()) {
          for (long file = 0; file < pattern.count(); file++) {
            checkpoint.run();
            sum += termOf(output, folder, pattern.key(file));
          }
        }
        if (!spelled(sum).equals(files.get(number).get(CHECKSUMS).get(index).asText())) {
          damage.add(output.locate(folder) + (sum == 0 ? " is missing" : CHANGED));
        }
      }
    }
    return damage;
  }

  private static long termOf(ReadStore output, String folder, String key) {
    try (StoredBytes file = output.open(folder + "/" + key).orElse(null)) {
      return file == null ? 0 : term(key, read(file, _ -> {}));
    }
  }

  static String spelled(long sum) {
    return HexFormat.of().toHexDigits(sum);
  }
}
