package org.ziggurat.convert.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.format.registry.OutputDrivers;
import org.ziggurat.image.Dataset;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.CopiedFiles;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.MetadataComparison;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.Digest;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/** An output that holds receipts: what Ziggurat wrote of it, and what has happened to it since. */
public final class FinishedOutput {
  private static final int LARGEST_XML = 512 << 20;

  private final StoragePath path;
  private final OutputDriver driver;
  private final List<JsonValue> receipts;
  private @Nullable List<JsonValue> files;

  /** An output, or those of a SpatialData store's elements whose receipts are given. */
  public FinishedOutput(StoragePath path, OutputDriver driver, List<JsonValue> receipts) {
    this.path = path;
    this.driver = driver;
    // A measured table shares the receipt of its labels.
    this.receipts = receipts.size() > 1 ? receipts.stream().distinct().toList() : receipts;
  }

  /**
   * The output at a path; nothing if there is no receipt.
   *
   * @throws ZigguratException if the place of a receipt is damaged
   */
  public static Optional<FinishedOutput> at(StoragePath path) throws IOException {
    for (OutputFormat format : OutputFormat.values()) {
      OutputDriver driver = OutputDrivers.forExisting(format, path);
      List<JsonValue> receipts = driver.readReceipts(path);
      if (!receipts.isEmpty()) {
        return Optional.of(new FinishedOutput(path, driver, receipts));
      }
    }
    return Optional.empty();
  }

  /** As {@link #at}, where a damaged receipt counts as none, since it shows nothing to be ours. */
  public static Optional<FinishedOutput> ifSound(StoragePath path) throws IOException {
    try {
      Optional<FinishedOutput> found = at(path);
      found.ifPresent(output -> output.receipts.forEach(Receipt::fromJson));
      return found;
    } catch (CancelledException e) {
      throw e;
    } catch (ZigguratException _) {
      return Optional.empty();
    }
  }

  public StoragePath path() {
    return path;
  }

  public OutputDriver driver() {
    return driver;
  }

  public List<JsonValue> receipts() {
    return receipts;
  }

  /** Whether the receipts cover only parts of a store, which others write to as well. */
  public boolean isSharedStore() {
    return driver.partOf(path, receipts.getFirst()).isPresent();
  }

  /** Each receipt's list of files, which for version 1 is made from the images that are there. */
  private List<JsonValue> files() {
    if (files == null) {
      List<JsonValue> lists = new ArrayList<>();
      boolean needsImages = receipts.stream().anyMatch(FinishedOutput::isVersion1);
      try (Dataset stored = needsImages ? InputFormats.openOutput(path, Settings.DEFAULTS) : null) {
        StoredImages images = stored == null ? null : new StoredImages(this, stored);
        for (JsonValue receipt : receipts) {
          lists.add(
              images != null && isVersion1(receipt)
                  ? Version1Receipt.files(driver, receipt, driver.partOf(path, receipt), images)
                  : receipt.get(Receipt.FILES));
        }
      }
      files = lists;
    }
    return files;
  }

  private static boolean isVersion1(JsonValue receipt) {
    return Receipt.fromJson(receipt).version() == 1;
  }

  /** The files that Ziggurat wrote. */
  Inventory inventory() {
    List<Object> groups = new ArrayList<>();
    files().forEach(list -> list.items().forEach(group -> groups.add(requireNonNull(group.raw()))));
    return Inventory.fromJson(new JsonValue(groups, path.toString(), Receipt.FILES));
  }

  /** The folders that the receipts cover; none for an output that is one file. */
  List<OwnedFiles> folders() {
    if (driver.form() == OutputDriver.Form.FILE) {
      return List.of();
    }
    Inventory inventory = inventory();
    return receipts.stream()
        .map(receipt -> driver.partsOf(path, receipt))
        .flatMap(parts -> parts.isEmpty() ? Stream.of("") : parts.stream())
        .map(part -> new OwnedFiles(path, part, inventory))
        .toList();
  }

  /** The first few files and folders that others have added. A web server cannot list them. */
  public List<String> foreignFiles() throws IOException {
    if (driver.form() == OutputDriver.Form.FILE) {
      return driver.readFiles(
          path,
          root -> root.isInArchive() ? new OwnedFiles(root, inventory()).foreign() : List.of());
    }
    List<String> found = new ArrayList<>();
    for (OwnedFiles folder : path.canList() ? folders() : List.<OwnedFiles>of()) {
      found.addAll(folder.foreign());
    }
    return found;
  }

  /** Reads all the metadata. Version 1 has no checksums of it, and so shows no change. */
  public MetadataComparison compareMetadata(JobControl control) throws IOException {
    return driver.readFiles(
        path,
        root -> {
          MetadataComparison all = compare(new Documents(root, control, Map.of()));
          for (JsonValue list : files()) {
            all.damage().addAll(CopiedFiles.damage(list, root, control::checkpoint));
          }
          return all;
        });
  }

  /**
   * As {@link #compareMetadata}, for the copies in the root, which readers take where there are
   * any.
   */
  public MetadataComparison compareCopies(JobControl control) throws IOException {
    Map<String, Object> copies = driver.consolidatedMetadata(path);
    return copies.isEmpty()
        ? MetadataComparison.empty()
        : compare(new Documents(path, control, copies));
  }

  private MetadataComparison compare(Documents documents) throws IOException {
    MetadataComparison all = MetadataComparison.empty();
    for (int index = 0; index < receipts.size(); index++) {
      all.add(files().get(index), documents, !isVersion1(receipts.get(index)));
    }
    return all;
  }

  /** Whether the metadata is there, and the files of voxels have the size that they were given. */
  boolean looksIntact(JobControl control) throws IOException {
    if (compareMetadata(control).firstFault().isPresent()) {
      return false;
    }
    List<Receipt> all = receipts.stream().map(Receipt::fromJson).toList();
    if (all.stream().anyMatch(receipt -> receipt.version() == 1 || receipt.needsVerifying())) {
      return true;
    }
    Inventory inventory = inventory();
    AtomicLong bytes = new AtomicLong();
    for (OwnedFiles folder : folders()) {
      folder.forEachFile(
          (key, size) ->
              bytes.addAndGet(inventory.isMetadata(key) || inventory.isCopy(key) ? 0 : size));
    }
    return bytes.get()
        == all.stream()
            .flatMap(each -> each.images().stream())
            .mapToLong(Receipt.Image::fileBytes)
            .sum();
  }

  /** A digest of each receipt, by which a stopped run knows the output that it was to replace. */
  List<String> receiptDigests() {
    return receipts.stream()
        .map(json -> new Digest().add(Json.write(requireNonNull(json.raw()))).toString())
        .toList();
  }

  private final class Documents implements MetadataComparison.Documents {
    private final StoragePath root;
    private final JobControl control;

    private final Map<String, Object> copies;

    Documents(StoragePath root, JobControl control, Map<String, Object> copies) {
      this.root = root;
      this.copies = copies;
      this.control = control;
    }

    @Override
    public Optional<Object> read(String key) throws IOException {
      control.checkpoint();
      if (!copies.isEmpty()) {
        return Optional.ofNullable(copies.get(key));
      }
      if (key.equals(OutputDriver.FILE_KEY)) {
        return Optional.of(driver.readMetadata(path));
      }
      StoragePath file = locate(key);
      ReadStore folder = requireNonNull(file.parent());
      // On a server, opening a file is the cheapest way to learn whether it is there.
      if (!file.hasHighLatency() && !file.isRegularFile()) {
        return Optional.empty();
      }
      try (StoredBytes stored = folder.openWhole(file.fileName()).orElse(null)) {
        return Optional.ofNullable(stored).map(found -> found.readStart(LARGEST_XML));
      }
    }

    @Override
    public StoragePath locate(String key) {
      if (!copies.isEmpty()) {
        return path.resolve("(consolidated) " + key);
      }
      return switch (key) {
        case OutputDriver.FILE_KEY -> path;
        case SidecarXml.KEY -> SidecarXml.of(path);
        default -> root.folder(key); // Refuses a key that leads outside.
      };
    }
  }
}
