package org.ziggurat.format.slices.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Probe;
import org.ziggurat.format.Sink;
import org.ziggurat.format.tiff.TiffSlices;
import org.ziggurat.format.tiff.write.PlaneEncoder;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Spacing;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/** A folder of plain TIFF files in strips, one for each plane of the full resolution. */
public final class SlicesDriver implements OutputDriver {
  private static final long STRIP_BYTES = 1 << 20;

  @Override
  public OutputFormat format() {
    return OutputFormat.TIFF_SLICES;
  }

  @Override
  public Compression usualCompression() {
    return Compression.NONE;
  }

  @Override
  public List<Compression.Codec> codecs() {
    return PlaneEncoder.LOSSLESS;
  }

  /** Half of the slices would pass for a whole, thinner stack. */
  @Override
  public Form form() {
    return Form.STAGED_FOLDER;
  }

  @Override
  public Settings settle(Settings settings) {
    if (settings.get(Options.LEVELS).orElse(1) > 1) {
      throw new SettingsException(
          "tiff-slices holds only the full resolution; leave out --levels, or use --format"
              + " ome-tiff.");
    }
    if (settings.has(Options.CHUNKS)) {
      throw new SettingsException(
          "tiff-slices has a file for each plane, not chunks; leave out --chunks, or use --format"
              + " ome-tiff.");
    }
    return settings.with(Options.LEVELS, 1);
  }

  @Override
  public Set<MetadataPart> drops(ImageInfo info) {
    return SliceSet.rest(info).drops();
  }

  @Override
  public Coords usualChunk(ImageInfo info, Coords usual) {
    long rowBytes = info.shape().x() * chunkChannels(info) * info.type().bytes();
    return Coords.zyx(1, Long.highestOneBit(Math.max(1, STRIP_BYTES / rowBytes)), info.shape().x());
  }

  @Override
  public long chunkChannels(ImageInfo info) {
    return SliceSet.samplesOf(info);
  }

  @Override
  public boolean hasFileForEachPlane() {
    return true;
  }

  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return PlaneEncoder.memoryBytes(
        compression, pyramid.info().type(), pyramid.levels().getFirst().chunk());
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    return new SlicesSink(plan, store);
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    List<FolderFiles> folders = new ArrayList<>();
    for (SliceSet set : SliceSet.allOf(plan)) {
      folders.add(set.files(plan.pyramids().get(folders.size())));
    }
    folders.add(new FolderFiles("", "root").metadata(SliceSet.MANIFEST));
    return Inventory.of(folders);
  }

  /** ImageJ takes the voxel size from each file, and knows nothing of the manifest. */
  @Override
  public void checkStored(StoragePath path, JsonValue receipt, JobControl control)
      throws IOException {
    for (JsonValue image : path.resolve(SliceSet.MANIFEST).readJson().get("images").items()) {
      SliceSet set = SliceSet.fromJson(image);
      Calibration written = set.info().calibration();
      for (Coords index : Box.of(set.grid()).positions()) {
        control.checkpoint();
        StoragePath file = path.resolve(set.key(index));
        Optional<Calibration> found =
            TiffSlices.like(Probe.of(file)).map(format -> format.info().calibration());
        for (Axis axis : Axis.SPATIAL) {
          if (written.get(axis).physical()
              && written.x().physical()
              && written.y().physical()
              && found.filter(each -> isNear(each.get(axis), written.get(axis))).isEmpty()) {
            throw ZigguratException.damagedOutput(
                path, "the pixel size in " + file + " has changed");
          }
        }
      }
    }
  }

  /** TIFF holds a resolution as a fraction of whole numbers. */
  private static boolean isNear(Spacing found, Spacing written) {
    return found.physical() && Math.abs(found.step() / written.step() - 1) < 1e-3;
  }

  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    return path.resolve(SliceSet.MANIFEST).readJson().get(Receipt.KEY).optional().stream().toList();
  }
}
