package org.ziggurat.format.anndata;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ziggurat.table.Element;

/** A group or an array of HDF5 or Zarr. Attributes are strings, numbers, booleans and lists. */
public sealed interface StoredNode {
  Map<String, @Nullable Object> attributes();

  /** A group, whose members are opened one by one. */
  record Group(
      Map<String, @Nullable Object> attributes,
      Supplier<List<String>> names,
      Function<String, Optional<StoredNode>> member)
      implements StoredNode {
    /** The path of every group and array below this one. */
    public List<String> paths() {
      List<String> paths = new ArrayList<>();
      for (String name : names.get()) {
        paths.add(name);
        if (member.apply(name).orElseThrow() instanceof Group below) {
          below.paths().forEach(path -> paths.add(name + "/" + path));
        }
      }
      return paths;
    }
  }

  /**
   * An array.
   *
   * @param values a {@code NumberArray}, a {@code TextArray}, a {@code RecordArray} or {@code NONE}
   */
  record Array(Map<String, @Nullable Object> attributes, Element values) implements StoredNode {}
}
