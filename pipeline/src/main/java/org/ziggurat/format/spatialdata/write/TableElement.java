package org.ziggurat.format.spatialdata.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.measured.TableFolder;
import org.ziggurat.format.zarr.copy.AttachmentCopy;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.UserData;
import org.ziggurat.measure.ObjectTable;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Categorical;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;
import org.ziggurat.util.json.Json;

/**
 * A measured table as an element, which annotates its labels and belongs to their receipt.
 *
 * @param labels the index of that element among the plan's
 * @param region that element's name
 */
record TableElement(String name, int labels, String region) {
  private static final String REGION = "region";

  /**
   * A plan's tables, with names that no other element has.
   *
   * @param copied the source's own tables, points and shapes
   */
  static List<TableElement> of(Plan plan, List<RasterElement> rasters, List<Attachment> copied) {
    if (plan.tables().isEmpty()) {
      return List.of();
    }
    List<String> names = TableFolder.namesIn(copied);
    rasters.forEach(raster -> names.add(raster.name()));
    int first = names.size();
    plan.tables().forEach(table -> names.add(rasters.get(table.mask()).name() + "_table"));
    List<String> distinct = FolderNames.identifiers(names);
    List<TableElement> tables = new ArrayList<>();
    for (PlannedTable table : plan.tables()) {
      String name = distinct.get(first + tables.size());
      tables.add(new TableElement(name, table.mask(), rasters.get(table.mask()).name()));
    }
    return tables;
  }

  /** Whether the tables need a group that is not copied from the source. */
  static boolean needGroup(List<TableElement> tables, UserData root) {
    return !tables.isEmpty()
        && root.attachments().stream()
            .filter(AttachmentCopy::isPossible)
            .noneMatch(each -> each.name().equals(TableFolder.GROUP));
  }

  String key() {
    return TableFolder.GROUP + "/" + name;
  }

  /** SpatialData refuses a table that names a region without a row, so an empty one names none. */
  AnnData annotating(AnnData table) {
    Map<String, @Nullable Object> attributes =
        Json.object("spatialdata-encoding-type", "ngff:regions_table", "version", "0.2");
    Map<String, String> link =
        new TreeMap<>(
            Map.of(REGION, region, "region_key", REGION, "instance_key", ObjectTable.LABEL));
    link.forEach((key, value) -> attributes.put(key, table.rowCount() == 0 ? null : value));
    if (table.rowCount() == 0) {
      return table.withAttributes(attributes);
    }
    Map<String, TextArray> members = new TreeMap<>();
    link.forEach((key, value) -> members.put(key, TextArray.scalar(value)));
    Categorical regions =
        new Categorical(
            NumberArray.ofLongs(ValueType.INT8, _ -> 0, table.rowCount()),
            TextArray.of(List.of(region)),
            false);
    return table
        .withObs(table.obs().with(REGION, regions))
        .withUns("spatialdata_attrs", Mapping.of(members))
        .withAttributes(attributes);
  }
}
