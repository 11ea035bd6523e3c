package org.ziggurat.format.anndata;

import static org.ziggurat.format.anndata.ElementEncoder.TYPE;
import static org.ziggurat.format.anndata.ElementEncoder.VERSION;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.storage.UnportableNames;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Categorical;
import org.ziggurat.table.Column;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.Element;
import org.ziggurat.table.EncodedGroup;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.Matrix;
import org.ziggurat.table.NoValue;
import org.ziggurat.table.NullableColumn;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.SparseMatrix;
import org.ziggurat.table.Tabular;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;

/**
 * Reads groups and arrays as the elements of a table, each when it is first asked for. It knows the
 * encodings of anndata 0.7 and later.
 */
public final class ElementDecoder {
  /** The attribute in which a table in Zarr records that Ziggurat wrote it. */
  public static final String RECEIPT = "ziggurat-table";

  private static final int DEEPEST = 64;

  private final Object file;

  /** Links in HDF5 can make a small file look endless. */
  private final AtomicInteger opened = new AtomicInteger();

  private ElementDecoder(Object file) {
    this.file = file;
  }

  /** The error for a table from before anndata 0.7, whose {@code obs} is an array of records. */
  public static ZigguratException tooOld(Object file) {
    return new ZigguratException(
        file
            + " is in the layout of anndata 0.6 or earlier, which Ziggurat cannot read; read it"
            + " with a later anndata, and write it again.");
  }

  public static AnnData decode(StoredNode.Group root, Object file, Runnable closer) {
    try {
      return new ElementDecoder(file).table(root, "", closer);
    } catch (RuntimeException e) {
      closer.run();
      throw e;
    }
  }

  private AnnData table(StoredNode.Group group, String path, Runnable closer) {
    if (require(group, path, "obs") instanceof StoredNode.Array) {
      throw tooOld(file);
    }
    DataFrame obs = member(group, path, "obs", DataFrame.class);
    DataFrame var = member(group, path, "var", DataFrame.class);
    long rows = obs.rowCount();
    long columns = var.rowCount();
    Mapping members =
        Mapping.lazy(
            group.names().get(),
            name ->
                switch (name) {
                  case "obs" -> obs;
                  case "var" -> var;
                  case "X", "layers" -> shaped(group, path, name, rows, columns);
                  case "obsm" -> shaped(group, path, name, rows, -1);
                  case "varm" -> shaped(group, path, name, columns, -1);
                  case "obsp" -> shaped(group, path, name, rows, rows);
                  case "varp" -> shaped(group, path, name, columns, columns);
                  default -> member(group, path, name, Element.class);
                });
    Map<String, @Nullable Object> attributes = new LinkedHashMap<>(group.attributes());
    attributes.keySet().removeAll(Set.of(TYPE, VERSION, RECEIPT));
    return new AnnData(members, attributes, closer);
  }

  /** A member that has, or whose own members have, so many rows, and columns unless that is -1. */
  private Element shaped(
      StoredNode.Group group, String path, String name, long rows, long columns) {
    Element element = member(group, path, name, Element.class);
    if (name.equals("X")) {
      return requireShape(element, path + "/X", rows, columns);
    }
    Mapping each = as(element, path + "/" + name, Mapping.class);
    return Mapping.lazy(
        each.names(),
        key -> requireShape(each.get(key), path + "/" + name + "/" + key, rows, columns));
  }

  private Element requireShape(Element element, String path, long rows, long columns) {
    boolean fits =
        switch (element) {
          case Matrix matrix when columns >= 0 ->
              matrix.rowCount() == rows && matrix.columnCount() == columns;
          case Tabular other -> other.rowCount() == rows;
          default -> !(element instanceof Mapping);
        };
    if (!fits) {
      throw damaged(path, "does not have the shape that obs and var give it");
    }
    return element;
  }

  private <T> T member(StoredNode.Group group, String path, String name, Class<T> kind) {
    return as(element(require(group, path, name), path + "/" + name), path + "/" + name, kind);
  }

  private StoredNode require(StoredNode.Group group, String path, String name) {
    if (opened.incrementAndGet() > Limits.NODES
        || path.chars().filter(c -> c == '/').count() > DEEPEST) {
      throw StoredArrays.unsupported(
          file, "over " + Limits.NODES + " elements, or groups nested over " + DEEPEST + " deep");
    }
    return group.member().apply(name).orElseThrow(() -> damaged(path + "/" + name, "is missing"));
  }

  private <T> T as(Element element, String path, Class<T> kind) {
    if (!kind.isInstance(element)) {
      throw damaged(path, "is not the kind of element that belongs there");
    }
    return kind.cast(element);
  }

  private Element element(StoredNode node, String path) {
    String type = text(node, TYPE);
    if (node instanceof StoredNode.Array array) {
      if (type.equals("array") && array.values() instanceof RecordArray) {
        throw StoredArrays.unsupported(file, "complex numbers in " + path);
      }
      return type.equals("null") ? NoValue.NONE : array.values();
    }
    StoredNode.Group group = (StoredNode.Group) node;
    try {
      return switch (type) {
        case "anndata" -> table(group, path, () -> {});
        case "", "dict", "raw" -> mapping(group, path);
        case "dataframe" -> frame(group, path);
        case "csr_matrix" -> sparse(group, path, SparseMatrix.Order.CSR);
        case "csc_matrix" -> sparse(group, path, SparseMatrix.Order.CSC);
        case "categorical" ->
            categorical(
                member(group, path, "codes", NumberArray.class),
                member(group, path, "categories", Column.class),
                group,
                path);
        case "nullable-integer", "nullable-boolean", "nullable-string-array" ->
            new NullableColumn(
                member(group, path, "values", Column.class),
                member(group, path, "mask", NumberArray.class));
        default -> new EncodedGroup(group.attributes(), mapping(group, path));
      };
    } catch (IllegalArgumentException e) {
      throw ZigguratException.damaged(file, path + " is no valid " + type, e);
    }
  }

  private Mapping mapping(StoredNode.Group group, String path) {
    return Mapping.lazy(group.names().get(), name -> member(group, path, name, Element.class));
  }

  private DataFrame frame(StoredNode.Group group, String path) {
    String indexName = text(group, "_index");
    Object order = group.attributes().get("column-order");
    if (indexName.isEmpty() || !group.attributes().containsKey("column-order")) {
      throw damaged(path, "does not name its index and its columns");
    }
    // R stores a list of one name as that name.
    List<String> names =
        (order instanceof List<?> list ? list.stream() : Stream.ofNullable(order))
            .map(String::valueOf)
            .toList();
    requireApart(group, path, Stream.concat(Stream.of(indexName), names.stream()).toList());
    Column index = column(group, path, indexName);
    return new DataFrame(
        indexName,
        index,
        Mapping.lazy(
            names,
            name ->
                requireShape(column(group, path, name), path + "/" + name, index.rowCount(), -1)));
  }

  /** A disk that ignores case would give the one folder that is left for each of its spellings. */
  private void requireApart(StoredNode.Group frame, String path, List<String> names) {
    for (List<String> alike : new UnportableNames(names).alike()) {
      int slash = alike.getFirst().lastIndexOf('/');
      StoredNode holder =
          slash < 0 ? frame : require(frame, path, alike.getFirst().substring(0, slash));
      if (holder instanceof StoredNode.Group folder
          && !folder
              .names()
              .get()
              .containsAll(alike.stream().map(key -> key.substring(slash + 1)).toList())) {
        throw damaged(
            path,
            "lacks one of "
                + String.join(" and ", alike)
                + ", as after being on a disk that ignores case");
      }
    }
  }

  private Column column(StoredNode.Group frame, String path, String name) {
    String own = path + "/" + name;
    Column column = member(frame, path, name, Column.class);
    if ((column instanceof NumberArray numbers && numbers.shape().length != 1)
        || (column instanceof TextArray texts && texts.shape().length != 1)) {
      throw damaged(own, "is not a column");
    }
    // Version 0.1.0 keeps the categories of all columns in one group beside them.
    if (text(frame, VERSION).equals("0.1.0")
        && column instanceof NumberArray codes
        && codes.type().isInteger()
        && frame.member().apply("__categories/" + name).orElse(null)
            instanceof StoredNode.Array categories) {
      return categorical(codes, as(categories.values(), own, Column.class), categories, own);
    }
    return column;
  }

  private Categorical categorical(
      NumberArray codes, Column categories, StoredNode holder, String path) {
    Object ordered = holder.attributes().get("ordered");
    return new Categorical(
        within(codes, -1, categories.rowCount() - 1, path),
        categories,
        String.valueOf(ordered).matches("true|1|\\[(true|1)]"));
  }

  private SparseMatrix sparse(StoredNode.Group group, String path, SparseMatrix.Order order) {
    if (!(group.attributes().get("shape") instanceof List<?> shape
        && shape.size() == 2
        && shape.getFirst() instanceof Number rows
        && shape.getLast() instanceof Number columns)) {
      throw damaged(path, "does not state its shape");
    }
    NumberArray data = member(group, path, "data", NumberArray.class);
    return new SparseMatrix(
        order,
        rows.longValue(),
        columns.longValue(),
        within(member(group, path, "indptr", NumberArray.class), 0, data.size(), path + "/indptr"),
        member(group, path, "indices", NumberArray.class),
        data);
  }

  /** The same array, whose values are checked as they are read. */
  private NumberArray within(NumberArray array, long least, long most, String path) {
    ValueType type = array.type();
    return NumberArray.ofBoxes(
        type,
        array.shape(),
        array.block(),
        (min, size, into) -> {
          array.read(min, size, into);
          for (long value : type.toLongs(into)) {
            if (value < least || value > most) {
              throw damaged(path, "holds " + value + ", outside " + least + " to " + most);
            }
          }
        });
  }

  /** R stores a string as a list of one. */
  private static String text(StoredNode node, String attribute) {
    Object value = node.attributes().get(attribute);
    value = value instanceof List<?> list && list.size() == 1 ? list.getFirst() : value;
    return value instanceof String text ? text : "";
  }

  private ZigguratException damaged(String path, String predicate) {
    return ZigguratException.damaged(file, path + " " + predicate);
  }
}
