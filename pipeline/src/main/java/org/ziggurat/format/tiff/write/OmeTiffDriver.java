package org.ziggurat.format.tiff.write;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.format.ome.OmeXmlWriter;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.DownsampleAxes;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/** Pyramidal OME-TIFF: one tiled BigTIFF file, with each plane's reductions in its SubIFDs. */
public final class OmeTiffDriver implements OutputDriver {
  private static final long USUAL_TILE = 512;

  @Override
  public OutputFormat format() {
    return OutputFormat.OME_TIFF;
  }

  @Override
  public Compression usualCompression() {
    return new Compression(Compression.Codec.GZIP, 1);
  }

  @Override
  public List<Compression.Codec> codecs() {
    return Stream.concat(PlaneEncoder.LOSSLESS.stream(), Stream.of(Compression.Codec.JPEG))
        .toList();
  }

  @Override
  public Form form() {
    return Form.FILE;
  }

  @Override
  public Settings settle(Settings settings) {
    if (settings.get(Options.DOWNSAMPLE_AXES).equals(Optional.of(DownsampleAxes.XYZ))) {
      throw new SettingsException(
          "ome-tiff cannot reduce z, since each plane has its own levels; use --downsample-axes xy,"
              + " or --format ome-zarr-0.5.");
    }
    for (Coords chunk : settings.getAll(Options.CHUNKS)) {
      if (chunk.z() != 1
          || chunk.y() % PlaneEncoder.TILE_UNIT != 0
          || chunk.x() % PlaneEncoder.TILE_UNIT != 0) {
        throw new SettingsException(
            "ome-tiff has flat tiles whose sides are multiples of 16; use --chunks such as"
                + " 1,512,512.");
      }
    }
    return settings.with(Options.DOWNSAMPLE_AXES, DownsampleAxes.XY);
  }

  @Override
  public List<String> admit(ImageInfo info, Compression compression) {
    if (!OmeXmlWriter.canName(info.type())) {
      throw new SettingsException(
          "ome-tiff cannot hold the "
              + info.type()
              + " voxels of "
              + info.name()
              + "; use --format ome-zarr-0.5 or tiff-slices.");
    }
    if (!compression.isLossy()) {
      return List.of();
    }
    boolean isIndices =
        info.kind() == ImageInfo.Kind.LABELS || info.kind() == ImageInfo.Kind.PALETTE;
    if (info.type() != VoxelType.UINT8 || isIndices || chunkChannels(info) > 3) {
      String content =
          isIndices
              ? "numbers that must stay exact"
              : info.type() == VoxelType.UINT8 ? "an alpha channel" : info.type() + " voxels";
      throw new SettingsException(
          "jpeg is for 8-bit grey or RGB pictures, but "
              + info.name()
              + " has "
              + content
              + "; use --compression gzip, lzw or zstd.");
    }
    return List.of(
        "JPEG changes the voxels for good, so keep the source if they are measurements.");
  }

  @Override
  public Optional<TileCopy> tileCopy(Source source, Settings settings, Consumer<String> notes) {
    return TileCopyChooser.choose(source, settings, this, notes);
  }

  @Override
  public Coords usualChunk(ImageInfo info, Coords usual) {
    return Coords.zyx(1, USUAL_TILE, USUAL_TILE);
  }

  @Override
  public long chunkChannels(ImageInfo info) {
    long channels = info.shape().c();
    boolean isColour = info.kind() == ImageInfo.Kind.RGB && (channels == 3 || channels == 4);
    return isColour && info.type().isUnsigned() && info.type().bytes() <= 2 ? channels : 1;
  }

  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return PlaneEncoder.memoryBytes(
        pyramid.compression(compression),
        pyramid.info().type(),
        PlaneEncoder.tile(pyramid.levels().getFirst()));
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    return new OmeTiffSink(plan, dataset, store);
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    return Inventory.of(List.of(ChunkFile.files()));
  }

  @Override
  public void describe(Plan plan, Dataset dataset, ReceiptDraft receipt) {
    receipt.addMetadata(FILE_KEY, OmeDescription.images(plan, dataset.plate()).finish());
    receipt.toJson();
  }

  @Override
  public Object readMetadata(StoragePath file) throws IOException {
    return OmeDescription.metadataIn(file);
  }

  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    return path.isRegularFile() ? OmeDescription.receiptIn(path).stream().toList() : List.of();
  }

  @Override
  public void checkStored(StoragePath path, JsonValue receipt, JobControl control)
      throws IOException {
    if (receipt.get(TileChecksums.KEY).isPresent() || Receipt.fromJson(receipt).isLossy()) {
      TileChecksums.check(path.onDisk(), receipt, control);
    }
  }
}
