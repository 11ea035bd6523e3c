package org.ziggurat.image;

import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Files in one folder from which voxels are read: the slices of a stack, or the chunks of an array.
 *
 * @param keys their paths below the folder; a chunk that was never written has a key but no file
 * @param isWholeArray whether they are all of an array's chunks, so that listing the folder finds
 *     the same files
 * @param meaning whatever else decides what they mean, such as the value of a missing chunk
 */
public record VoxelFiles(
    Path folder, Supplier<Stream<String>> keys, boolean isWholeArray, String meaning) {}
