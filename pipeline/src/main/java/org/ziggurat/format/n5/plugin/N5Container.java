package org.ziggurat.format.n5.plugin;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Block;
import org.ziggurat.image.VoxelType;

/**
 * One of the library's readers or writers. Shapes and positions run x first.
 *
 * @param n5 an {@code N5Reader}, which may be an {@code N5Writer}
 */
public record N5Container(N5Library library, Path root, Object n5) {
  /** One of the container's datasets, with the library's {@code DatasetAttributes}. */
  public record Handle(String path, Object attributes) {}

  /** A dataset that must be there. */
  public Handle open(String path) {
    return library.call(
        root.resolve(path),
        () -> {
          Object attributes =
              library
                  .type("N5Reader")
                  .getMethod("getDatasetAttributes", String.class)
                  .invoke(n5, path);
          if (attributes == null) {
            throw new ZigguratException(
                "The n5 library finds no dataset that it can read at "
                    + root.resolve(path)
                    + "; add the jar of its codec to the plug-in.");
          }
          return new Handle(path, attributes);
        });
  }

  /** The name of the codec with which the library would read a dataset. */
  String codecOf(Handle dataset) {
    return library.call(
        root,
        () -> {
          Object codec =
              library
                  .type("DatasetAttributes")
                  .getMethod("getCompression")
                  .invoke(dataset.attributes);
          return codec == null
              ? ""
              : String.valueOf(library.type("Compression").getMethod("getType").invoke(codec));
        });
  }

  public Handle create(String path, N5Dataset dataset) {
    Object codec = library.codec(dataset.compression());
    library.call(
        root.resolve(path),
        () ->
            Optional.ofNullable(
                library
                    .type("N5Writer")
                    .getMethod(
                        "createDataset",
                        String.class,
                        long[].class,
                        int[].class,
                        library.type("DataType"),
                        library.type("Compression"))
                    .invoke(
                        n5,
                        path,
                        longs(dataset.select(dataset.level().shape())),
                        ints(dataset.select(dataset.level().chunk())),
                        dataType(dataset.type()),
                        codec)));
    return open(path);
  }

  /** Stores a block's voxels, which are cut at the dataset's edge. */
  public void write(Handle handle, N5Dataset dataset, Block voxels) {
    List<Long> position = dataset.select(voxels.box().min().floorDiv(dataset.level().chunk()));
    library.call(
        root.resolve(handle.path),
        () -> {
          Object block =
              library
                  .type("DataType")
                  .getMethod("createDataBlock", int[].class, long[].class)
                  .invoke(
                      dataType(dataset.type()),
                      ints(dataset.select(voxels.box().shape())),
                      longs(position));
          Object values = valuesOf(block);
          MemorySegment.copy(
              voxels.voxels(), layoutOf(values), 0, values, 0, Array.getLength(values));
          library
              .type("N5Writer")
              .getMethod(
                  "writeBlock",
                  String.class,
                  library.type("DatasetAttributes"),
                  library.type("DataBlock"))
              .invoke(n5, handle.path, handle.attributes, block);
          return block;
        });
  }

  /** Copies a block's voxels, little-endian, and gives its size; nothing if it is not stored. */
  public Optional<List<Long>> read(Handle dataset, List<Long> position, MemorySegment into) {
    Path place = root.resolve(dataset.path);
    return library.call(
        place,
        () -> {
          Object block =
              library
                  .type("N5Reader")
                  .getMethod(
                      "readBlock", String.class, library.type("DatasetAttributes"), long[].class)
                  .invoke(n5, dataset.path, dataset.attributes, longs(position));
          if (block == null) {
            return Optional.empty();
          }
          int[] size = (int[]) library.type("DataBlock").getMethod("getSize").invoke(block);
          Object values = valuesOf(block);
          int count = Array.getLength(values);
          if (count != IntStream.of(size).asLongStream().reduce(1, (a, b) -> a * b)
              || count * layoutOf(values).byteSize() > into.byteSize()) {
            throw ZigguratException.damaged(
                place, "the block at " + position + " does not suit it");
          }
          MemorySegment.copy(values, 0, into, layoutOf(values), 0, count);
          return Optional.of(IntStream.of(size).asLongStream().boxed().toList());
        });
  }

  private Object valuesOf(Object block) throws ReflectiveOperationException {
    return library.type("DataBlock").getMethod("getData").invoke(block);
  }

  private Object dataType(VoxelType type) throws ReflectiveOperationException {
    return library.type("DataType").getField(type.name()).get(null);
  }

  private static ValueLayout layoutOf(Object values) {
    ValueLayout layout =
        switch (values) {
          case short[] _ -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case int[] _ -> ValueLayout.JAVA_INT_UNALIGNED;
          case long[] _ -> ValueLayout.JAVA_LONG_UNALIGNED;
          case float[] _ -> ValueLayout.JAVA_FLOAT_UNALIGNED;
          case double[] _ -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
          default -> JAVA_BYTE;
        };
    return layout.withOrder(LITTLE_ENDIAN);
  }

  private static long[] longs(List<Long> values) {
    return values.stream().mapToLong(Long::longValue).toArray();
  }

  private static int[] ints(List<Long> values) {
    return values.stream().mapToInt(Math::toIntExact).toArray();
  }
}
