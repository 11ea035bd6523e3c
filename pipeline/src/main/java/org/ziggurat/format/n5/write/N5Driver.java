package org.ziggurat.format.n5.write;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.format.bdv.write.Setups;
import org.ziggurat.format.bdv.write.SpimXml;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.ProgramSupport;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/**
 * N5, for n5-viewer or for BigDataViewer.
 *
 * @param name the container's, by which BigDataViewer's XML refers to it
 */
public record N5Driver(OutputFormat format, String name) implements OutputDriver {

  @Override
  public Compression usualCompression() {
    return new Compression(Compression.Codec.GZIP, 1);
  }

  @Override
  public List<Compression.Codec> codecs() {
    return ZarrVersion.V2.codecs();
  }

  @Override
  public boolean hasSidecar() {
    return format == OutputFormat.BDV_N5;
  }

  @Override
  public void admit(Dataset dataset) {
    if (hasSidecar()) {
      Setups.admit(dataset);
    }
  }

  @Override
  public List<String> admit(ImageInfo info, Compression compression) {
    return hasSidecar() ? Setups.notes(info) : List.of();
  }

  @Override
  public Set<MetadataPart> drops(ImageInfo info) {
    return (hasSidecar() ? SpimXml.rest(info) : ViewerLayout.rest(info)).drops();
  }

  @Override
  public boolean appliesTransforms(ImageInfo info) {
    return hasSidecar();
  }

  @Override
  public Contents contents(Plan plan, Dataset dataset) {
    return hasSidecar()
        ? OutputDriver.super.contents(plan, dataset)
        : new Contents(ProgramSupport.Grouping.CHANNELS, new ViewerLayout(plan).channelFolders());
  }

  @Override
  public Coords usualChunk(ImageInfo info, Coords usual) {
    return Setups.usualChunk(usual);
  }

  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return BlockEncoder.memoryBytes(compression, pyramid);
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    return newSink(
        plan,
        store,
        (pyramid, arena) -> new BlockEncoder(store, plan.compression(), pyramid, arena));
  }

  /** A sink whose blocks are stored by other writers. */
  public Sink newSink(Plan plan, Store store, BiFunction<Pyramid, Arena, BlockWriter> writers) {
    return new N5Sink(plan, layout(plan), store, writers);
  }

  private N5Layout layout(Plan plan) {
    return hasSidecar() ? new BdvLayout(new Setups(plan), name) : new ViewerLayout(plan);
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    return Inventory.of(layout(plan).files());
  }

  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    return path.resolve(N5Node.ATTRIBUTES).readJson().get(Receipt.KEY).optional().stream()
        .filter(_ -> path.resolve("setup0").isDirectory() == hasSidecar())
        .toList();
  }
}
