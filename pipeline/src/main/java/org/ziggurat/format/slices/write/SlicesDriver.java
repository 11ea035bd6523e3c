package org.ziggurat.format.slices.write;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ziggurat.engine.Sink;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Receipts;
import org.ziggurat.format.tiff.write.PlaneEncoder;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.json.JsonValue;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.store.Store;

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
  public boolean isOutput(Path path) throws IOException {
    return Receipts.areIn(path, this) && WrittenSlices.holdsNothingElse(path);
  }

  @Override
  public List<JsonValue> readReceipts(Path path) throws IOException {
    return Receipts.document(path.resolve(SliceSet.MANIFEST)).get(Receipts.KEY).optional().stream()
        .toList();
  }
}
