package org.ziggurat.convert.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.zip.CRC32C;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.format.measured.CsvWriter;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;

/**
 * CSV has no place for a {@link TableReceipt}, so that goes in an extended attribute of the file. A
 * disk that has none loses only the means to replace the file.
 */
final class CsvReceipt {
  private static final int MOST_BYTES = 256;

  private CsvReceipt() {}

  /** Writes a table with its receipt under a key of a store on a disk. */
  static void write(AnnData table, Store store, String key, TableWriting writing) {
    Store.Editor file = store.edit(key);
    CRC32C crc = new CRC32C();
    CsvWriter.write(
        table,
        writing,
        piece -> {
          crc.update(piece);
          file.write(file.size(), MemorySegment.ofArray(piece));
        });
    TableReceipt receipt = new TableReceipt(0, file.size() << 32 ^ crc.getValue());
    try {
      attributesOf(store.folder().resolve(key))
          .write(Receipt.KEY, US_ASCII.encode(receipt.toString()));
    } catch (IOException _) {
      // The table is whole without it.
    }
    file.flush();
  }

  /** Empty if the file has no receipt. */
  static String lineOf(Path file) {
    ByteBuffer line = ByteBuffer.allocate(MOST_BYTES);
    try {
      attributesOf(file).read(Receipt.KEY, line);
    } catch (IOException _) {
      return "";
    }
    return US_ASCII.decode(line.flip()).toString();
  }

  private static UserDefinedFileAttributeView attributesOf(Path file) throws IOException {
    UserDefinedFileAttributeView view =
        Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
    if (view == null) {
      throw new IOException("This system has no extended attributes");
    }
    return view;
  }
}
