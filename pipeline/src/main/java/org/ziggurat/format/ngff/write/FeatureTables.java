package org.ziggurat.format.ngff.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.measured.TableFolder;
import org.ziggurat.format.zarr.copy.AttachmentCopy;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Dataset;
import org.ziggurat.measure.MaskedImage;
import org.ziggurat.measure.ObjectTable;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.storage.Store;
import org.ziggurat.table.AnnData;

/** A plan's tables as ngio and Fractal keep them: in a group {@code tables} below each image. */
final class FeatureTables {
  private final Plan plan;
  private final Dataset dataset;
  private final NgffLayout layout;
  private final ZarrVersion zarr;
  private final List<TableFolder> folders = new ArrayList<>();

  /** The names of the measured tables in each group, by its path. */
  private final Map<String, List<String>> groups = new LinkedHashMap<>();

  FeatureTables(Plan plan, Dataset dataset, NgffLayout layout, ZarrVersion zarr) {
    this.plan = plan;
    this.dataset = dataset;
    this.layout = layout;
    this.zarr = zarr;
    for (PlannedTable table : plan.tables()) {
      Pyramid image = plan.pyramids().get(table.image());
      String group = NgffLayout.child(layout.pathOf(image), TableFolder.GROUP);
      List<String> measured = groups.computeIfAbsent(group, _ -> new ArrayList<>());
      List<String> names =
          TableFolder.namesIn(
              layout.userDataOf(image).attachments().stream()
                  .filter(attachment -> attachment.name().equals(TableFolder.GROUP))
                  .toList());
      names.addAll(measured);
      names.add(plan.pyramids().get(table.mask()).info().name());
      measured.add(FolderNames.forFolders(names).getLast());
      folders.add(new TableFolder(group + "/" + measured.getLast(), zarr));
    }
  }

  /** The copies, with the measured tables listed in any group that they share. */
  List<AttachmentCopy> listedIn(List<AttachmentCopy> copies) {
    return copies.stream()
        .map(copy -> copy.listing(groups.getOrDefault(copy.path(), List.of())))
        .toList();
  }

  /** The groups that no copy brings. */
  private Map<String, List<String>> ownGroups() {
    Map<String, List<String>> own = new LinkedHashMap<>(groups);
    if (!own.isEmpty()) {
      layout.attachments(zarr).forEach(copy -> own.remove(copy.path()));
    }
    return own;
  }

  List<FolderFiles> files() {
    List<FolderFiles> files = new ArrayList<>();
    ownGroups().forEach((path, names) -> files.add(zarr.groupFiles(path, "tables " + names)));
    List<MaskedImage> images = MaskedImage.allOf(plan, dataset);
    for (int index = 0; index < images.size(); index++) {
      try (AnnData example = ObjectTable.example(images.get(index))) {
        files.add(folders.get(index).files(example, "table"));
      }
    }
    return files;
  }

  void write(int index, AnnData table, Store store, ReceiptDraft receipt, JobControl control) {
    PlannedTable planned = plan.tables().get(index);
    String image = layout.pathOf(plan.pyramids().get(planned.image()));
    Pyramid mask = plan.pyramids().get(planned.mask());
    // The path starts from the group of tables.
    String region =
        mask.label().isPresent()
            ? "../" + layout.pathOf(mask).substring(NgffLayout.child(image, "").length())
            : "../../" + layout.pathOf(mask);
    Map<String, @Nullable Object> attributes =
        object("type", "feature_table", "table_version", "1", "backend", "anndata_v1");
    attributes.put("fractal_table_version", "1");
    attributes.put("region", object("path", region));
    attributes.put("instance_key", ObjectTable.LABEL);
    attributes.put("index_key", ObjectTable.LABEL);
    attributes.put("index_type", "int");
    folders.get(index).write(table.withAttributes(attributes), plan, store, receipt, control);
  }

  void writeGroups(Store store) {
    ownGroups()
        .forEach((path, names) -> zarr.writeGroup(store, path, object(TableFolder.GROUP, names)));
  }
}
