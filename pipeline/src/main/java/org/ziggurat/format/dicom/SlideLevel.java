package org.ziggurat.format.dicom;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.dicom.TileMatrix.SlideTile;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;

/** One resolution of a slide. Its optical paths and focal planes may be in one file or in many. */
final class SlideLevel {
  private final List<TileMatrix> parts;
  private final DicomInstance first;
  private final Map<String, DicomItem> paths = new LinkedHashMap<>();
  private final Map<String, List<Double>> depthsByPath = new HashMap<>();
  private final List<Double> depths;

  SlideLevel(List<TileMatrix> parts) {
    this.parts = parts;
    first = parts.getFirst().tiles().getFirst().file();
    Map<String, Set<Double>> found = new HashMap<>();
    for (TileMatrix part : parts) {
      for (DicomItem path : part.paths()) {
        paths.putIfAbsent(OpticalPaths.idOf(path), path);
        found.computeIfAbsent(OpticalPaths.idOf(path), _ -> new TreeSet<>()).addAll(part.depths());
      }
      if (Set.copyOf(part.ids()).size() < part.paths().size()) {
        throw ZigguratException.damaged(
            first.path(), "two of its optical paths have the same name");
      }
    }
    // Each path may have been focused by itself. With equally many planes, those belong together.
    boolean areAlike = found.values().stream().map(Set::size).distinct().count() == 1;
    List<Double> all = found.values().stream().flatMap(Set::stream).distinct().sorted().toList();
    found.forEach((id, own) -> depthsByPath.put(id, areAlike ? List.copyOf(own) : all));
    depths = depthsOf(paths.keySet().iterator().next());
  }

  private List<Double> depthsOf(String path) {
    return Objects.requireNonNull(depthsByPath.get(path));
  }

  DicomInstance first() {
    return first;
  }

  List<DicomItem> paths() {
    return List.copyOf(paths.values());
  }

  Coords shape() {
    return new Coords(
        1,
        (long) paths.size() * first.format().samples(),
        depths.size(),
        first.header().integer(DicomTag.TOTAL_ROWS, 0),
        first.header().integer(DicomTag.TOTAL_COLUMNS, 0));
  }

  /** The focal planes' heights in micrometres; none if the files do not give them. */
  List<Double> depths() {
    return parts.stream().allMatch(TileMatrix::hasTrueDepths) ? depths : List.of();
  }

  /** The planes that some paths have and others lack. */
  long missingPlanes() {
    long held =
        parts.stream().mapToLong(part -> (long) part.paths().size() * part.depths().size()).sum();
    return (long) paths.size() * depths.size() - held;
  }

  /** The level as an image, which may be smaller than {@link #shape} and is then cropped. */
  Source source(ImageInfo info, Supplier<List<Source>> reductions) {
    List<String> ids = List.copyOf(paths.keySet());
    List<SlideTile> tiles = new ArrayList<>();
    for (TileMatrix part : parts) {
      List<String> own = part.ids();
      int[] channels = own.stream().mapToInt(ids::indexOf).toArray();
      for (SlideTile tile : part.tiles()) {
        FrameFormat format = tile.file().format();
        if (tile.x() < info.shape().x()
            && tile.y() < info.shape().y()
            && tile.x() > -format.columns()
            && tile.y() > -format.rows()) {
          int z =
              Collections.binarySearch(
                  depthsOf(own.get(tile.path())), part.depths().get(tile.plane()));
          tiles.add(
              new SlideTile(
                  tile.file(), tile.frame(), tile.x(), tile.y(), channels[tile.path()], z));
        }
      }
    }
    return new PieceSource(info, piecesOf(tiles), OpticalPaths.background(first), reductions);
  }

  /** A view, since a piece takes several times the memory of a tile. */
  private static List<Piece> piecesOf(List<SlideTile> tiles) {
    return new AbstractList<>() {
      @Override
      public Piece get(int index) {
        SlideTile tile = tiles.get(index);
        long c = (long) tile.path() * tile.file().format().samples();
        return tile.file().piece(tile.frame(), new Coords(0, c, tile.plane(), tile.y(), tile.x()));
      }

      @Override
      public int size() {
        return tiles.size();
      }
    };
  }
}
