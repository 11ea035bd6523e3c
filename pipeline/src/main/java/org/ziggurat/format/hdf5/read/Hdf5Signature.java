package org.ziggurat.format.hdf5.read;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.OptionalLong;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;

/** Recognises an HDF5 file without loading jHDF. */
public final class Hdf5Signature {
  private static final String SIGNATURE = "\211HDF\r\n\032\n";
  private static final int SMALLEST_USER_BLOCK = 512;

  private Hdf5Signature() {}

  public static boolean matches(Probe input) {
    return !input.isFolder()
        && (input.head().startsWith(SIGNATURE) || find(input.file()).isPresent());
  }

  /** Where the superblock is: at the start, or after a user block whose size is a power of two. */
  static OptionalLong find(StoragePath path) {
    byte[] bytes = new byte[SIGNATURE.length()];
    try (StoredBytes file = path.open()) {
      for (long at = 0;
          at + bytes.length <= file.size();
          at = Math.max(SMALLEST_USER_BLOCK, 2 * at)) {
        file.read(at, MemorySegment.ofArray(bytes));
        if (new String(bytes, StandardCharsets.ISO_8859_1).equals(SIGNATURE)) {
          return OptionalLong.of(at);
        }
      }
      return OptionalLong.empty();
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }
}
