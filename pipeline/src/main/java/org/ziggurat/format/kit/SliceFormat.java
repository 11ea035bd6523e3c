package org.ziggurat.format.kit;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * A format whose files can be joined into one image. A folder may hold hundreds of thousands of
 * these parts, so a part takes far less memory than a {@link Source}, and all parts share their
 * readers.
 *
 * @param <P> what is kept of one file
 */
public interface SliceFormat<P> {
  /** The first file's metadata. */
  ImageInfo info();

  /** Whether the first file is a stack, and so may be a whole image and no part of one. */
  default boolean holdsStacks() {
    return false;
  }

  /**
   * Adds what the other files say to the description of the joined image.
   *
   * @param note takes sentences for the user
   */
  ImageInfo describe(ImageInfo joined, Coords grid, List<@Nullable P> parts, Consumer<String> note);

  /** Reads one file's structure. Many threads call this at once. */
  P open(Path file);

  /** A part's size and type as text. Parts can be joined if these are equal. */
  String kindOf(P part);

  /**
   * Joins parts of one kind into an image.
   *
   * @param grid how many parts there are along t, c and z
   * @param parts with z fastest; null for one that reads as zeros
   */
  Source join(ImageInfo info, Coords grid, List<@Nullable P> parts);

  /** The usual text for {@link #kindOf}. */
  static String describe(Coords shape, VoxelType type) {
    StringBuilder words = new StringBuilder();
    words.append(shape.x()).append(" x ").append(shape.y()).append(' ').append(type);
    for (Axis axis : List.of(Axis.Z, Axis.C, Axis.T)) {
      if (shape.get(axis) > 1) {
        words.append(", ").append(shape.get(axis)).append(" in ").append(axis.letter());
      }
    }
    return words.toString();
  }
}
