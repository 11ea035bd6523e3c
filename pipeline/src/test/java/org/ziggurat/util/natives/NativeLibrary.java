package org.ziggurat.util.natives;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import java.util.TreeSet;

/** What a 64-bit library for Windows, macOS or Linux exports, and which others it needs. */
public final class NativeLibrary {
  public final Set<String> exports = new TreeSet<>();
  public final Set<String> needs = new TreeSet<>();
  private final ByteBuffer file;

  public NativeLibrary(byte[] bytes) {
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    switch (file.getInt(0)) {
      case 0x464C457F -> readElf();
      case 0xFEEDFACF -> readMachO();
      default -> readPortableExecutable();
    }
  }

  private String text(int start) {
    int end = start;
    while (file.get(end) != 0) {
      end++;
    }
    return new String(file.array(), start, end - start, US_ASCII);
  }

  private void readElf() {
    int sections = file.getInt(0x28);
    for (int index = 0; index < file.getChar(0x3C); index++) {
      int section = sections + 64 * index;
      int start = file.getInt(section + 24);
      int end = start + file.getInt(section + 32);
      int names = file.getInt(sections + 64 * file.getInt(section + 40) + 24);
      int type = file.getInt(section + 4);
      for (int at = start; type == 11 && at < end; at += 24) { // SHT_DYNSYM
        if (file.getChar(at + 6) != 0) {
          exports.add(text(names + file.getInt(at)));
        }
      }
      for (int at = start; type == 6 && at < end; at += 16) { // SHT_DYNAMIC
        if (file.getLong(at) == 1) { // DT_NEEDED
          needs.add(text(names + file.getInt(at + 8)));
        }
      }
    }
  }

  private void readMachO() {
    int at = 32;
    for (int index = 0; index < file.getInt(16); index++, at += file.getInt(at + 4)) {
      if (file.getInt(at) == 0xC) { // LC_LOAD_DYLIB
        needs.add(text(at + file.getInt(at + 8)));
      }
      if (file.getInt(at) == 0x80000022) { // LC_DYLD_INFO_ONLY
        readExports(file.getInt(at + 40), 0, "");
      }
      if (file.getInt(at) == 0x80000033) { // LC_DYLD_EXPORTS_TRIE
        readExports(file.getInt(at + 8), 0, "");
      }
    }
  }

  /** One node of the tree of prefixes in which the loader looks. Names start with an underscore. */
  private void readExports(int tree, int node, String prefix) {
    ByteBuffer next = file.duplicate().position(tree + node);
    int symbolBytes = uleb128(next);
    if (symbolBytes > 0) {
      exports.add(prefix.substring(1));
    }
    int children = Byte.toUnsignedInt(next.position(next.position() + symbolBytes).get());
    for (int i = 0; i < children; i++) {
      String edge = text(next.position());
      readExports(tree, uleb128(next.position(next.position() + edge.length() + 1)), prefix + edge);
    }
  }

  private static int uleb128(ByteBuffer bytes) {
    byte first = bytes.get();
    return first >= 0 ? first : (first & 0x7F) | uleb128(bytes) << 7;
  }

  private void readPortableExecutable() {
    int directories = file.getInt(0x3C) + 24 + 112;
    int table = offset(file.getInt(directories));
    for (int i = 0; i < file.getInt(table + 24); i++) {
      exports.add(text(offset(file.getInt(offset(file.getInt(table + 32)) + 4 * i))));
    }
    for (int at = offset(file.getInt(directories + 8)); file.getInt(at + 12) != 0; at += 20) {
      needs.add(text(offset(file.getInt(at + 12))));
    }
  }

  /** The place in the file of an address in the loaded DLL. */
  private int offset(int address) {
    int header = file.getInt(0x3C);
    int section = header + 24 + file.getChar(header + 20);
    while (address >= file.getInt(section + 12) + file.getInt(section + 8)) {
      section += 40;
    }
    return address - file.getInt(section + 12) + file.getInt(section + 20);
  }
}
