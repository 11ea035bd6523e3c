package org.ziggurat.format.dicom;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.Coords;

/**
 * The tiles of one instance, or of the several that make a concatenation (PS3.3, C.7.6.17.3).
 *
 * @param paths its optical paths
 * @param depths the height of each focal plane above the glass in micrometres, in rising order
 * @param hasTrueDepths false if the depths only count the planes
 */
record TileMatrix(
    List<DicomItem> paths, List<Double> depths, boolean hasTrueDepths, List<SlideTile> tiles) {

  /** A frame, its first pixel, and its indices among the paths and the depths. */
  record SlideTile(DicomInstance file, int frame, int x, int y, int path, int plane) {}

  private record Found(SlideTile tile, double depth) {}

  static TileMatrix of(List<DicomInstance> files, DatasetBuilder builder) {
    DicomInstance first = files.getFirst();
    Limits.checkPieces(first.path(), files.stream().mapToLong(DicomInstance::frames).sum());
    boolean isFull = first.header().text(DicomTag.DIMENSION_ORGANISATION).equals("TILED_FULL");
    return isFull || !first.hasFrameGroups() ? full(files, builder) : sparse(files);
  }

  /** Every tile is there, by column, row, focal plane and then optical path. */
  private static TileMatrix full(List<DicomInstance> files, DatasetBuilder builder) {
    DicomInstance first = files.getFirst();
    DicomItem header = first.header();
    FrameFormat format = first.format();
    List<DicomItem> listed = OpticalPaths.of(header);
    List<DicomItem> paths =
        listed.subList(
            0,
            Math.clamp(
                header.integer(DicomTag.NUMBER_OF_OPTICAL_PATHS, listed.size()), 1, listed.size()));
    int across = Math.ceilDiv(header.integer(DicomTag.TOTAL_COLUMNS, 0), format.columns());
    int down = Math.ceilDiv(header.integer(DicomTag.TOTAL_ROWS, 0), format.rows());
    int planes = Math.max(1, header.integer(DicomTag.TOTAL_FOCAL_PLANES, 1));
    double expected = (double) across * down * planes * paths.size();
    Limits.checkPieces(first.path(), (long) expected);
    long frames = files.stream().mapToLong(DicomInstance::frames).sum();
    if (frames < expected && header.has(DicomTag.CONCATENATION_UID)) {
      builder.missing("a file of its concatenation");
    } else if (frames != expected) {
      throw ZigguratException.damaged(
          first.path(), "it has " + frames + " tiles, where its size takes " + (long) expected);
    }
    Coords grid = new Coords(1, paths.size(), planes, down, across);
    List<SlideTile> tiles = new ArrayList<>();
    long next = 0;
    for (DicomInstance file : files) {
      if (file.firstFrame() < next || (long) file.firstFrame() + file.frames() > expected) {
        throw ZigguratException.damaged(file.path(), "its frames do not fit its concatenation");
      }
      next = file.firstFrame();
      for (int frame = 0; frame < file.frames(); frame++) {
        Coords at = grid.positionOf(next++);
        int x = (int) at.x() * format.columns();
        tiles.add(
            new SlideTile(
                file, frame, x, (int) at.y() * format.rows(), (int) at.c(), (int) at.z()));
      }
    }
    double stated = header.firstItem(DicomTag.MATRIX_ORIGIN).number(DicomTag.Z_OFFSET);
    double start = Double.isNaN(stated) ? header.number(DicomTag.Z_OFFSET) : stated;
    double step = DicomImages.micrometres(header.number(DicomTag.SPACING_BETWEEN_SLICES));
    List<Double> depths =
        IntStream.range(0, planes)
            .mapToObj(plane -> (Double.isNaN(start) ? 0 : start) + plane * (step > 0 ? step : 1))
            .toList();
    return new TileMatrix(paths, depths, step > 0 || planes == 1, tiles);
  }

  /** Each frame says where it lies, counting from 1. Any may be absent. */
  private static TileMatrix sparse(List<DicomInstance> files) {
    DicomItem header = files.getFirst().header();
    List<DicomItem> paths = OpticalPaths.of(header);
    List<String> ids = paths.stream().map(OpticalPaths::idOf).toList();
    List<Found> found = new ArrayList<>();
    for (DicomInstance file : files) {
      file.forEachFrame(
          (facts, frame) -> {
            int path = ids.size() == 1 ? 0 : ids.indexOf(OpticalPaths.idOf(facts));
            double x = facts.number(DicomTag.COLUMN_POSITION) - 1;
            double y = facts.number(DicomTag.ROW_POSITION) - 1;
            if (path < 0 || Double.isNaN(x + y)) {
              throw ZigguratException.damaged(
                  file.path(), "frame " + (frame + 1) + " has no place or no optical path");
            }
            double depth = facts.number(DicomTag.Z_OFFSET);
            found.add(
                new Found(
                    new SlideTile(file, frame, (int) x, (int) y, path, 0),
                    Double.isNaN(depth) ? 0 : depth + 0.0));
          });
    }
    return inPlanes(found, paths, header.integer(DicomTag.TOTAL_FOCAL_PLANES, 0));
  }

  /**
   * A scanner that follows the tissue gives each tile a depth of its own. Then a tile's plane is
   * its rank among those at the same place.
   *
   * @param statedPlanes 0 if the file does not say
   */
  private static TileMatrix inPlanes(List<Found> found, List<DicomItem> paths, int statedPlanes) {
    List<Double> depths = found.stream().map(Found::depth).distinct().sorted().toList();
    List<Found> sorted = new ArrayList<>(found);
    Comparator<Found> byPlace =
        Comparator.<Found>comparingInt(each -> each.tile.path)
            .thenComparingInt(each -> each.tile.y)
            .thenComparingInt(each -> each.tile.x);
    sorted.sort(byPlace.thenComparingDouble(Found::depth));
    int[] ranks = new int[sorted.size()];
    boolean isFlat = statedPlanes == 1 && depths.size() == 1; // Tiles at one place then overlap.
    for (int i = 1; i < ranks.length && !isFlat; i++) {
      ranks[i] = byPlace.compare(sorted.get(i - 1), sorted.get(i)) == 0 ? ranks[i - 1] + 1 : 0;
    }
    int deepest = IntStream.of(ranks).max().orElseThrow() + 1;
    boolean areShared =
        depths.size() >= deepest && depths.size() <= Math.max(deepest, statedPlanes);
    List<SlideTile> tiles = new ArrayList<>();
    for (int i = 0; i < ranks.length; i++) {
      SlideTile tile = sorted.get(i).tile;
      int plane = areShared ? Collections.binarySearch(depths, sorted.get(i).depth) : ranks[i];
      tiles.add(new SlideTile(tile.file, tile.frame, tile.x, tile.y, tile.path, plane));
    }
    return areShared
        ? new TileMatrix(paths, depths, true, tiles)
        : new TileMatrix(
            paths,
            IntStream.range(0, deepest).mapToObj(rank -> depths.getFirst() + rank).toList(),
            deepest == 1,
            tiles);
  }

  /** Whether both have a plane of the same path at the same depth, and so are two scans. */
  boolean collidesWith(TileMatrix other) {
    return !Collections.disjoint(Set.copyOf(depths), other.depths)
        && !Collections.disjoint(ids(), other.ids());
  }

  List<String> ids() {
    return paths.stream().map(OpticalPaths::idOf).toList();
  }
}
