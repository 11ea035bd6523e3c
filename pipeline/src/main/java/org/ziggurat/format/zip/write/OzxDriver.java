package org.ziggurat.format.zip.write;

import java.io.IOException;
import java.util.List;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Probe;
import org.ziggurat.format.Sink;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.format.zip.ZipArchive;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/** OME-Zarr 0.5 in one ZIP archive. It holds whatever a folder of that version does. */
public final class OzxDriver implements OutputDriver {
  private static final NgffDriver ZARR = NgffDriver.V05;

  @Override
  public OutputFormat format() {
    return OutputFormat.OZX;
  }

  @Override
  public Compression usualCompression() {
    return ZARR.usualCompression();
  }

  @Override
  public List<Compression.Codec> codecs() {
    return ZARR.codecs();
  }

  @Override
  public Form form() {
    return Form.FILE;
  }

  @Override
  public boolean hasLabels() {
    return true;
  }

  @Override
  public boolean hasShards() {
    return true;
  }

  @Override
  public long mostFiles() {
    return ZipArchive.MOST_ENTRIES * 3L / 4; // The rest is for metadata and tables.
  }

  @Override
  public boolean appliesTransforms(ImageInfo info) {
    return ZARR.appliesTransforms(info);
  }

  @Override
  public List<String> userDataLeftOut(Dataset dataset) {
    return ZARR.userDataLeftOut(dataset);
  }

  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return ZARR.writerBytes(compression, pyramid);
  }

  @Override
  public Contents contents(Plan plan, Dataset dataset) {
    return ZARR.contents(plan, dataset);
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    return new OzxSink(plan, dataset, store);
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    return Inventory.of(List.of(ChunkFile.files()));
  }

  /** Someone's own archive of a converted folder has a receipt too, but not this comment. */
  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    if (!path.isRegularFile() || !ZipArchive.isOne(Probe.of(path))) {
      return List.of();
    }
    try (ZipArchive archive = new ZipArchive(path)) {
      return archive.comment().equals(OzxStore.COMMENT)
          ? ZARR.readReceipts(archive.root())
          : List.of();
    }
  }

  @Override
  public <T> T readFiles(StoragePath path, Reading<T> reading) throws IOException {
    try (ZipArchive archive = new ZipArchive(path)) {
      return reading.below(archive.root());
    }
  }
}
