package org.ziggurat.format.czi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/**
 * An entry of the directory.
 *
 * @param position of its segment in its part's file
 * @param isMarkedPyramid whether the entry says that it is part of a pyramid, as not all such do
 * @param tile its index M in a mosaic, where a higher one lies on top
 * @param x with {@code y}, {@code width} and {@code height}, the area that it covers in the pixels
 *     of the file's scaling, however many it stores
 */
record SubBlock(
    CziPart part,
    long position,
    SubBlockEncoding encoding,
    boolean isMarkedPyramid,
    Scene scene,
    int tile,
    int t,
    int c,
    int z,
    int x,
    int y,
    int width,
    int height) {

  /**
   * The indices that set a sub-block's image apart from others. No axis of an image stands for any
   * of them, since merging angles or phases along z or t would make nonsense of a pyramid.
   *
   * @param index S, or {@link #UNSTATED}
   * @param further the index along each of {@link #FURTHER_AXES}
   */
  record Scene(int index, List<Integer> further) implements Comparable<Scene> {
    static final int UNSTATED = -1;
    static final List<String> FURTHER_AXES =
        List.of("block", "view", "rotation", "illumination", "phase");

    @Override
    public int compareTo(Scene other) {
      int order = Integer.compare(index, other.index);
      for (int axis = 0; order == 0 && axis < further.size(); axis++) {
        order = further.get(axis).compareTo(other.further.get(axis));
      }
      return order;
    }
  }

  /** Whether it stores fewer pixels than it covers. */
  boolean isReduced() {
    return encoding.shape().x() < width || encoding.shape().y() < height;
  }

  /** Its stored pixels and planes, where the file's pixels are so many of those wide and high. */
  Box place(double scaleY, double scaleX) {
    return Box.at(
        new Coords(t, c, z, Math.round(y * scaleY), Math.round(x * scaleX)), encoding.shape());
  }

  /** The order of drawing. Among equal tiles, that of the directory is kept. */
  static List<SubBlock> lowestFirst(List<SubBlock> blocks) {
    List<SubBlock> sorted = new ArrayList<>(blocks);
    sorted.sort(Comparator.comparingInt(SubBlock::tile));
    return sorted;
  }
}
