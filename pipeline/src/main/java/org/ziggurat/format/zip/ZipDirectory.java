package org.ziggurat.format.zip;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.storage.StoredBytes;

/**
 * The central directory of a ZIP file, sorted by name. A store may have a file for each chunk, so
 * the entries are packed into arrays, at about 40 bytes and the name for each.
 */
final class ZipDirectory {
  static final int MOST_ENTRIES = 1 << 21;
  private static final int MOST_NAME_BYTES = 128 << 20;
  private static final int END_BYTES = 22;
  private static final int HEADER_BYTES = 46;
  private static final long IN_ZIP64 = 0xFFFFFFFFL;

  /**
   * One file.
   *
   * @param header the offset of its local header
   * @param method 0 if it is stored, and 8 if deflated; -1 if it is encrypted
   */
  record Item(String name, long header, long storedBytes, long size, int crc, int method) {}

  final String comment;
  private final Object file;
  private byte[] names = new byte[1024];
  private int[] nameEnds = new int[64];
  private long[] fields = new long[4 * 64];
  private int count;

  /** The entries' numbers by name. Of those with one name, the one that was added last counts. */
  private final int[] order;

  /** Reads the directory; {@code file} names the ZIP file in errors. */
  ZipDirectory(StoredBytes zip, Object file) {
    this.file = file;
    ByteBuffer tail =
        read(zip, Math.max(0, zip.size() - END_BYTES - 0xFFFF - 20), END_BYTES + 0xFFFF + 20);
    int end = tail.limit() - END_BYTES;
    while (end >= 0
        && (tail.getInt(end) != 0x06054B50
            || end + END_BYTES + tail.getChar(end + 20) > tail.limit())) {
      end--;
    }
    if (end < 0) {
      throw damaged("it is cut short, or no ZIP file");
    }
    comment = UTF_8.decode(tail.slice(end + END_BYTES, tail.getChar(end + 20))).toString();
    long size = Integer.toUnsignedLong(tail.getInt(end + 12));
    long start = Integer.toUnsignedLong(tail.getInt(end + 16));
    int disk = tail.getChar(end + 4);
    if (end >= 20 && tail.getInt(end - 20) == 0x07064B50) {
      ByteBuffer zip64 = read(zip, tail.getLong(end - 12), 56);
      if (zip64.limit() < 56 || zip64.getInt(0) != 0x06064B50) {
        throw damaged("its ZIP64 record is not where it should be");
      }
      disk = zip64.getInt(16);
      size = zip64.getLong(40);
      start = zip64.getLong(48);
    }
    if (disk != 0) {
      throw ZigguratException.unsupported(file, "a ZIP archive that is split into several files");
    }
    if (start < 0 || size < 0 || start > zip.size() - size) {
      throw damaged("its list of files lies outside it");
    }
    for (long at = start; at < start + size; ) {
      // A header with its name, extra field and comment is under 200 KiB.
      ByteBuffer window = read(zip, at, (int) Math.min(start + size - at, 1 << 20));
      int used = addAll(window);
      if (used == 0) {
        throw damaged("its list of files is cut short");
      }
      at += used;
    }
    order =
        IntStream.range(0, count)
            .boxed()
            .sorted(
                (a, b) ->
                    Arrays.compareUnsigned(
                        names, nameStart(a), nameEnds[a], names, nameStart(b), nameEnds[b]))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  /** Adds the headers that lie whole in a buffer, and gives their length. */
  private int addAll(ByteBuffer window) {
    int at = 0;
    while (at + HEADER_BYTES <= window.limit()) {
      if (window.getInt(at) != 0x02014B50) {
        throw damaged("its list of files is malformed");
      }
      int nameLength = window.getChar(at + 28);
      int extraLength = window.getChar(at + 30);
      int length = HEADER_BYTES + nameLength + extraLength + window.getChar(at + 32);
      if (at + length > window.limit()) {
        break;
      }
      // In the order of ZIP64's extra field: the size, the stored size, and the header's offset.
      int header = at;
      long[] numbers =
          IntStream.of(24, 20, 42)
              .mapToLong(field -> Integer.toUnsignedLong(window.getInt(header + field)))
              .toArray();
      widen(
          numbers,
          window.slice(at + HEADER_BYTES + nameLength, extraLength).order(ByteOrder.LITTLE_ENDIAN));
      int method = (window.getChar(at + 8) & 1) == 0 ? window.getChar(at + 10) : -1;
      add(
          new Item(
              UTF_8.decode(window.slice(at + HEADER_BYTES, nameLength)).toString(),
              numbers[2],
              numbers[1],
              numbers[0],
              window.getInt(at + 16),
              method));
      at += length;
    }
    return at;
  }

  private void widen(long[] numbers, ByteBuffer extra) {
    for (int at = 0; at + 4 <= extra.limit(); at += 4 + extra.getChar(at + 2)) {
      int next = at + 4;
      for (int i = 0; extra.getChar(at) == 1 && i < numbers.length; i++) {
        if (numbers[i] == IN_ZIP64) {
          if (next + 8 > extra.limit() || extra.getLong(next) < 0) {
            throw damaged("its list of files is malformed");
          }
          numbers[i] = extra.getLong(next);
          next += 8;
        }
      }
    }
  }

  /** Passes over folders, and over names that no key can reach. Some Windows programs write \. */
  private void add(Item item) {
    String key = item.name.replace('\\', '/');
    key = key.substring(key.startsWith("./") ? 2 : key.startsWith("/") ? 1 : 0);
    String enclosed = "/" + key + "/";
    if (enclosed.contains("//") || enclosed.contains("/../") || enclosed.contains("/./")) {
      return;
    }
    byte[] name = key.getBytes(UTF_8);
    int start = nameStart(count);
    if (count == MOST_ENTRIES || start + name.length > MOST_NAME_BYTES) {
      throw new ZigguratException(
          file + " holds too many files to be read in place; unzip it first.");
    }
    if (count == nameEnds.length) {
      nameEnds = Arrays.copyOf(nameEnds, 2 * count);
      fields = Arrays.copyOf(fields, 8 * count);
    }
    if (start + name.length > names.length) {
      names = Arrays.copyOf(names, 2 * (start + name.length));
    }
    System.arraycopy(name, 0, names, start, name.length);
    nameEnds[count] = start + name.length;
    long[] packed = {
      item.header,
      item.storedBytes,
      item.size,
      (long) item.method << 32 | Integer.toUnsignedLong(item.crc)
    };
    System.arraycopy(packed, 0, fields, 4 * count++, 4);
  }

  Optional<Item> find(String name) {
    int last = firstFrom(name + "\0") - 1;
    if (last < 0 || !nameAt(last).equals(name)) {
      return Optional.empty();
    }
    int at = 4 * order[last];
    return Optional.of(
        new Item(
            name,
            fields[at],
            fields[at + 1],
            fields[at + 2],
            (int) fields[at + 3],
            (int) (fields[at + 3] >> 32)));
  }

  /** The names in the folder with a prefix, which is empty or ends with a slash. */
  Stream<String> names(String prefix) {
    return Stream.iterate(
            firstFrom(prefix),
            at -> at < count && nameAt(at).startsWith(prefix),
            at -> after(prefix, at))
        .map(at -> child(prefix, at).replace("/", ""));
  }

  /** The name in a folder that an entry lies under, with a slash if it is that of a folder. */
  private String child(String prefix, int position) {
    String rest = nameAt(position).substring(prefix.length());
    return rest.contains("/") ? rest.substring(0, rest.indexOf('/') + 1) : rest;
  }

  /** Steps over all that lies under one name. The character after the slash is the zero. */
  private int after(String prefix, int position) {
    String child = child(prefix, position);
    return firstFrom(prefix + (child.endsWith("/") ? child.replace('/', '0') : child + "\0"));
  }

  /** The position of the first entry whose name does not sort before a text. */
  private int firstFrom(String text) {
    byte[] wanted = text.getBytes(UTF_8);
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(
              names, nameStart(order[middle]), nameEnds[order[middle]], wanted, 0, wanted.length)
          < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private String nameAt(int position) {
    int start = nameStart(order[position]);
    return new String(names, start, nameEnds[order[position]] - start, UTF_8);
  }

  private int nameStart(int entry) {
    return entry == 0 ? 0 : nameEnds[entry - 1];
  }

  /** Up to some bytes from an offset; none if that lies outside the file. */
  static ByteBuffer read(StoredBytes zip, long offset, int most) {
    byte[] bytes = new byte[offset < 0 ? 0 : Math.clamp(zip.size() - offset, 0, most)];
    if (bytes.length > 0) {
      zip.read(offset, MemorySegment.ofArray(bytes));
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private ZigguratException damaged(String what) {
    return ZigguratException.damaged(file, what);
  }
}
