package org.ziggurat.format.kit;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;

/**
 * A format whose files can be the parts of one image. A folder may hold hundreds of thousands, so a
 * part is far lighter than a {@link Source}, and all parts share their readers.
 *
 * @param <P> what is kept of one file
 */
public interface SliceFormat<P> {
  /** What the first file says of itself, which stands for all of them. */
  ImageInfo info();

  /** Reads one file's structure. Many threads call this at once. */
  P open(Path file);

  /** A part's size and type in words, which are equal for parts that can be joined. */
  String kindOf(P part);

  /**
   * The image that parts of one kind make.
   *
   * @param grid how many parts there are along t, c and z
   * @param parts with z fastest; null for one that reads as zeros
   */
  Source join(ImageInfo info, Coords grid, List<@Nullable P> parts);

  /** Puts a shape and a type as {@link #kindOf} does. */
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
