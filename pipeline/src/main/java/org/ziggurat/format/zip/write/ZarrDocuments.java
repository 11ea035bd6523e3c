package org.ziggurat.format.zip.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.storage.Store;

/**
 * An archive's {@code zarr.json} files. RFC-9 wants them first, breadth-first, but they are known
 * last. So they wait in the spool, and then fill room that was kept at the archive's start. Spaces
 * after one of them take up what is left of that room, and any that do not fit go at the end.
 */
final class ZarrDocuments {
  static final String NAME = "zarr.json";

  /** Every output has this document, and few readers fetch it. */
  private static final String PADDED = NgffNames.XML_GROUP + "/" + NAME;

  private static final int SPACES_AT_ONCE = 1 << 16;

  /** {@code start} is its place in the spool's run. */
  private record Document(String name, long start, long size, CRC32 crc) {
    long entryBytes() {
      return ZipEntryHeader.localBytes(name) + size;
    }

    long depth() {
      return name.chars().filter(each -> each == '/').count();
    }
  }

  private final Store.Editor archive;
  private final Spool.Run bytes;
  private final Map<String, Document> documents = new HashMap<>();

  ZarrDocuments(Store.Editor archive, Spool spool) {
    this.archive = archive;
    bytes = spool.new Run();
  }

  static boolean isOne(String key) {
    return key.equals(NAME) || key.endsWith("/" + NAME);
  }

  /** The caller holds the lock under which the spool is used. */
  void add(String name, MemorySegment content) {
    CRC32 crc = new CRC32();
    crc.update(content.asByteBuffer());
    documents.put(name, new Document(name, bytes.size(), content.byteSize(), crc));
    bytes.add(content);
  }

  /**
   * Writes them all into the archive.
   *
   * @param end where the archive's other entries end
   * @return their headers, breadth-first
   */
  List<ZipEntryHeader> write(long headBytes, long end) {
    List<Document> ordered = new ArrayList<>(documents.values());
    ordered.sort(Comparator.comparingLong(Document::depth).thenComparing(Document::name));
    Document padded = requireNonNull(documents.get(PADDED));
    long spare = headBytes - padded.entryBytes();
    int fitting = 0;
    for (Document document : ordered) {
      long needed = document.equals(padded) ? 0 : document.entryBytes();
      if (needed > spare) {
        break;
      }
      spare -= needed;
      fitting++;
    }
    List<ZipEntryHeader> headers = new ArrayList<>();
    long inHead = 0;
    long atEnd = end;
    for (Document document : ordered) {
      if (headers.size() < fitting || document.equals(padded)) {
        headers.add(write(document, inHead, document.equals(padded) ? spare : 0));
        inHead = headers.getLast().end();
      } else {
        headers.add(write(document, atEnd, 0));
        atEnd = headers.getLast().end();
      }
    }
    return headers;
  }

  private ZipEntryHeader write(Document document, long offset, long spaces) {
    long data = offset + ZipEntryHeader.localBytes(document.name);
    bytes.copy(document.start, document.size, archive, data);
    for (long done = 0; done < spaces; done += SPACES_AT_ONCE) {
      byte[] piece = " ".repeat((int) Math.min(SPACES_AT_ONCE, spaces - done)).getBytes(UTF_8);
      document.crc.update(piece);
      archive.write(data + document.size + done, MemorySegment.ofArray(piece));
    }
    ZipEntryHeader header =
        new ZipEntryHeader(
            document.name, offset, document.size + spaces, (int) document.crc.getValue());
    archive.write(offset, MemorySegment.ofArray(header.local()));
    return header;
  }
}
