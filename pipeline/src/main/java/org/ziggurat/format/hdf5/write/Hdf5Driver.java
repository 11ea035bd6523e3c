package org.ziggurat.format.hdf5.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.format.Chunks;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Probe;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.format.Sink;
import org.ziggurat.format.bdv.write.Setups;
import org.ziggurat.format.bdv.write.SpimXml;
import org.ziggurat.format.hdf5.read.Hdf5Node;
import org.ziggurat.format.hdf5.read.Hdf5Signature;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;
import org.ziggurat.util.json.JsonValue;

/**
 * BigDataViewer's HDF5.
 *
 * @param name the file's, by which its XML refers to it
 */
public record Hdf5Driver(String name) implements OutputDriver {
  @Override
  public OutputFormat format() {
    return OutputFormat.HDF5;
  }

  @Override
  public Compression usualCompression() {
    return new Compression(Compression.Codec.GZIP, 1);
  }

  @Override
  public List<Compression.Codec> codecs() {
    return List.of(Compression.Codec.NONE, Compression.Codec.GZIP);
  }

  @Override
  public Form form() {
    return Form.FILE;
  }

  @Override
  public boolean hasSidecar() {
    return true;
  }

  @Override
  public void admit(Dataset dataset) {
    Setups.admit(dataset);
  }

  @Override
  public List<String> admit(ImageInfo info, Compression compression) {
    return Setups.notes(info);
  }

  @Override
  public Set<MetadataPart> drops(ImageInfo info) {
    return SpimXml.rest(info).drops();
  }

  @Override
  public boolean appliesTransforms(ImageInfo info) {
    return true;
  }

  @Override
  public Coords usualChunk(ImageInfo info, Coords usual) {
    return Setups.usualChunk(usual);
  }

  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return Encoder.memoryBytes(compression, Chunks.bytes(pyramid));
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    return new Hdf5Sink(plan, store, name);
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    return Inventory.of(List.of(ChunkFile.files().metadata(SidecarXml.KEY)));
  }

  @Override
  public void describe(Plan plan, Dataset dataset, ReceiptDraft receipt) {
    Setups setups = new Setups(plan);
    receipt.addMetadata(SidecarXml.KEY, SpimXml.of(setups, "hdf5", name));
    receipt.addMetadata(FILE_KEY, Hdf5Contents.written(setups));
    receipt.toJson();
  }

  @Override
  public Object readMetadata(StoragePath file) {
    return Hdf5Contents.read(file.onDisk());
  }

  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    if (!path.isRegularFile() || !Hdf5Signature.matches(Probe.of(path))) {
      return List.of();
    }
    return Hdf5Node.root(path.onDisk())
        .child(Receipt.KEY)
        .filter(Hdf5Node::isDataset)
        .map(Hdf5Node::array)
        .filter(
            row ->
                row.type() == VoxelType.UINT8
                    && row.shape().rank() == 2
                    && row.shape().volume() <= Json.LARGEST_DOCUMENT)
        .map(row -> Json.read(Hdf5Contents.read(row).voxels().toArray(JAVA_BYTE), path))
        .stream()
        .toList();
  }
}
