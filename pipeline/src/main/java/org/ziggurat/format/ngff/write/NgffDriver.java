package org.ziggurat.format.ngff.write;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.format.zarr.write.LevelArrays;
import org.ziggurat.format.zarr.write.ZarrLevels;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.ProgramSupport;
import org.ziggurat.storage.NullStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.JsonValue;

/** The two versions of OME-Zarr that Ziggurat writes. */
public enum NgffDriver implements OutputDriver {
  V04(OutputFormat.OME_ZARR_04, ZarrVersion.V2, "0.4"),
  V05(OutputFormat.OME_ZARR_05, ZarrVersion.V3, "0.5");

  private final OutputFormat format;
  final ZarrVersion zarr;
  final String number;

  NgffDriver(OutputFormat format, ZarrVersion zarr, String number) {
    this.format = format;
    this.zarr = zarr;
    this.number = number;
  }

  @Override
  public OutputFormat format() {
    return format;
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
  public boolean hasShards() {
    return this == V05;
  }

  @Override
  public boolean appliesTransforms(ImageInfo info) {
    return info.metadata().transforms().size() <= 1 && ImageMetadata.appliesTransforms(info);
  }

  @Override
  public List<String> userDataLeftOut(Dataset dataset) {
    return UserDataLoss.of(dataset);
  }

  @Override
  public long writerBytes(Compression compression, Pyramid pyramid) {
    return ZarrLevels.writerBytes(compression, pyramid);
  }

  @Override
  public Sink newSink(Plan plan, Dataset dataset, Store store) {
    return newSink(
        plan,
        dataset,
        store,
        (path, pyramid) ->
            new ZarrLevels(zarr, store, path, pyramid, plan.compression(), Axis.ALL));
  }

  /** A sink whose arrays are made by others, for each pyramid and the path of its group. */
  public Sink newSink(
      Plan plan, Dataset dataset, Store store, BiFunction<String, Pyramid, LevelArrays> arraysAt) {
    return new NgffSink(this, plan, dataset, store, arraysAt);
  }

  /** Gives a listener the metadata that the plan's images would have if they were blank. */
  public void describeImages(
      Plan plan, Dataset dataset, ReceiptDraft receipt, BiConsumer<String, byte[]> listener) {
    ((NgffSink) newSink(plan, dataset, new NullStore(listener)))
        .describeImages(plan.pyramids().stream().map(_ -> new Summary()).toList(), receipt);
  }

  /** 0.4 gives its version inside each attribute. */
  Map<String, @Nullable Object> versioned(Map<String, @Nullable Object> attribute) {
    if (this == V04) {
      attribute.put("version", number);
    }
    return attribute;
  }

  /** 0.5 gathers OME's attributes under {@code ome}, and gives its version once. */
  Map<String, @Nullable Object> attributes(
      Map<String, @Nullable Object> ome, GroupAttributes user) {
    return user.around(ome, this == V04 ? Optional.empty() : Optional.of(number));
  }

  @Override
  public Contents contents(Plan plan, Dataset dataset) {
    NgffLayout layout = new NgffLayout(plan, dataset);
    ProgramSupport.Grouping grouping =
        layout.plate.isPresent()
            ? ProgramSupport.Grouping.PLATE
            : layout.isCollection()
                ? ProgramSupport.Grouping.COLLECTION
                : ProgramSupport.Grouping.IMAGE;
    return new Contents(grouping, layout.images.stream().map(layout::pathOf).toList());
  }

  @Override
  public Inventory inventory(Plan plan, Dataset dataset) {
    return new NgffLayout(plan, dataset).inventory(zarr);
  }

  @Override
  public List<JsonValue> readReceipts(StoragePath path) throws IOException {
    return zarr.attributesIn(path).get(Receipt.KEY).optional().stream().toList();
  }
}
