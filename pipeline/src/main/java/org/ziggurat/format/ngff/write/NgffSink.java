package org.ziggurat.format.ngff.write;

import static java.util.Objects.requireNonNull;
import static org.ziggurat.util.json.Json.object;

import java.io.Writer;
import java.lang.foreign.Arena;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.Sink;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.ome.OmeXmlWriter;
import org.ziggurat.format.zarr.write.LevelArrays;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.UserData;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;

/**
 * Writes one image at the root, several as a {@code bioformats2raw.layout} collection, and a plate
 * as a plate. No metadata exists until every chunk does, and the root's comes last.
 */
final class NgffSink implements Sink {
  private final NgffDriver version;
  private final Plan plan;
  private final Store store;
  private final NgffLayout layout;
  private final FeatureTables tables;
  private final IdentityHashMap<Pyramid, LevelArrays> arrays = new IdentityHashMap<>();

  /** Each group's attributes by its path, with the root's under the empty one. */
  private final SortedMap<String, Map<String, @Nullable Object>> groups = new TreeMap<>();

  NgffSink(
      NgffDriver version,
      Plan plan,
      Dataset dataset,
      Store store,
      BiFunction<String, Pyramid, LevelArrays> arraysAt) {
    this.version = version;
    this.plan = plan;
    this.store = store;
    layout = new NgffLayout(plan, dataset);
    tables = new FeatureTables(plan, dataset, layout, version.zarr);
    for (Pyramid pyramid : plan.pyramids()) {
      arrays.put(pyramid, arraysAt.apply(layout.pathOf(pyramid), pyramid));
    }
  }

  @Override
  public Writer newWriter(Pyramid pyramid, Arena arena) {
    return requireNonNull(arrays.get(pyramid)).newWriter(arena);
  }

  @Override
  public void commit() {
    store.flush();
  }

  @Override
  public void addTable(int index, AnnData table, ReceiptDraft receipt, JobControl control) {
    tables.write(index, table, store, receipt, control);
  }

  @Override
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    tables.listedIn(layout.attachments(version.zarr)).forEach(copy -> copy.write(store, receipt));
    tables.writeGroups(store);
    describeImages(summaries, receipt);
  }

  /** Writes all the metadata but that of tables and the like. */
  void describeImages(List<Summary> summaries, ReceiptDraft receipt) {
    for (int index = 0; index < summaries.size(); index++) {
      describe(plan.pyramids().get(index), summaries.get(index));
    }
    if (layout.plate.isPresent()) {
      groups.putAll(layout.plate.get().attributes(version));
    } else if (layout.isCollection()) {
      addGroup("", object("bioformats2raw.layout", 3), layout.root);
    }
    describeSeries();
    Map<String, @Nullable Object> root = requireNonNull(groups.remove(""));
    for (Map.Entry<String, Map<String, @Nullable Object>> group : groups.entrySet()) {
      version.zarr.writeGroup(store, group.getKey(), group.getValue());
    }
    store.flush();
    version.zarr.writeGroup(store, "", root, receipt, receipt::toJson);
    store.flush();
  }

  private void describe(Pyramid pyramid, Summary summary) {
    requireNonNull(arrays.get(pyramid)).describe();
    String path = layout.pathOf(pyramid);
    GroupAttributes user = new GroupAttributes(layout.userDataOf(pyramid));
    String labels = NgffLayout.child(path, "labels");
    List<String> masks = layout.labels.get(labels);
    if (masks != null) {
      addGroup(
          labels, object("labels", masks), new UserData(user.fill(NgffNames.LABELS, object())));
    }
    if (layout.plate.isPresent()) {
      user.fill(NgffNames.FIELD_ENTRY, object()); // Its well holds that.
    }
    groups.put(path, ImageMetadata.of(version, pyramid, summary, user));
  }

  /**
   * Bio-Formats, and so QuPath, takes the pixel size and the channels' names from the XML alone. A
   * single image gets no list of series, which would make it look like a collection.
   */
  private void describeSeries() {
    List<ImageInfo> images = layout.images.stream().map(Pyramid::info).toList();
    List<Integer> series = layout.images.stream().map(Pyramid::series).toList();
    store.putWhole(
        NgffNames.XML_GROUP + "/" + NgffNames.XML,
        OmeXmlWriter.metadataOnly(images, layout.plate.map(plate -> plate.numberedAs(series))));
    List<String> paths = layout.images.stream().map(layout::pathOf).toList();
    addGroup(
        NgffNames.XML_GROUP,
        paths.contains("") ? object() : object("series", paths),
        UserData.NONE);
  }

  private void addGroup(String path, Map<String, @Nullable Object> ome, UserData user) {
    groups.put(path, version.attributes(ome, new GroupAttributes(user)));
  }
}
