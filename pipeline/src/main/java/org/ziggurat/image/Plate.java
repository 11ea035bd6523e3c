package org.ziggurat.image;

import java.util.List;

/**
 * How a dataset's series lie in the wells of a plate.
 *
 * @param wells only those that hold images
 */
public record Plate(String name, List<String> rows, List<String> columns, List<Well> wells) {
  public Plate {
    rows = List.copyOf(rows);
    columns = List.copyOf(columns);
    wells = List.copyOf(wells);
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
