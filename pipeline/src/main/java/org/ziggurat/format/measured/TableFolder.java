package org.ziggurat.format.measured;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ziggurat.format.anndata.ElementEncoder;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.format.zarr.write.ZarrTableWriter;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Attachment;
import org.ziggurat.plan.Plan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.CopiedFiles;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoreMeter;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Element;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.TextArray;

/**
 * The folder of a measured table in a Zarr output. The receipt treats it as it does a copied one,
 * with one checksum of all its files.
 *
 * @param path its key in the output
 */
public record TableFolder(String path, ZarrVersion zarr) {
  /** The group that holds tables, in an OME-Zarr image and in a SpatialData store alike. */
  public static final String GROUP = "tables";

  private static final long MOST_BUFFER_BYTES = 64L << 20;

  /** The names of what lies in some attachments. */
  public static List<String> namesIn(List<Attachment> attachments) {
    List<String> names = new ArrayList<>();
    for (Attachment attachment : attachments) {
      StoragePath folder = StoragePath.of(attachment.folder());
      try (Stream<String> entries = folder.canList() ? folder.list() : Stream.empty()) {
        entries.sorted().forEach(names::add);
      }
    }
    return names;
  }

  /**
   * The files of any table with an example's members. Their number depends on the objects, so the
   * patterns are open.
   *
   * @param kind as for {@link FolderFiles}
   */
  public FolderFiles files(AnnData example, String kind) {
    FolderFiles files = new FolderFiles(path, kind);
    list(ElementEncoder.encode(example), "", files);
    return files;
  }

  private void list(StoredNode node, String prefix, FolderFiles files) {
    files.copies(prefix + zarr.attributesFile());
    if (zarr == ZarrVersion.V2) {
      files.copies(prefix + (node instanceof StoredNode.Group ? ".zgroup" : ".zarray"));
    }
    switch (node) {
      case StoredNode.Group group -> {
        for (String name : group.names().get()) {
          list(group.member().apply(name).orElseThrow(), prefix + name + "/", files);
        }
      }
      case StoredNode.Array array -> files.copies(prefix + chunkKeys(rankOf(array.values())));
    }
  }

  private static int rankOf(Element values) {
    return (values instanceof TextArray texts ? texts.shape() : ((NumberArray) values).shape())
        .length;
  }

  private String chunkKeys(int rank) {
    if (zarr == ZarrVersion.V3) {
      return "c" + ("/" + KeyPattern.OPEN_RANGE).repeat(rank);
    }
    return rank == 0 ? "0" : String.join(".", Collections.nCopies(rank, KeyPattern.OPEN_RANGE));
  }

  /** Writes a table, and returns its metadata files by their keys. The caller flushes the store. */
  public Map<String, Object> write(
      AnnData table, Plan plan, Store store, ReceiptDraft receipt, JobControl control) {
    Store checksummed =
        new MeteredStore(store, new StoreMeter()) {
          @Override
          public void put(String key, MemorySegment value) {
            receipt.addCopy(key, CopiedFiles.digest(value));
            store.put(key, value);
          }

          @Override
          public void putWhole(String key, byte[] value) {
            put(key, MemorySegment.ofArray(value));
          }

          @Override
          public void flush() {
            // Nothing leads a reader here until the output's own metadata does.
          }
        };
    TableWriting writing =
        new TableWriting(
            plan.compression(),
            plan.costs().threads(),
            Math.min(MOST_BUFFER_BYTES, plan.costs().budgetBytes()),
            _ -> control.checkpoint());
    return ZarrTableWriter.write(table, checksummed, path, zarr, writing);
  }
}
