package org.ziggurat.format.tiff.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.onefile.Tail;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.util.Crc;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * The CRC-32C of an OME-TIFF's head and directories, and of each stored tile of an image that is
 * lossy or copied. JPEG's voxels differ from the source's and from one decoder to the next, so only
 * these can verify it.
 */
final class TileChecksums {
  /** The member of the receipt that locates the table. */
  static final String KEY = "storedChecksums";

  private static final int PIECE_BYTES = 1 << 16;
  private static final int ENTRY_BYTES = 20;

  private TileChecksums() {}

  static boolean coversTiles(Plan plan, Pyramid pyramid) {
    return plan.compression().isLossy() || pyramid.copy().isPresent();
  }

  /** Adds the table to a tail that began at {@code start}, and says where it lies. */
  static Object write(ChunkFile file, Tail tail, long start, Plan plan, byte[] head) {
    long offset = tail.position();
    Consumer<ChunkFile.Entry> put = entry -> tail.put(entry.toBytes().toArray(JAVA_BYTE));
    put.accept(new ChunkFile.Entry(start, Math.toIntExact(offset - start), tail.crc()));
    for (Pyramid pyramid : plan.pyramids()) {
      if (coversTiles(plan, pyramid)) {
        pyramid.levels().forEach(level -> file.forEach(level, 0, level.chunkCount(), put));
      }
    }
    return Json.object(
        "offset",
        offset,
        "count",
        (tail.position() - offset) / ChunkFile.Entry.BYTES,
        "head",
        headChecksum(head));
  }

  /** Leaves out the place and the length of the OME-XML, which holds the receipt. */
  private static int headChecksum(byte[] head) {
    ByteBuffer bytes = ByteBuffer.wrap(head.clone()).order(LITTLE_ENDIAN);
    long entries = bytes.getLong(PageChain.FIRST_OFFSET);
    int at = PageChain.FIRST_OFFSET + Long.BYTES;
    for (long i = 0; i < entries && at + ENTRY_BYTES <= head.length; i++, at += ENTRY_BYTES) {
      if (bytes.getChar(at) == Directory.DESCRIPTION) {
        bytes.putLong(at + 4, 0).putLong(at + 12, 0);
      }
    }
    return Crc.of(MemorySegment.ofArray(bytes.array()));
  }

  static void check(Path path, JsonValue receipt, JobControl control) throws IOException {
    long table = receipt.get(KEY).get("offset").asLong();
    long count = receipt.get(KEY).get("count").asLong();
    byte[] piece = new byte[PIECE_BYTES];
    try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
      if (table < 0 || count < 1 || count > (in.length() - table) / ChunkFile.Entry.BYTES) {
        throw receipt.get(KEY).isNot("within the file");
      }
      byte[] head = new byte[PageChain.HEAD_BYTES];
      in.readFully(head);
      JsonValue written = receipt.get(KEY).get("head");
      if (written.isPresent() && written.asLong() != headChecksum(head)) {
        throw ZigguratException.damagedOutput(path, "a tag in its first directory has changed");
      }
      for (long number = 0; number < count; number++) {
        control.checkpoint();
        in.seek(table + number * ChunkFile.Entry.BYTES);
        in.readFully(piece, 0, ChunkFile.Entry.BYTES);
        ChunkFile.Entry entry = ChunkFile.Entry.read(ByteBuffer.wrap(piece).order(LITTLE_ENDIAN));
        if (!matches(in, entry, piece)) {
          throw new ZigguratException(
              path
                  + " is damaged: "
                  + (number == 0 ? "a directory" : "the tile at byte " + entry.offset())
                  + " has changed; restore it from a copy, or convert it again.");
        }
      }
    }
  }

  private static boolean matches(RandomAccessFile in, ChunkFile.Entry entry, byte[] piece)
      throws IOException {
    if (entry.offset() < 0 || entry.offset() > in.length() - entry.length()) {
      return false;
    }
    in.seek(entry.offset());
    CRC32C crc = new CRC32C();
    for (int left = entry.length(); left > 0; left -= piece.length) {
      in.readFully(piece, 0, Math.min(left, piece.length));
      crc.update(piece, 0, Math.min(left, piece.length));
    }
    return (int) crc.getValue() == entry.crc();
  }
}
