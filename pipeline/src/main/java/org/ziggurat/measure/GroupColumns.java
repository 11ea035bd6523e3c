package org.ziggurat.measure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.ziggurat.table.Categorical;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;

/** The columns that say which image, mask and time point each row is of, and the rows' names. */
final class GroupColumns {
  private final ObjectTotals totals;
  private final boolean isPlate;
  private final boolean hasImages;
  private final boolean hasMasks;
  private final boolean hasTimes;

  /** What makes a label unique in the table, for each group. */
  private final List<String> prefixes;

  GroupColumns(ObjectTotals totals) {
    this.totals = totals;
    List<ObjectGroup> groups = totals.groups;
    MaskedImage first = groups.getFirst().of();
    isPlate = groups.stream().allMatch(group -> !group.of().well().isEmpty());
    hasImages = groups.stream().anyMatch(group -> group.of().series() != first.series());
    hasMasks = groups.stream().anyMatch(group -> !maskOf(group).equals(first.mask().name()));
    hasTimes = groups.stream().anyMatch(group -> group.of().image().shape().t() > 1);
    prefixes = groups.stream().map(this::prefixOf).toList();
  }

  private static String maskOf(ObjectGroup group) {
    return group.of().mask().name();
  }

  private String prefixOf(ObjectGroup group) {
    MaskedImage of = group.of();
    String image = isPlate ? of.well() + "_f" + of.field() : "s" + of.series();
    return (hasImages ? image + "_" : "")
        + (hasMasks ? maskOf(group) + "_" : "")
        + (hasTimes ? "t" + group.time() + "_" : "");
  }

  String nameOf(long row) {
    return prefixes.get(totals.groupOf(row)).concat(Long.toUnsignedString(totals.labelOf(row)));
  }

  DataFrame addTo(DataFrame frame) {
    DataFrame obs = frame;
    if (isPlate) {
      obs =
          obs.with("well", names(group -> group.of().well()))
              .with("field", numbers(group -> group.of().field()));
    } else if (hasImages) {
      obs =
          obs.with("series", numbers(group -> group.of().series()))
              .with("image", names(group -> group.of().image().name()));
    }
    obs = hasMasks ? obs.with("mask", names(GroupColumns::maskOf)) : obs;
    return hasTimes ? obs.with("time", numbers(ObjectGroup::time)) : obs;
  }

  private NumberArray numbers(ToLongFunction<ObjectGroup> value) {
    return NumberArray.ofLongs(
        ValueType.INT64,
        row -> value.applyAsLong(totals.groups.get(totals.groupOf(row))),
        totals.rows);
  }

  private Categorical names(Function<ObjectGroup, String> name) {
    Map<String, Integer> categories = new LinkedHashMap<>();
    int[] codes =
        totals.groups.stream()
            .mapToInt(
                group -> categories.computeIfAbsent(name.apply(group), _ -> categories.size()))
            .toArray();
    return new Categorical(
        NumberArray.ofLongs(ValueType.INT32, row -> codes[totals.groupOf(row)], totals.rows),
        TextArray.of(List.copyOf(categories.keySet())),
        false);
  }
}
