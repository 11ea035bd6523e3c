package org.ziggurat.format.spatialdata.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.format.measured.TableFolder;
import org.ziggurat.format.ngff.write.UserDataLoss;
import org.ziggurat.format.zarr.copy.AttachmentCopy;
import org.ziggurat.format.zarr.write.ZarrLevels;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.UserData;
import org.ziggurat.measure.MaskedImage;
import org.ziggurat.measure.ObjectTable;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;
import org.ziggurat.util.json.JsonValue;

/**
 * SpatialData.
 *
 * @param zarr a new store is Zarr v3, and one that exists keeps its version
 * @param element the name for the image, in place of its own
 * @param isNew whether the store is yet to be made. One that exists gets only images and labels.
 */
public record SpatialDataDriver(ZarrVersion zarr, Optional<String> element, boolean isNew)
    implements OutputDriver {
  /** The driver for a store, given its version if it is there already. */
  public static SpatialDataDriver of(Optional<ZarrVersion> store, Optional<String> element) {
    return new SpatialDataDriver(store.orElse(ZarrVersion.V3), element, store.isEmpty());
  }

  /** The Zarr version of the store at a path, if that is the root of one. */
  public static Optional<ZarrVersion> versionOf(StoragePath path) {
    for (ZarrVersion zarr : List.of(ZarrVersion.V3, ZarrVersion.V2)) {
      try {
        JsonValue attributes = zarr.attributesIn(path);
        boolean isElement =
            attributes.get("multiscales").isPresent()
                || attributes.get("ome").isPresent()
                || attributes.get("encoding-type").isPresent();
        if (attributes.get("spatialdata_attrs").isPresent() && !isElement) {
          return Optional.of(zarr);
        }
      } catch (IOException | ZigguratException _) {
        // What cannot be read is no store to add to, and the guards will not replace it.
      }
    }
    return Optional.empty();
  }

  @Override
  public OutputFormat format() {
    return OutputFormat.SPATIALDATA;
  }

  @Override
  public Compression usualCompression() {
    return Compression.of(Compression.Codec.BLOSC_ZSTD);
  }

  @Override
  public List<Compression.Codec> codecs() {
    return zarr.codecs();
  }

  @Override
  public boolean hasLabels() {
    return true;
  }

  @Override
  public List<String> admit(ImageInfo info, Compression compression) {
    if (info.shape().t() > 1) {
      throw new SettingsException(
          "spatialdata has no time axis, but "
              + info.name()
              + " has "
              + info.shape().t()
              + " time points; choose one with --crop t=0:1, or use --format ome-zarr-0.5.");
    }
    return List.of();
  }

  /** Channels are chosen by name there, so those that share one are numbered. */
  @Override
  public Set<MetadataPart> drops(ImageInfo info) {
    long names = info.channels().stream().map(Channel::name).distinct().count();
    return names < info.channels().size() ? Set.of(MetadataPart.CHANNEL_NAMES) : Set.of();
  }

  @Override
  public boolean appliesTransforms(ImageInfo info) {
    return true;
  }

  @Override
  public List<String> userDataLeftOut(Dataset dataset) {
    Set<String> notes = new LinkedHashSet<>(UserDataLoss.ofPlate(dataset));
    notes.addAll(UserDataLoss.onWebServer(dataset));
    for (Attachment each : dataset.attachments()) {
      if (!each.isSpatialData()) {
        notes.add(
            "spatialdata cannot hold an OME-Zarr's "
                + each.name()
                + "; keep the source, or convert it to OME-Zarr.");
      } else if (!isNew) {
        notes.add(
            "A store that exists gets only images and labels, not the source's "
                + each.name()
                + ".");
      }
    }
    if (!isNew && !dataset.group("").attributes().isEmpty()) {
      notes.add("A store that exists does not get the attributes of the source's root.");
    }
    return List.copyOf(notes);
  }

  /** What goes into the store's root. */
  private UserData rootOf(Dataset dataset) {
    UserData root = isNew ? dataset.group("") : UserData.NONE;
    return root.withAttachments(
        root.attachments().stream().filter(Attachment::isSpatialData).toList());
  }

  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return ZarrLevels.writerBytes(compression, pyramid);
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    return new SpatialDataSink(zarr, RasterElement.of(plan, element), rootOf(dataset), plan, store);
  }

  @Override
  public Optional<Addition> additionTo(StoragePath path, Plan plan) throws IOException {
    if (!versionOf(path).equals(Optional.of(zarr))) {
      return Optional.empty();
    }
    List<RasterElement> rasters = RasterElement.of(plan, element);
    NewElements addition =
        new NewElements(path, zarr, rasters, TableElement.of(plan, rasters, List.of()));
    addition.requireFreeNames();
    return Optional.of(addition);
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    List<FolderFiles> folders = new ArrayList<>();
    List<RasterElement> elements = RasterElement.of(plan, element);
    for (RasterElement each : elements) {
      folders.add(zarr.pyramidFiles(each.key(), each.key(), each.pyramid(), each.axes()));
    }
    ElementIndex.kinds(elements).forEach(kind -> folders.add(zarr.groupFiles(kind, kind)));
    folders.add(zarr.groupFiles("", "root"));
    AttachmentCopy.allOf(rootOf(dataset), "", zarr).forEach(copy -> folders.addAll(copy.files()));
    List<TableElement> tables = TableElement.of(plan, elements, rootOf(dataset).attachments());
    List<MaskedImage> images = MaskedImage.allOf(plan, dataset);
    for (int index = 0; index < tables.size(); index++) {
      TableElement table = tables.get(index);
      try (AnnData example = ObjectTable.example(images.get(index))) {
        folders.add(
            new TableFolder(table.key(), zarr).files(table.annotating(example), table.key()));
      }
    }
    if (TableElement.needGroup(tables, rootOf(dataset))) {
      folders.add(zarr.groupFiles(TableFolder.GROUP, TableFolder.GROUP));
    }
    return Inventory.of(folders);
  }

  /** A store gathers the work of many programs, so a receipt answers only for its element. */
  @Override
  public Optional<String> partOf(StoragePath path, JsonValue receipt) {
    String name = receipt.get(SpatialDataSink.ELEMENT).asText();
    boolean isLabels = path.isFolder("labels/" + name);
    return Optional.of((isLabels ? "labels/" : "images/") + name);
  }

  @Override
  public List<String> partsOf(StoragePath path, JsonValue receipt) {
    List<String> parts = new ArrayList<>(List.of(partOf(path, receipt).orElseThrow()));
    for (JsonValue table : receipt.get(SpatialDataSink.TABLES).items()) {
      parts.add(
          TableFolder.GROUP + "/" + FolderNames.identifiers(List.of(table.asText())).getFirst());
    }
    return parts;
  }

  @Override
  public Map<String, Object> consolidatedMetadata(StoragePath path) throws IOException {
    return new ElementIndex(zarr).consolidated(path);
  }

  @Override
  public void checkStored(StoragePath path, JsonValue receipt, JobControl control)
      throws IOException {
    for (String part : partsOf(path, receipt)) {
      new ElementIndex(zarr).requireListed(path, part);
    }
  }

  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    List<JsonValue> receipts = new ArrayList<>();
    Optional<ZarrVersion> found = versionOf(path);
    for (String kind : RasterElement.KINDS) {
      if (found.isPresent() && path.resolve(kind).isDirectory()) {
        for (StoragePath entry :
            path.resolve(kind).entries().stream()
                .sorted(Comparator.comparing(StoragePath::fileName))
                .toList()) {
          JsonValue receipt = found.get().attributesIn(entry).get(Receipt.KEY);
          // A copy of an element, under another name, belongs to whoever made it.
          if (entry.fileName().equals(receipt.get(SpatialDataSink.ELEMENT).asText("."))) {
            receipts.add(receipt);
          }
        }
      }
    }
    return receipts;
  }
}
