package org.ziggurat.convert.verify;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.anndata.ArrayChunks;
import org.ziggurat.format.anndata.ElementEncoder;
import org.ziggurat.format.anndata.StoredNode;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.Element;
import org.ziggurat.table.NumberArray;
import org.ziggurat.table.RecordArray;
import org.ziggurat.table.TextArray;
import org.ziggurat.util.json.Json;

/**
 * Compares two tables, element by element and bit by bit, a chunk at a time.
 *
 * @param progress is told the number of values in each chunk, and may throw to stop
 */
public record TableComparison(LongConsumer progress) {
  /** The path of the first element that differs, if any does. */
  public Optional<String> difference(AnnData first, AnnData second) {
    // What other programs note on a table's group may change its form between HDF5 and JSON.
    return members(ElementEncoder.encode(first), ElementEncoder.encode(second), "");
  }

  private Optional<String> members(StoredNode.Group first, StoredNode.Group second, String prefix) {
    Set<String> names = new TreeSet<>(first.names().get());
    names.addAll(second.names().get());
    for (String name : names) {
      Optional<String> found =
          node(
              first.member().apply(name).orElse(null),
              second.member().apply(name).orElse(null),
              prefix + name);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<String> node(
      @Nullable StoredNode first, @Nullable StoredNode second, String path) {
    if (first == null || second == null || !spelled(first).equals(spelled(second))) {
      return Optional.of(path);
    }
    if (first instanceof StoredNode.Group one && second instanceof StoredNode.Group other) {
      return members(one, other, path + "/");
    }
    return first instanceof StoredNode.Array one
            && second instanceof StoredNode.Array other
            && isSame(one.values(), other.values())
        ? Optional.empty()
        : Optional.of(path);
  }

  private static String spelled(StoredNode node) {
    return Json.writeAscii(new TreeMap<>(node.attributes()));
  }

  private boolean isSame(Element first, Element second) {
    if (first instanceof NumberArray one && second instanceof NumberArray other) {
      return one.type() == other.type()
          && Arrays.equals(one.shape(), other.shape())
          && hasSameValues(one, other);
    }
    if (first instanceof TextArray one && second instanceof TextArray other) {
      ArrayChunks chunks = ArrayChunks.of(one);
      return Arrays.equals(one.shape(), other.shape())
          && LongStream.range(0, chunks.count())
              .allMatch(
                  number -> {
                    progress.accept(chunks.size(number).volume());
                    return chunks.read(one, number).equals(chunks.read(other, number));
                  });
    }
    if (first instanceof RecordArray one && second instanceof RecordArray other) {
      return one.fields().names().equals(other.fields().names())
          && one.fields().names().stream()
              .allMatch(name -> isSame(one.fields().get(name), other.fields().get(name)));
    }
    return first.equals(second);
  }

  private boolean hasSameValues(NumberArray first, NumberArray second) {
    ArrayChunks chunks = ArrayChunks.of(first);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment one = arena.allocate(chunks.chunk().volume() * first.type().bytes(), 64);
      MemorySegment other = arena.allocate(one.byteSize(), 64);
      for (long number = 0; number < chunks.count(); number++) {
        progress.accept(chunks.size(number).volume());
        if (chunks.read(first, number, one).mismatch(chunks.read(second, number, other)) >= 0) {
          return false;
        }
      }
    }
    return true;
  }
}
