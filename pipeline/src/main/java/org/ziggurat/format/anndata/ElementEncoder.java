package org.ziggurat.format.anndata;

import static org.ziggurat.util.json.Json.object;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Categorical;
import org.ziggurat.table.DataFrame;
import org.ziggurat.table.Element;
import org.ziggurat.table.EncodedGroup;
import org.ziggurat.table.Mapping;
import org.ziggurat.table.NoValue;
import org.ziggurat.table.NullableColumn;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.SparseMatrix;
import org.ziggurat.table.TextArray;
import org.ziggurat.table.ValueType;

/** Turns a table into the groups and arrays of AnnData's file format, without reading a value. */
public final class ElementEncoder {
  static final String TYPE = "encoding-type";
  static final String VERSION = "encoding-version";

  /** The members that anndata always writes, and that other readers count on. */
  static final List<String> MAPPINGS = List.of("layers", "obsm", "varm", "obsp", "varp", "uns");

  private ElementEncoder() {}

  public static StoredNode.Group encode(AnnData table) {
    Map<String, StoredNode> members = encodeAll(table.members());
    MAPPINGS.forEach(name -> members.putIfAbsent(name, node(Mapping.EMPTY)));
    if (!table.raw().names().isEmpty()) {
      members.put("raw", group(encoding("raw", "0.1.0"), encodeAll(table.raw())));
    }
    Map<String, @Nullable Object> attributes = new LinkedHashMap<>(table.attributes());
    attributes.putAll(encoding("anndata", "0.1.0"));
    return group(attributes, members);
  }

  private static StoredNode node(Element element) {
    return switch (element) {
      case AnnData table -> encode(table);
      case Mapping mapping -> group(encoding("dict", "0.1.0"), encodeAll(mapping));
      case EncodedGroup other -> group(other.attributes(), encodeAll(other.members()));
      case NoValue _ -> new StoredNode.Array(encoding("null", "0.1.0"), element);
      case NumberArray array ->
          array(array.shape().length == 0 ? "numeric-scalar" : "array", array);
      case TextArray array -> array(array.shape().length == 0 ? "string" : "string-array", array);
      case RecordArray array -> array("rec-array", array);
      case DataFrame frame -> frame(frame);
      case SparseMatrix matrix -> sparse(matrix);
      case NullableColumn column -> nullable(column);
      case Categorical column ->
          group(
              encoding("categorical", "0.2.0", "ordered", column.ordered()),
              Map.of("codes", node(column.codes()), "categories", node(column.categories())));
    };
  }

  private static StoredNode frame(DataFrame frame) {
    Map<String, StoredNode> members = encodeAll(frame.columns());
    members.put(frame.indexName(), node(frame.index()));
    return group(
        encoding("dataframe", "0.2.0", "_index", frame.indexName(), "column-order", frame.names()),
        members);
  }

  private static StoredNode sparse(SparseMatrix matrix) {
    String type = matrix.order() == SparseMatrix.Order.CSR ? "csr_matrix" : "csc_matrix";
    return group(
        encoding(type, "0.1.0", "shape", List.of(matrix.rowCount(), matrix.columnCount())),
        Map.of(
            "data", new StoredNode.Array(object(), matrix.data()),
            "indices", new StoredNode.Array(object(), matrix.indices()),
            "indptr", new StoredNode.Array(object(), matrix.indptr())));
  }

  private static StoredNode nullable(NullableColumn column) {
    String type =
        !(column.values() instanceof NumberArray numbers)
            ? "nullable-string-array"
            : numbers.type() == ValueType.BOOL ? "nullable-boolean" : "nullable-integer";
    return group(
        encoding(type, "0.1.0"),
        Map.of("values", node(column.values()), "mask", node(column.missing())));
  }

  private static Map<String, StoredNode> encodeAll(Mapping mapping) {
    Map<String, StoredNode> members = new HashMap<>();
    mapping.names().forEach(name -> members.put(name, node(mapping.get(name))));
    return members;
  }

  private static StoredNode array(String type, Element values) {
    return new StoredNode.Array(encoding(type, "0.2.0"), values);
  }

  /** A name with slashes, such as the column {@code CD4/CD8}, is a path, as anndata writes it. */
  private static StoredNode.Group group(
      Map<String, @Nullable Object> attributes, Map<String, StoredNode> members) {
    Map<String, StoredNode> direct = new TreeMap<>();
    Map<String, Map<String, StoredNode>> nested = new TreeMap<>();
    members.forEach(
        (name, member) -> {
          String[] parts = name.split("/", 2);
          if (List.of("", ".", "..").contains(parts[0])
              || name.contains("\0")
              || (parts.length > 1 && members.containsKey(parts[0]))) {
            throw new ZigguratException(
                "A table cannot hold anything under the name \"" + name + "\"; rename it.");
          } else if (parts.length == 1) {
            direct.put(name, member);
          } else {
            nested.computeIfAbsent(parts[0], _ -> new HashMap<>()).put(parts[1], member);
          }
        });
    nested.forEach((name, below) -> direct.put(name, group(object(), below)));
    return new StoredNode.Group(
        attributes,
        () -> List.copyOf(direct.keySet()),
        name -> Optional.ofNullable(direct.get(name)));
  }

  private static Map<String, @Nullable Object> encoding(
      String type, String version, Object... more) {
    Map<String, @Nullable Object> attributes = object(TYPE, type, VERSION, version);
    attributes.putAll(object(more));
    return attributes;
  }
}
