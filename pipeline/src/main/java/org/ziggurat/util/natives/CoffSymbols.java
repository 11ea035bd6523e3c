package org.ziggurat.util.natives;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The functions in a Windows DLL's COFF symbol table. MinGW leaves that table in a DLL, and it
 * lists the functions of the libraries that were linked in, which the DLL does not export. Only for
 * DLLs that are packed with the program, whose structure is trusted.
 */
public final class CoffSymbols {
  private static final int PE_HEADER_POINTER = 0x3C;
  private static final int FILE_HEADER_BYTES = 24;
  private static final int SECTION_BYTES = 40;
  private static final int SYMBOL_BYTES = 18;
  private static final int SHORT_NAME_BYTES = 8;
  private static final int FUNCTION_TYPE = 0x20;
  private static final int EXTERNAL_CLASS = 2;

  /** From the start of the loaded DLL. */
  private final Map<String, Integer> offsets = new HashMap<>();

  public CoffSymbols(byte[] dll) {
    ByteBuffer file = ByteBuffer.wrap(dll).order(ByteOrder.LITTLE_ENDIAN);
    int header = file.getInt(PE_HEADER_POINTER);
    int sections = header + FILE_HEADER_BYTES + file.getChar(header + 20);
    int symbols = file.getInt(header + 12);
    int names = symbols + file.getInt(header + 16) * SYMBOL_BYTES;
    // A symbol's last byte counts the auxiliary records that follow it.
    for (int at = symbols; at < names; at += SYMBOL_BYTES * (1 + (dll[at + 17] & 0xFF))) {
      int section = file.getShort(at + 12);
      if (section > 0 && file.getChar(at + 14) == FUNCTION_TYPE && dll[at + 16] == EXTERNAL_CLASS) {
        String name =
            file.getInt(at) == 0
                ? text(dll, names + file.getInt(at + 4), dll.length)
                : text(dll, at, at + SHORT_NAME_BYTES);
        int sectionStart = file.getInt(sections + (section - 1) * SECTION_BYTES + 12);
        offsets.put(name, sectionStart + file.getInt(at + 8));
      }
    }
  }

  private static String text(byte[] bytes, int start, int limit) {
    int end = start;
    while (end < limit && bytes[end] != 0) {
      end++;
    }
    return new String(bytes, start, end - start, US_ASCII);
  }

  /** A function's distance from the start of the loaded DLL. */
  public Optional<Integer> offsetOf(String function) {
    return Optional.ofNullable(offsets.get(function));
  }

  /**
   * Finds the functions in the loaded DLL.
   *
   * @param exported any function that the DLL does export, whose address shows where it was loaded
   */
  public SymbolLookup lookupIn(SymbolLookup loaded, String exported) {
    long start = loaded.findOrThrow(exported).address() - offsetOf(exported).orElseThrow();
    return name -> offsetOf(name).map(offset -> MemorySegment.ofAddress(start + offset));
  }
}
