package org.ziggurat.format.chunked;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.image.VoxelType;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.StoredBytes;

/**
 * An array with a file for each chunk, as in Zarr and N5. A chunk without a file is all fill value.
 *
 * @param chunk the shape that one file covers
 * @param keys gives the key of the chunk at an index
 * @param fill the bits of the voxel that stands for what was never written
 * @param metadataKey the file that describes the array
 * @param encoding what that file says of how the chunks' bytes are laid out
 * @param found the chunks that had a file when a conversion began; empty at first
 */
public record KeyedArray(
    ReadStore store,
    Dims shape,
    VoxelType type,
    Dims chunk,
    Function<Dims, String> keys,
    ChunkDecoder decoder,
    long fill,
    String metadataKey,
    String encoding,
    BitSet found)
    implements ChunkedArray {
  private static final int SAMPLED_FILES = 48;
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  /** One bit for each, so 32 MiB. */
  private static final int MOST_REMEMBERED = 1 << 28;

  public KeyedArray withKeys(Function<Dims, String> others) {
    return new KeyedArray(
        store, shape, type, chunk, others, decoder, fill, metadataKey, encoding, found);
  }

  @Override
  public Dims block() {
    return decoder.block();
  }

  @Override
  public long storedBytes() {
    Dims grid = shape.ceilDiv(chunk);
    store.expect(
        () ->
            SumEstimator.items(grid.volume(), SAMPLED_FILES)
                .mapToObj(i -> keys.apply(grid.positionOf(i)))
                .toList());
    return SumEstimator.sum(
        grid.volume(), SAMPLED_FILES, i -> sizeOf(keys.apply(grid.positionOf(i))));
  }

  private long sizeOf(String key) {
    try (StoredBytes file = store.open(key).orElse(null)) {
      return file == null ? 0 : file.size();
    }
  }

  @Override
  public long readerBytes() {
    return decoder.readerBytes();
  }

  @Override
  public List<VoxelFiles> files(Dims min, Dims max) {
    if (store.isInArchive()) {
      return List.of();
    }
    Dims first = min.combine(chunk, Math::floorDiv);
    Dims count = max.ceilDiv(chunk).minus(first);
    boolean whole = count.equals(shape.ceilDiv(chunk));
    // Looking up an absent file costs about as much as listing 32.
    boolean worthListing = shape.rank() > 0 && count.volume() >= shape.ceilDiv(chunk).volume() / 32;
    return List.of(
        new VoxelFiles(
            store,
            () -> chunk.cellsBetween(min, max).map(keys),
            whole,
            chunk + " " + fill + " " + encoding,
            i -> markFound(first.plus(count.positionOf(i))),
            worthListing ? Optional.of(key -> indexOf(key, first, count)) : Optional.empty()));
  }

  /** A key's index among a box of chunks, or -1. Zarr's keys end with x, and N5's begin with it. */
  private long indexOf(String key, Dims first, Dims count) {
    long[] numbers =
        NUMBER.matcher(key).results().mapToLong(n -> Long.parseLong(n.group())).toArray();
    for (Dims index : List.of(Dims.of(numbers), Dims.of(numbers).reversed())) {
      if (first.fitsIn(index) && keys.apply(index).equals(key)) {
        Dims within = index.minus(first);
        return within.combine(count, Math::floorMod).equals(within)
            ? within.dot(count.strides(1))
            : -1;
      }
    }
    return -1;
  }

  private void markFound(Dims index) {
    synchronized (found) {
      bitOf(index).ifPresent(found::set);
    }
  }

  private OptionalInt bitOf(Dims index) {
    long number = index.dot(shape.ceilDiv(chunk).strides(1));
    return number < MOST_REMEMBERED ? OptionalInt.of((int) number) : OptionalInt.empty();
  }

  /** A chunk that has been moved away, or whose share has been unmounted, is not background. */
  private void requireNeverWritten(Dims index, String key) {
    boolean wasFound;
    synchronized (found) {
      wasFound = bitOf(index).stream().anyMatch(found::get);
    }
    try (StoredBytes metadata = wasFound ? null : store.open(metadataKey).orElse(null)) {
      if (metadata == null) {
        throw new ZigguratException(
            store.locate(wasFound ? key : metadataKey)
                + " has gone since the input was opened; check its disk or share, and try again.");
      }
    }
  }

  @Override
  public void read(ArrayRegion region, DecodeBuffers buffers) {
    boolean whole = decoder.block().equals(chunk);
    region.forEachCell(
        chunk,
        (index, part) -> {
          String key = keys.apply(index);
          try (StoredBytes file =
              (whole ? store.openWhole(key) : store.open(key)).map(buffers::metered).orElse(null)) {
            if (file == null) {
              requireNeverWritten(index, key);
              part.fill(fill);
            } else {
              decoder.read(file, "The chunk " + store.locate(key), part, buffers);
            }
          }
        });
  }
}
