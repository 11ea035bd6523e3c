package org.ziggurat.format;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.ProgramSupport;
import org.ziggurat.storage.NullStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/** All that a conversion and a verification need to know of one output format. */
public interface OutputDriver extends OutputRules {
  /** The key under which the sink of a {@link Form#FILE} writes that file. */
  String FILE_KEY = "pixels";

  /** The key under which a sink may edit a temporary file, which goes with the scratch space. */
  String SPOOL_KEY = "spool";

  /** How an output gets from the store that its sink writes to its place. */
  enum Form {
    /** A folder, written in place, that looks finished only once its metadata is there. */
    FOLDER,
    /** A folder that would look finished too early, and so is written under another name. */
    STAGED_FOLDER,
    /** One file, which is taken out of a folder of another name. */
    FILE
  }

  /** Parts to be added to a folder that exists, which keeps all else that it holds. */
  interface Addition {
    /** The parts' paths, both in the sink's store and in the folder. */
    List<String> keys();

    /** The receipt of what the folder has under a key, if Ziggurat wrote that. */
    Optional<JsonValue> receiptAt(String key) throws IOException;

    /**
     * Enters the parts, which are in place, in the folder's metadata, through a store of that
     * folder. It may be repeated.
     */
    void register(Store store) throws IOException;
  }

  /**
   * What lies at an output's own address.
   *
   * @param folders those of the images or channels in it, if it is not one image
   */
  record Contents(ProgramSupport.Grouping grouping, List<String> folders) {}

  /** Something that is found out from an output's files. */
  interface Reading<T> {
    T below(StoragePath root) throws IOException;
  }

  /** For the programs that open an output only image by image. */
  default Contents contents(Plan plan, Dataset dataset) {
    return new Contents(ProgramSupport.Grouping.IMAGE, List.of());
  }

  default Form form() {
    return Form.FOLDER;
  }

  /** Whether the sink also writes a {@link SidecarXml}. */
  default boolean hasSidecar() {
    return false;
  }

  /** A sink that writes the plan's pyramids, which are those of the dataset, into a store. */
  Sink newSink(Plan plan, Dataset dataset, Store store);

  /** Every file that such a sink may write. */
  Inventory inventory(Plan plan, Dataset dataset);

  /** Completes a receipt as such a sink would, and writes nothing. */
  default void describe(Plan plan, Dataset dataset, ReceiptDraft receipt) {
    List<Summary> summaries = plan.pyramids().stream().map(_ -> new Summary()).toList();
    newSink(plan, dataset, new NullStore(receipt::written)).finish(summaries, receipt);
  }

  /** What the plan would add to the path, if that holds a folder which this format adds to. */
  default Optional<Addition> additionTo(StoragePath path, Plan plan) throws IOException {
    return Optional.empty();
  }

  /** The folder below an output that a receipt answers for, if that is not all of the output. */
  default Optional<String> partOf(StoragePath path, JsonValue receipt) {
    return Optional.empty();
  }

  /** That folder, and those of the tables which were measured with it. */
  default List<String> partsOf(StoragePath path, JsonValue receipt) {
    return partOf(path, receipt).stream().toList();
  }

  /** The receipts that sinks were given: one in a finished output, and one for each addition. */
  List<JsonValue> readReceipts(StoragePath path) throws IOException;

  /**
   * The copies of documents that an output's root holds for quick opening, by the documents' keys.
   *
   * @throws ZigguratException if the root lists an image of Ziggurat's that is not there
   */
  default Map<String, Object> consolidatedMetadata(StoragePath path) throws IOException {
    return Map.of();
  }

  /** Reads the files that a receipt lists. For an archive, those are its entries. */
  default <T> T readFiles(StoragePath path, Reading<T> reading) throws IOException {
    return reading.below(path);
  }

  /** The metadata inside a {@link Form#FILE}, as its sink gave it to the receipt. */
  default Object readMetadata(StoragePath file) throws IOException {
    throw new UnsupportedOperationException(format() + " keeps its metadata in files");
  }

  /**
   * Checks what neither the voxels' checksums nor the metadata's cover.
   *
   * @throws ZigguratException if it has changed
   */
  default void checkStored(StoragePath path, JsonValue receipt, JobControl control)
      throws IOException {}
}
