package org.ziggurat.format.hdf5.write;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.ziggurat.util.json.Json.object;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.bdv.write.Setups;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.AxisOrder;
import org.ziggurat.format.hdf5.read.Attributes;
import org.ziggurat.format.hdf5.read.Hdf5Array;
import org.ziggurat.format.hdf5.read.Hdf5Node;
import org.ziggurat.image.Block;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.plan.Level;
import org.ziggurat.receipt.Receipt;

/**
 * All that one of Ziggurat's HDF5 files holds besides voxels, as a tree of maps and lists: its
 * groups, attributes and small tables. What someone has added to the file shows in it too.
 */
final class Hdf5Contents {
  private static final String TIME_POINTS = "timepoints";
  private static final int LARGEST_TABLE = 1 << 10;

  /** One more than Ziggurat's own go, which shows any addition and ends a loop of links. */
  private static final int DEEPEST = 4;

  private Hdf5Contents() {}

  /** What {@link Hdf5Directory} writes. */
  static Object written(Setups setups) {
    Map<String, @Nullable Object> root = object();
    Map<String, @Nullable Object> views = object();
    for (Setups.Setup setup : setups.all()) {
      List<Level> levels = setup.pyramid().levels();
      root.put(
          Hdf5Directory.name(setup),
          object(
              "@dataType", setup.pyramid().info().type().toString(),
              "resolutions", object("values", table(levels, Level::factor)),
              "subdivisions", object("values", table(levels, Level::chunk))));
      Map<String, @Nullable Object> view = object();
      levels.forEach(_ -> view.put("" + view.size(), object("cells", object("values", ""))));
      views.put(Hdf5Directory.name(setup), view);
    }
    root.put(TIME_POINTS, Collections.nCopies(Math.toIntExact(setups.timePoints()), views));
    return root;
  }

  private static List<Long> table(List<Level> levels, Function<Level, Coords> row) {
    return levels.stream().flatMap(level -> Setups.xyz(row.apply(level)).stream()).toList();
  }

  /** What a file holds now. */
  static Object read(Path file) {
    Hdf5Node top = Hdf5Node.root(file);
    Map<String, @Nullable Object> root = attributesOf(top);
    List<Object> timePoints = new ArrayList<>();
    for (String name : top.names()) {
      if (name.equals(Hdf5Directory.timePointName(timePoints.size()))) {
        // Time points are alike, so one map serves any number of them.
        Object views = read(top, name, 1);
        boolean repeats = !timePoints.isEmpty() && views.equals(timePoints.getLast());
        timePoints.add(repeats ? timePoints.getLast() : views);
      } else if (name.matches("s\\d+")) {
        root.put(name, read(top, name, 1));
      } else if (!name.equals(Receipt.KEY)) {
        root.put("/" + name, "");
      }
    }
    root.put(TIME_POINTS, timePoints);
    return root;
  }

  private static Object read(Hdf5Node parent, String name, int depth) {
    Hdf5Node node = parent.require(name);
    Map<String, @Nullable Object> content = attributesOf(node);
    if (node.isDataset()) {
      content.put("values", name.matches("resolutions|subdivisions") ? valuesOf(node) : "");
    } else if (depth < DEEPEST) {
      node.names().forEach(member -> content.put(member, read(node, member, depth + 1)));
    }
    return content.isEmpty() ? "" : content;
  }

  private static Map<String, @Nullable Object> attributesOf(Hdf5Node node) {
    Attributes attributes = node.attributes();
    Map<String, @Nullable Object> content = object();
    attributes.names().forEach(name -> content.put("@" + name, attributes.text(name)));
    return content;
  }

  private static List<Double> valuesOf(Hdf5Node dataset) {
    Hdf5Array table = dataset.array();
    if (table.shape().rank() != 2 || table.shape().volume() > LARGEST_TABLE) {
      return List.of();
    }
    Block block = read(table);
    return LongStream.range(0, table.shape().volume())
        .mapToObj(index -> block.type().getDouble(block.voxels(), index))
        .toList();
  }

  /** A small dataset of two dimensions, on the heap. */
  static Block read(Hdf5Array table) {
    Source source = ArraySource.of("A table", "table", table, new AxisOrder("yx"));
    try (Arena arena = Arena.ofConfined();
        Source.Reader reader = source.newReader(new ReadMeter())) {
      Block block = Block.allocate(source.info().bounds(), table.type(), arena);
      reader.read(block);
      return new Block(
          block.box(), block.type(), MemorySegment.ofArray(block.voxels().toArray(JAVA_BYTE)));
    }
  }
}
