package org.ziggurat.format.n5.library;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.ziggurat.codec.encode.Encoder;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.Chunks;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.format.n5.plugin.N5Library;
import org.ziggurat.format.n5.write.N5Driver;
import org.ziggurat.format.ngff.write.NgffDriver;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/** N5 or OME-Zarr 0.4 with the built-in metadata, and arrays that the n5 library writes. */
public record LibraryDriver(OutputDriver builtin, N5Library library) implements OutputDriver {
  /**
   * The same format through the library.
   *
   * @throws SettingsException if the library does not write it
   */
  public static OutputDriver around(OutputDriver builtin) {
    if (builtin != NgffDriver.V04 && !(builtin instanceof N5Driver)) {
      throw new SettingsException(
          "--engine n5-zarr writes n5, bdv-n5 and ome-zarr-0.4, but not "
              + builtin.format()
              + "; choose one of those with --format, or leave out --engine.");
    }
    return new LibraryDriver(builtin, N5Library.load("--engine n5-zarr needs"));
  }

  @Override
  public OutputFormat format() {
    return builtin.format();
  }

  /** The one codec for which the library needs no further jar. */
  @Override
  public Compression usualCompression() {
    return new Compression(Compression.Codec.GZIP, 1);
  }

  @Override
  public List<Compression.Codec> codecs() {
    return builtin.codecs();
  }

  @Override
  public boolean hasLabels() {
    return builtin.hasLabels();
  }

  /** The library writes metadata before blocks, so the output would look finished too early. */
  @Override
  public Form form() {
    return Form.STAGED_FOLDER;
  }

  @Override
  public boolean hasSidecar() {
    return builtin.hasSidecar();
  }

  @Override
  public void admit(Dataset dataset) {
    builtin.admit(dataset);
  }

  @Override
  public List<String> admit(ImageInfo info, Compression compression) {
    library.codec(compression);
    return builtin.admit(info, compression);
  }

  @Override
  public List<String> userDataLeftOut(Dataset dataset) {
    return builtin.userDataLeftOut(dataset);
  }

  @Override
  public Set<MetadataPart> drops(ImageInfo info) {
    return builtin.drops(info);
  }

  @Override
  public boolean appliesTransforms(ImageInfo info) {
    return builtin.appliesTransforms(info);
  }

  @Override
  public Contents contents(Plan plan, Dataset dataset) {
    return builtin.contents(plan, dataset);
  }

  @Override
  public Coords usualChunk(ImageInfo info, Coords usual) {
    return builtin.usualChunk(info, usual);
  }

  /** The library copies a chunk as values, as bytes, and again to pad it. */
  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return 5 * Chunks.bytes(pyramid) + Encoder.memoryBytes(compression, Chunks.bytes(pyramid));
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    if (builtin instanceof N5Driver n5) {
      return n5.newSink(plan, store, new LibraryOutput(library, store, false)::newWriter);
    }
    LibraryOutput output = new LibraryOutput(library, store, true);
    return NgffDriver.V04.newSink(
        plan,
        dataset,
        store,
        (path, pyramid) -> output.arraysAt(path, pyramid, plan.compression()));
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    return builtin.inventory(plan, dataset);
  }

  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    return builtin.readReceipts(path);
  }
}
