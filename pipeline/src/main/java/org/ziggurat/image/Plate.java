package org.ziggurat.image;

import static java.util.Collections.unmodifiableMap;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a dataset's series lie in the wells of a plate.
 *
 * @param wells only those that hold images
 * @param acquisitions the rounds in which it was imaged; none if the file does not tell them apart
 */
public record Plate(
    String name,
    List<String> rows,
    List<String> columns,
    List<Well> wells,
    List<Acquisition> acquisitions) {
  public Plate {
    rows = List.copyOf(rows);
    columns = List.copyOf(columns);
    wells = List.copyOf(wells);
    acquisitions = List.copyOf(acquisitions);
  }

  public Plate(String name, List<String> rows, List<String> columns, List<Well> wells) {
    this(name, rows, columns, wells, List.of());
  }

  /** The plate with new indices for its fields, and without those that have none. */
  public Plate renumbered(Map<Integer, Integer> indices) {
    UnaryOperator<List<Integer>> renumber =
        fields -> fields.stream().filter(indices::containsKey).map(indices::get).toList();
    return new Plate(
        name,
        rows,
        columns,
        wells.stream()
            .map(well -> new Well(well.row, well.column, renumber.apply(well.fields)))
            .filter(well -> !well.fields.isEmpty())
            .toList(),
        acquisitions.stream().map(each -> each.withFields(renumber.apply(each.fields))).toList());
  }

  /**
   * One round of imaging.
   *
   * @param name may be empty
   * @param start as NGFF's {@code starttime}, in milliseconds since 1970, as is the end
   * @param attributes all else that NGFF's entry holds
   * @param fields its images, as indices into the dataset's series
   */
  public record Acquisition(
      long id,
      String name,
      OptionalLong start,
      OptionalLong end,
      Map<String, @Nullable Object> attributes,
      List<Integer> fields) {
    public Acquisition {
      attributes = unmodifiableMap(new LinkedHashMap<>(attributes));
      fields = List.copyOf(fields);
    }

    public Acquisition withFields(List<Integer> others) {
      return new Acquisition(id, name, start, end, attributes, others);
    }
  }

  /**
   * One well, by its indices into the plate's rows and columns.
   *
   * @param fields its images, as indices into the dataset's series
   */
  public record Well(int row, int column, List<Integer> fields) {
    public Well {
      fields = List.copyOf(fields);
    }
  }
}
