package org.ziggurat.table;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.ZigguratException;

/**
 * An annotated table: a row for each observation, such as a cell, and a column for each variable,
 * such as a channel or a gene. The {@code with} methods give a changed copy that shares its arrays,
 * and refuse an element of the wrong shape.
 */
public final class AnnData implements Element, AutoCloseable {
  private final Mapping members;
  private final Map<String, @Nullable Object> attributes;
  private final Runnable closer;

  /**
   * A table of members by AnnData's names, which are {@code obs}, {@code var}, {@code X} and so on.
   *
   * @param closer frees what the members are read through
   */
  public AnnData(Mapping members, Map<String, @Nullable Object> attributes, Runnable closer) {
    this.members = members;
    this.attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
    this.closer = closer;
  }

  /** A table with nothing yet but the descriptions of its rows and of its columns. */
  public static AnnData of(DataFrame obs, DataFrame var) {
    return new AnnData(Mapping.EMPTY.with("obs", obs).with("var", var), Map.of(), () -> {});
  }

  public long rowCount() {
    return obs().rowCount();
  }

  public long columnCount() {
    return var().rowCount();
  }

  /** Describes each row. */
  public DataFrame obs() {
    return members.get("obs", DataFrame.class);
  }

  /** Describes each column. */
  public DataFrame var() {
    return members.get("var", DataFrame.class);
  }

  /** The main matrix. */
  public Optional<Matrix> x() {
    return members.has("X") && members.get("X") instanceof Matrix matrix
        ? Optional.of(matrix)
        : Optional.empty();
  }

  /** Further matrices of the table's shape. */
  public Mapping layers() {
    return mapping("layers");
  }

  /** Matrices and data frames with a row for each of the table's rows. */
  public Mapping obsm() {
    return mapping("obsm");
  }

  /** Matrices and data frames with a row for each of the table's columns. */
  public Mapping varm() {
    return mapping("varm");
  }

  /** Matrices with a value for each pair of rows. */
  public Mapping obsp() {
    return mapping("obsp");
  }

  /** Matrices with a value for each pair of columns. */
  public Mapping varp() {
    return mapping("varp");
  }

  /** Anything else, nested to any depth. */
  public Mapping uns() {
    return mapping("uns");
  }

  /** {@code X}, {@code var} and {@code varm} from before columns were dropped; empty if absent. */
  public Mapping raw() {
    return mapping("raw");
  }

  /** All the members by their names in a file, with any that AnnData does not define. */
  public Mapping members() {
    return members;
  }

  /** What other programs have noted on the table's own group, as JSON's values. */
  public Map<String, @Nullable Object> attributes() {
    return attributes;
  }

  public AnnData withObs(DataFrame obs) {
    return with("obs", requireRows("obs", obs, rowCount()));
  }

  public AnnData withVar(DataFrame var) {
    return with("var", requireRows("var", var, columnCount()));
  }

  public AnnData withX(Matrix x) {
    return with("X", requireShape("X", x, rowCount(), columnCount()));
  }

  public AnnData withLayer(String name, Matrix layer) {
    return with(
        "layers", layers().with(name, requireShape(name, layer, rowCount(), columnCount())));
  }

  public AnnData withObsm(String name, Tabular element) {
    return with("obsm", obsm().with(name, requireRows(name, element, rowCount())));
  }

  public AnnData withVarm(String name, Tabular element) {
    return with("varm", varm().with(name, requireRows(name, element, columnCount())));
  }

  public AnnData withObsp(String name, Matrix pairs) {
    return with("obsp", obsp().with(name, requireShape(name, pairs, rowCount(), rowCount())));
  }

  public AnnData withVarp(String name, Matrix pairs) {
    return with("varp", varp().with(name, requireShape(name, pairs, columnCount(), columnCount())));
  }

  public AnnData withUns(String name, Element element) {
    return with("uns", uns().with(name, element));
  }

  /** This table with more {@linkplain #attributes attributes}. */
  public AnnData withAttributes(Map<String, ? extends @Nullable Object> more) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>(attributes);
    all.putAll(more);
    return new AnnData(members, all, closer);
  }

  /**
   * The table of some rows. Each member that has rows is read into memory when it is first asked
   * for, so this table must be open until then. Closing either closes both.
   */
  public AnnData rows(Rows rows) {
    Mapping chosen =
        Mapping.lazy(
            members.names(),
            name ->
                switch (name) {
                  case "obs", "X", "layers", "obsm" -> choose(members.get(name), rows, false);
                  case "obsp" -> choose(members.get(name), rows, true);
                  case "raw" ->
                      raw().has("X")
                          ? raw().with("X", choose(raw().get("X"), rows, false))
                          : members.get(name);
                  default -> members.get(name);
                });
    return new AnnData(chosen, attributes, closer);
  }

  /** Frees the file and its buffers at once. Rows that have been read stay valid. */
  @Override
  public void close() {
    closer.run();
  }

  private static Element choose(Element element, Rows rows, boolean isPairs) {
    return switch (element) {
      case Mapping each ->
          Mapping.lazy(each.names(), name -> choose(each.get(name), rows, isPairs));
      case Matrix pairs when isPairs -> pairs.rows(rows).columns(rows);
      case Tabular tabular -> tabular.rows(rows);
      case NoValue none -> none;
      default ->
          throw new ZigguratException(
              "Rows cannot be chosen from an awkward array, or from another unknown encoding.");
    };
  }

  private Mapping mapping(String name) {
    return members.has(name) && members.get(name) instanceof Mapping found ? found : Mapping.EMPTY;
  }

  private AnnData with(String name, Element element) {
    return new AnnData(members.with(name, element), attributes, closer);
  }

  private static Tabular requireRows(String name, Tabular element, long rows) {
    if (element.rowCount() != rows) {
      throw new IllegalArgumentException(
          name + " has " + element.rowCount() + " rows, not " + rows);
    }
    return element;
  }

  private static Tabular requireShape(String name, Matrix matrix, long rows, long columns) {
    if (matrix.columnCount() != columns
        || (matrix instanceof NumberArray dense && dense.shape().length < 2)) {
      throw new IllegalArgumentException(name + " is not a matrix of " + columns + " columns");
    }
    return requireRows(name, matrix, rows);
  }
}
