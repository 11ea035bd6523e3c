package org.ziggurat.format.czi;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;

/** The sub-blocks that make one series, and where each lies in it. */
final class CziImage {
  /** All the sub-blocks of its scene that are stored alike. A tile is a part of these. */
  final CziLayer layer;

  /** The lowest first. */
  final List<SubBlock> blocks;

  /** Whether it is one tile of a mosaic, kept apart. */
  final boolean isTile;

  /** The file's index of each channel. A scene need not have them all. */
  final List<Integer> channels;

  /** Its first time point, plane, row and column in the file's coordinates. c is 0. */
  final Coords start;

  /** With c counting channels, and not their samples. */
  final Coords shape;

  /** Planes that have no sub-block, or fewer than another plane has. */
  final long incompletePlanes;

  /** Whether each plane is one sub-block at the corner, wherever the file puts it. */
  private final boolean ignoresPositions;

  CziImage(CziLayer layer, List<SubBlock> blocks, boolean isTile) {
    this.layer = layer;
    this.blocks = blocks;
    this.isTile = isTile;
    Object file = blocks.getFirst().part().path();
    SortedSet<Integer> found = new TreeSet<>();
    Coords min = layer.place(blocks.getFirst()).min();
    Coords max = min;
    Coords largest = Coords.ONES;
    long planes = 0;
    for (SubBlock block : blocks) {
      Box place = layer.place(block);
      min = min.min(place.min());
      max = max.max(place.max());
      Coords size = block.encoding().shape();
      largest = largest.max(size);
      planes += size.t() * size.c() * size.z();
      Limits.checkPieces(file, planes);
      for (long c = place.min().c(); c < place.max().c(); c++) {
        found.add((int) c);
      }
      if (block.encoding().codec().isRaw()
          && block.part().room(block.position()) < block.encoding().samples().bytes()) {
        throw ZigguratException.damaged(
            block.part().path(), "the sub-block at byte " + block.position() + " is cut short");
      }
    }
    if (min.c() < 0 || max.c() > Integer.MAX_VALUE) {
      throw ZigguratException.damaged(file, "its directory lists an impossible channel");
    }
    channels = List.copyOf(found);
    Coords bounds = max.minus(min).with(Axis.C, channels.size());
    Limits.checkShape(file, bounds.with(Axis.C, bounds.c() * layer.pixels().samples));
    long[] counts = countPlanes(min.with(Axis.C, 0), bounds, (int) planes);
    ignoresPositions = isTile && counts[0] == 1;
    incompletePlanes = bounds.t() * bounds.c() * bounds.z() - counts[1];
    Coords first = ignoresPositions ? layer.place(blocks.getFirst()).min() : min;
    start = new Coords(min.t(), 0, min.z(), first.y(), first.x());
    shape = ignoresPositions ? bounds.with(Axis.Y, largest.y()).with(Axis.X, largest.x()) : bounds;
  }

  /** Where a sub-block starts in this image. */
  Coords corner(SubBlock block) {
    Coords corner = layer.place(block).min().minus(start).with(Axis.C, channelOf(block));
    return ignoresPositions ? corner.with(Axis.Y, 0).with(Axis.X, 0) : corner;
  }

  /** A sub-block's first channel in this image; negative if it has none such. */
  int channelOf(SubBlock block) {
    return Collections.binarySearch(channels, block.c());
  }

  List<Piece> pieces() {
    return new AbstractList<>() {
      @Override
      public Piece get(int index) {
        SubBlock block = blocks.get(index);
        return block.encoding().piece(block, corner(block));
      }

      @Override
      public int size() {
        return blocks.size();
      }
    };
  }

  /** The most sub-blocks that a plane has, and how many planes have that many. */
  private long[] countPlanes(Coords first, Coords bounds, int total) {
    long[] planes = new long[total];
    int filled = 0;
    for (SubBlock block : blocks) {
      Coords size = block.encoding().shape();
      int channel = channelOf(block);
      for (long t = block.t() - first.t(), tEnd = t + size.t(); t < tEnd; t++) {
        for (long c = channel; c < channel + size.c(); c++) {
          for (long z = 0; z < size.z(); z++) {
            planes[filled++] = (t * bounds.c() + c) * bounds.z() + block.z() - first.z() + z;
          }
        }
      }
    }
    Arrays.sort(planes);
    long most = 0;
    long withMost = 0;
    for (int from = 0, to = 1; to <= total; to++) {
      if (to == total || planes[to] != planes[from]) {
        withMost = to - from > most ? 1 : withMost + (to - from == most ? 1 : 0);
        most = Math.max(most, to - from);
        from = to;
      }
    }
    return new long[] {most, withMost};
  }
}
