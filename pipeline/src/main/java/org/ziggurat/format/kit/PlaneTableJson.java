package org.ziggurat.format.kit;

import static org.ziggurat.util.json.Json.object;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.util.json.JsonValue;

/** The planes' times, exposures and positions, as one member of {@link MetadataJson}. */
final class PlaneTableJson {
  private PlaneTableJson() {}

  /** As columns, with null for a value that is not stated. */
  static Object write(PlaneTable planes) {
    Map<String, @Nullable Object> json = object("stageUnits", planes.hasStageUnits());
    for (Axis axis : MetadataJson.PLANE_AXES) {
      json.put(axis.letter(), column(planes, row -> planes.plane(row).get(axis)));
    }
    for (PlaneTable.Column column : PlaneTable.Column.ALL) {
      if (planes.stated(column).findAny().isPresent()) {
        json.put(
            MetadataJson.key(column),
            column(
                planes,
                row -> Double.isNaN(planes.get(row, column)) ? null : planes.get(row, column)));
      }
    }
    return json;
  }

  /** A view, so that no number is boxed before it is written. */
  private static List<@Nullable Object> column(
      PlaneTable planes, IntFunction<@Nullable Object> value) {
    return new AbstractList<@Nullable Object>() {
      @Override
      public @Nullable Object get(int row) {
        return value.apply(row);
      }

      @Override
      public int size() {
        return planes.size();
      }
    };
  }

  static PlaneTable read(JsonValue json) {
    PlaneTable.Builder planes =
        new PlaneTable.Builder().stageUnits(Boolean.TRUE.equals(json.get("stageUnits").raw()));
    List<List<?>> indices =
        MetadataJson.PLANE_AXES.stream()
            .<List<?>>map(axis -> json.get(axis.letter()).values())
            .toList();
    List<List<?>> columns =
        PlaneTable.Column.ALL.stream()
            .<List<?>>map(column -> json.get(MetadataJson.key(column)).values())
            .toList();
    for (int row = 0; row < indices.getFirst().size(); row++) {
      planes.add(
          (long) number(indices.get(0), row),
          (long) number(indices.get(1), row),
          (long) number(indices.get(2), row));
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        planes.set(column, number(columns.get(column.ordinal()), row));
      }
    }
    return planes.build();
  }

  private static double number(List<?> column, int row) {
    return MetadataJson.number(row < column.size() ? column.get(row) : null);
  }
}
