package org.ziggurat.format.ngff.write;

import static java.util.Objects.requireNonNull;
import static org.ziggurat.util.json.Json.object;

import java.lang.foreign.Arena;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.Sink;
import org.ziggurat.format.zarr.write.LevelArrays;
import org.ziggurat.image.Dataset;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;

/**
 * Writes one image at the root, several as a {@code bioformats2raw.layout} collection, and a plate
 * as a plate. No metadata exists until every chunk does, and the root's comes last.
 */
final class NgffSink implements Sink {
  private final NgffDriver version;
  private final Plan plan;
  private final Store store;
  private final NgffLayout layout;
  private final IdentityHashMap<Pyramid, LevelArrays> arrays = new IdentityHashMap<>();

  /** Each group's OME attributes by its path, with the root's under the empty one. */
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
  public void finish(List<Summary> summaries, ReceiptDraft receipt) {
    for (int index = 0; index < summaries.size(); index++) {
      describe(plan.pyramids().get(index), summaries.get(index));
    }
    layout.labels.forEach((path, names) -> groups.put(path, object("labels", names)));
    if (layout.plate.isPresent()) {
      describe(layout.plate.get());
    } else if (layout.isCollection()) {
      describeCollection();
    }
    Map<String, @Nullable Object> root = attributes(requireNonNull(groups.remove("")));

    for (Map.Entry<String, Map<String, @Nullable Object>> group : groups.entrySet()) {
      version.zarr.writeGroup(store, group.getKey(), attributes(group.getValue()));
    }
    store.flush();
    version.zarr.writeGroup(store, "", root, receipt, receipt::toJson);
    store.flush();
  }

  private void describe(Pyramid pyramid, Summary summary) {
    requireNonNull(arrays.get(pyramid)).describe();
    Map<String, @Nullable Object> group =
        object("multiscales", List.of(versioned(ImageMetadata.multiscale(pyramid))));
    if (pyramid.label().isPresent()) {
      group.put("image-label", versioned(object("source", object("image", "../../"))));
    } else {
      group.put("omero", versioned(ImageMetadata.omero(pyramid.info(), summary)));
    }
    groups.put(layout.pathOf(pyramid), group);
  }

  private void describe(PlateLayout plate) {
    plate.rowPaths().forEach(row -> groups.put(row, object()));
    for (Map.Entry<String, Map<String, @Nullable Object>> well : plate.wells().entrySet()) {
      groups.put(well.getKey(), object("well", versioned(well.getValue())));
    }
    groups.put("", object("plate", versioned(plate.metadata())));
  }

  private void describeCollection() {
    CollectionXml.of(layout.images.stream().map(Pyramid::info).toList())
        .ifPresent(xml -> store.putWhole("OME/" + NgffLayout.COLLECTION_XML, xml));
    groups.put("OME", object("series", layout.images.stream().map(layout::pathOf).toList()));
    groups.put("", object("bioformats2raw.layout", 3));
  }

  /** 0.4 gives its version inside each attribute. */
  private Map<String, @Nullable Object> versioned(Map<String, @Nullable Object> attribute) {
    if (version == NgffDriver.V04) {
      attribute.put("version", version.number);
    }
    return attribute;
  }

  /** 0.5 gathers the attributes under {@code ome}, and gives its version once. */
  private Map<String, @Nullable Object> attributes(Map<String, @Nullable Object> group) {
    if (version == NgffDriver.V04 || group.isEmpty()) {
      return group;
    }
    Map<String, @Nullable Object> ome = object("version", version.number);
    ome.putAll(group);
    return object("ome", ome);
  }
}
