package org.ziggurat.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;

/** Says what a table holds, without reading a value. */
public final class TableOutline {
  private TableOutline() {}

  /**
   * One element.
   *
   * @param path such as {@code obs/area}
   * @param kind {@code dense}, {@code csr}, {@code csc}, {@code strings}, {@code categorical},
   *     {@code nullable}, {@code dataframe}, {@code records}, {@code mapping}, {@code anndata},
   *     {@code none}, {@code other}, or {@code unreadable}
   * @param type the type of its values, or empty
   * @param summary the same in a few words
   */
  public record Entry(String path, String kind, String type, List<Long> shape, String summary) {}

  /** The members of a table, each before its own members. Empty mappings are left out. */
  public static List<Entry> of(AnnData table) {
    List<Entry> entries = new ArrayList<>();
    List<String> order =
        List.of("X", "layers", "obs", "var", "obsm", "varm", "obsp", "varp", "raw", "uns");
    table.members().names().stream()
        .sorted(
            Comparator.comparingInt(name -> Math.floorMod(order.indexOf(name), order.size() + 1)))
        .forEach(name -> add(table.members(), name, "", entries));
    return entries;
  }

  private static void add(Mapping parent, String name, String prefix, List<Entry> entries) {
    String path = prefix + name;
    Element element;
    try {
      element = parent.get(name);
    } catch (ZigguratException e) {
      entries.add(new Entry(path, "unreadable", "", List.of(), String.valueOf(e.getMessage())));
      return;
    }
    Mapping members =
        switch (element) {
          case Mapping mapping -> mapping;
          case DataFrame frame -> frame.columns();
          default -> Mapping.EMPTY;
        };
    boolean isAbsent =
        prefix.isEmpty()
            && (element instanceof NoValue
                || (element instanceof Mapping && members.names().isEmpty()));
    if (!isAbsent) {
      entries.add(entry(path, element));
      members.names().forEach(member -> add(members, member, path + "/", entries));
    }
  }

  private static Entry entry(String path, Element element) {
    return switch (element) {
      case NumberArray array -> entry(path, "dense", array.type(), array.shape(), "");
      case TextArray array -> entry(path, "strings", "string", array.shape(), "");
      case SparseMatrix matrix ->
          entry(
              path,
              matrix.order().name().toLowerCase(Locale.ROOT),
              matrix.type(),
              new long[] {matrix.rowCount(), matrix.columnCount()},
              matrix.order() + " with " + count(matrix.data().size(), "value", "values"));
      case Categorical column ->
          entry(
              path,
              "categorical",
              entry(path, column.categories()).type,
              new long[] {column.rowCount()},
              count(column.categories().rowCount(), "category", "categories")
                  + (column.ordered() ? " in order" : ""));
      case NullableColumn column ->
          entry(
              path,
              "nullable",
              entry(path, column.values()).type,
              new long[] {column.rowCount()},
              "nullable");
      case DataFrame frame ->
          entry(
              path,
              "dataframe",
              "",
              new long[] {frame.rowCount(), frame.names().size()},
              "data frame");
      case RecordArray records ->
          entry(
              path,
              "records",
              "",
              new long[] {records.rowCount(), records.fields().names().size()},
              "records");
      case AnnData table ->
          entry(path, "anndata", "", new long[] {table.rowCount(), table.columnCount()}, "table");
      case Mapping mapping ->
          entry(
              path,
              "mapping",
              "",
              new long[0],
              count(mapping.names().size(), "element", "elements"));
      case NoValue _ -> entry(path, "none", "", new long[0], "None");
      case EncodedGroup other ->
          entry(
              path,
              "other",
              "",
              new long[0],
              String.valueOf(other.attributes().get("encoding-type")));
    };
  }

  private static Entry entry(String path, String kind, Object type, long[] shape, String more) {
    List<Long> sizes = Arrays.stream(shape).boxed().toList();
    String size = sizes.stream().map(Object::toString).collect(Collectors.joining(" x "));
    String summary =
        Stream.of((size + " " + type).strip(), more)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", "));
    return new Entry(path, kind, type.toString(), sizes, summary);
  }

  private static String count(long count, String one, String many) {
    return count + " " + (count == 1 ? one : many);
  }
}
