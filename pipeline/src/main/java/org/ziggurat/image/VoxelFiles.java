package org.ziggurat.image;

import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Files in one folder from which voxels are read: the slices of a stack, or the chunks of an array.
 *
 * @param keys their paths below the folder; a chunk that was never written has a key but no file
 * @param isWholeArray whether they are all of an array's chunks, so that listing the folder finds
 *     the same files
 * @param meaning whatever else decides what they mean, such as the value of a missing chunk
 * @param onFound is told the index of each key that has a file when a conversion begins
 * @param indexOf gives a key's index among {@code keys}, or -1 for any other text; present only
 *     where listing the folder costs less than looking up every key
 */
public record VoxelFiles(
    SourceFile folder,
    Supplier<Stream<String>> keys,
    boolean isWholeArray,
    String meaning,
    LongConsumer onFound,
    Optional<ToLongFunction<String>> indexOf) {
  /** Files whose reader fails by itself if one is missing. */
  public VoxelFiles(
      SourceFile folder, Supplier<Stream<String>> keys, boolean isWholeArray, String meaning) {
    this(folder, keys, isWholeArray, meaning, _ -> {}, Optional.empty());
  }
}
