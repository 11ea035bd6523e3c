package org.ziggurat.convert.output;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.ElementDecoder;
import org.ziggurat.format.anndata.ElementEncoder;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.format.hdf5.write.H5adWriter;
import org.ziggurat.format.zarr.write.ZarrTableWriter;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.CopiedFiles;
import org.ziggurat.storage.FileBytes;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoreMeter;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;
import org.ziggurat.util.Digest;
import org.ziggurat.util.ScatteredCrc;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * The line by which a table shows that Ziggurat wrote it, and that no byte has changed since:
 * {@code ziggurat table 1 STAMP CHECKSUM}. An H5AD file has it after its last HDF5 address, and a
 * Zarr group in an attribute, as does {@linkplain CsvReceipt CSV}.
 *
 * @param stamp a digest of the source's state and of the settings, or 0 if there is none
 * @param checksum of all else that the table's files hold
 */
public record TableReceipt(long stamp, long checksum) {
  private static final Pattern LINE =
      Pattern.compile("ziggurat table 1 (\\p{XDigit}{16}) (\\p{XDigit}{16})");
  private static final int LINE_BYTES = new TableReceipt(0, 0).toString().length();

  /** Writes a table with its receipt under a key of a store on a disk. */
  static void write(
      AnnData table,
      Store store,
      String key,
      TableContainer container,
      TableWriting writing,
      long stamp) {
    if (container == TableContainer.H5AD) {
      Store.Editor file = store.edit(key);
      ScatteredCrc crc = new ScatteredCrc();
      H5adWriter.write(table, new CheckedEditor(file, crc), writing);
      TableReceipt receipt = new TableReceipt(stamp, file.size() << 32 ^ crc.value());
      file.write(file.size(), MemorySegment.ofArray(receipt.toString().getBytes(US_ASCII)));
      file.flush();
      return;
    }
    ZarrVersion zarr = container == TableContainer.ZARR_V2 ? ZarrVersion.V2 : ZarrVersion.V3;
    StoredNode.Group root = ElementEncoder.encode(table);
    LongAdder sum = new LongAdder();
    Store checked =
        new MeteredStore(store, new StoreMeter()) {
          @Override
          public void put(String name, MemorySegment value) {
            String own = name.substring(key.length() + 1);
            if (Files.exists(folder().resolve(name))) {
              throw new ZigguratException(
                  "This disk cannot tell " + own + " from a name in another case; write H5AD.");
            }
            sum.add(CopiedFiles.term(own, CopiedFiles.digest(value)));
            super.put(name, value);
          }
        };
    ZarrTableWriter.writeMembers(root, checked, key, zarr, writing);
    Map<String, @Nullable Object> attributes = new LinkedHashMap<>(root.attributes());
    Map<String, Object> documents = new HashMap<>(zarr.groupDocuments(key, attributes));
    String last = key + "/" + zarr.attributesFile();
    documents.remove(last);
    documents.forEach((name, json) -> checked.put(name, MemorySegment.ofArray(Json.write(json))));
    store.flush();
    long checksum = sum.sum() + digest(Json.read(Json.write(attributes), key).members());
    attributes.put(ElementDecoder.RECEIPT, new TableReceipt(stamp, checksum).toString());
    store.putWhole(
        last, Json.write(Objects.requireNonNull(zarr.groupDocuments(key, attributes).get(last))));
    store.flush();
  }

  /** The receipt of whatever is at a path; nothing if that is no table of Ziggurat's. */
  public static Optional<TableReceipt> at(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      return parse(attributesAt(path).get(ElementDecoder.RECEIPT).asText(""));
    }
    if (!Files.isRegularFile(path) || Files.size(path) < LINE_BYTES) {
      return Optional.empty();
    }
    try (StoredBytes file = FileBytes.open(path)) {
      byte[] line = file.slice(file.size() - LINE_BYTES, LINE_BYTES).readStart(LINE_BYTES);
      return parse(new String(line, US_ASCII)).or(() -> parse(CsvReceipt.lineOf(path)));
    }
  }

  /** Reads all of the table at a path. Anything that was added to it counts as a change. */
  public boolean matches(Path path, JobControl control) throws IOException {
    if (Files.isDirectory(path)) {
      Map<String, @Nullable Object> attributes = attributesAt(path).members();
      attributes.remove(ElementDecoder.RECEIPT);
      return checksum
          == digest(attributes) + sum(path, "", versionAt(path).attributesFile(), control);
    }
    try (StoredBytes file = FileBytes.open(path)) {
      if (CsvReceipt.lineOf(path).equals(toString())) {
        return checksum == CopiedFiles.read(file, _ -> control.checkpoint());
      }
      ScatteredCrc crc = new ScatteredCrc();
      long[] offset = {0};
      CopiedFiles.read(
          file.slice(0, file.size() - LINE_BYTES),
          piece -> {
            control.checkpoint();
            crc.add(offset[0], piece);
            offset[0] += piece.byteSize();
          });
      return checksum == (offset[0] << 32 ^ crc.value());
    }
  }

  private static long sum(Path folder, String prefix, String leftOut, JobControl control)
      throws IOException {
    List<Path> entries = Folders.list(folder);
    long sum = 0;
    for (Path entry : entries) {
      String key = prefix + entry.getFileName();
      if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
        long below = sum(entry, key + "/", leftOut, control);
        sum += below == 0 ? CopiedFiles.term(key, 0) : below; // Ziggurat leaves no folder empty.
      } else if (!Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
        sum += CopiedFiles.term(key, 0);
      } else if (!key.equals(leftOut) && !Folders.isDesktopFile(entry)) {
        try (StoredBytes file = FileBytes.open(entry)) {
          sum += CopiedFiles.term(key, CopiedFiles.read(file, _ -> control.checkpoint()));
        }
      }
    }
    return sum;
  }

  private static ZarrVersion versionAt(Path folder) {
    return Files.exists(folder.resolve("zarr.json")) ? ZarrVersion.V3 : ZarrVersion.V2;
  }

  private static JsonValue attributesAt(Path folder) throws IOException {
    return versionAt(folder).attributesIn(StoragePath.of(folder));
  }

  private static long digest(Map<String, @Nullable Object> attributes) {
    return new Digest().add(Json.writeAscii(attributes)).value();
  }

  private static Optional<TableReceipt> parse(String text) {
    Matcher line = LINE.matcher(text);
    return line.matches()
        ? Optional.of(
            new TableReceipt(
                HexFormat.fromHexDigitsToLong(line.group(1)),
                HexFormat.fromHexDigitsToLong(line.group(2))))
        : Optional.empty();
  }

  @Override
  public String toString() {
    HexFormat hex = HexFormat.of();
    return "ziggurat table 1 " + hex.toHexDigits(stamp) + " " + hex.toHexDigits(checksum);
  }

  /** Takes the checksum of a file as it is written, each byte once. */
  private record CheckedEditor(Store.Editor file, ScatteredCrc crc) implements Store.Editor {
    @Override
    public long size() {
      return file.size();
    }

    @Override
    public void read(long offset, MemorySegment into) {
      file.read(offset, into);
    }

    @Override
    public void write(long offset, MemorySegment bytes) {
      crc.add(offset, bytes);
      file.write(offset, bytes);
    }

    @Override
    public void truncate(long size) {
      file.truncate(size);
    }

    @Override
    public void flush() {
      file.flush();
    }

    @Override
    public void close() {
      file.close();
    }
  }
}
