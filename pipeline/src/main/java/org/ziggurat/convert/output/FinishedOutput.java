package org.ziggurat.convert.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.format.registry.OutputDrivers;
import org.ziggurat.image.Dataset;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.MetadataComparison;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Nearness;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;
import org.ziggurat.util.json.JsonValue;

/** An output that holds receipts: what Ziggurat wrote of it, and what has happened to it since. */
public final class FinishedOutput {
  private static final int LARGEST_XML = 512 << 20;

  private final Path path;
  private final OutputDriver driver;
  private final List<JsonValue> receipts;
  private @Nullable List<JsonValue> files;

  /** An output, or those of a SpatialData store's elements whose receipts are given. */
  public FinishedOutput(Path path, OutputDriver driver, List<JsonValue> receipts) {
    this.path = path;
    this.driver = driver;
    this.receipts = receipts;
  }

  /**
   * The output at a path; nothing if there is no receipt.
   *
   * @throws ZigguratException if the place of a receipt is damaged
   */
  public static Optional<FinishedOutput> at(Path path) throws IOException {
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
  public static Optional<FinishedOutput> ifSound(Path path) throws IOException {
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

  public Path path() {
    return path;
  }

  public OutputDriver driver() {
    return driver;
  }

  public List<JsonValue> receipts() {
    return receipts;
  }

  /** Whether the receipts answer for parts of a store, which others write to as well. */
  boolean isSharedStore() {
    return driver.partOf(path, receipts.getFirst()).isPresent();
  }

  /** Each receipt's list of files, which for version 1 is made from the images that are there. */
  private List<JsonValue> files() {
    if (files == null) {
      List<JsonValue> lists = new ArrayList<>();
      boolean needsImages = receipts.stream().anyMatch(FinishedOutput::isVersion1);
      try (Dataset stored = needsImages ? InputFormats.open(path, Settings.DEFAULTS) : null) {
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

  /** The folders that the receipts answer for; none for an output that is one file. */
  List<OwnedFiles> folders() {
    if (driver.form() == OutputDriver.Form.FILE) {
      return List.of();
    }
    Inventory inventory = inventory();
    return receipts.stream()
        .map(receipt -> new OwnedFiles(path, driver.partOf(path, receipt).orElse(""), inventory))
        .toList();
  }

  /** The first few files and folders that others have added. A web server does not tell. */
  public List<Path> foreignFiles() throws IOException {
    List<Path> found = new ArrayList<>();
    for (OwnedFiles folder : ReadStore.at(path).canList() ? folders() : List.<OwnedFiles>of()) {
      found.addAll(folder.foreign());
    }
    return found;
  }

  /** Reads all the metadata. Version 1 has no checksums of it, and so shows no change. */
  public MetadataComparison compareMetadata(JobControl control) throws IOException {
    MetadataComparison all = MetadataComparison.empty();
    for (int index = 0; index < receipts.size(); index++) {
      all.add(files().get(index), new Documents(control), !isVersion1(receipts.get(index)));
    }
    return all;
  }

  private final class Documents implements MetadataComparison.Documents {
    private final JobControl control;

    Documents(JobControl control) {
      this.control = control;
    }

    @Override
    public Optional<Object> read(String key) throws IOException {
      control.checkpoint();
      if (key.equals(OutputDriver.FILE_KEY)) {
        return Optional.of(driver.readMetadata(path));
      }
      Path file = locate(key);
      ReadStore folder = ReadStore.at(requireNonNull(file.toAbsolutePath().getParent()));
      if (!Nearness.isRemote(file) && !Files.isRegularFile(file)) {
        return Optional.empty();
      }
      try (StoredBytes stored = folder.openWhole(file.getFileName().toString()).orElse(null)) {
        if (stored == null) {
          return Optional.empty();
        }
        byte[] bytes = new byte[(int) Math.min(stored.size(), LARGEST_XML)];
        stored.read(0, MemorySegment.ofArray(bytes));
        return Optional.of(bytes);
      }
    }

    @Override
    public Path locate(String key) {
      return switch (key) {
        case OutputDriver.FILE_KEY -> path;
        case SidecarXml.KEY -> SidecarXml.of(path);
        default -> ReadStore.at(path).folder(key).root(); // Refuses a key that leads outside.
      };
    }
  }
}
