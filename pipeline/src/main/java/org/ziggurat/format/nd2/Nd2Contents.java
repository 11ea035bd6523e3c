package org.ziggurat.format.nd2;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.image.Coords;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.VoxelType;

/**
 * What an ND2 of either generation holds.
 *
 * @param shape that of one frame, which has all the channels
 * @param picture describes the first frame: its channels, its optics and its pixel size
 * @param experiment the loops of the acquisition
 * @param display the ranges that NIS-Elements shows
 * @param columns by frame, in the {@link PlaneTable}'s units; any may be short or absent
 */
record Nd2Contents(
    Coords shape,
    VoxelType type,
    Frames frames,
    Clx picture,
    Clx calibration,
    Clx experiment,
    Clx display,
    Clx texts,
    Map<PlaneTable.Column, double[]> columns) {

  /** The frames, in the order of their acquisition. */
  interface Frames {
    /** One more than the number of the last. */
    int count();

    boolean has(int frame);

    int piecesEach();

    /** One of a frame's pieces, given where the frame starts in its image. */
    Piece piece(int frame, int part, Coords corner);
  }

  /** The descriptions of a frame's planes. A colour camera's plane has three channels. */
  static List<Clx> planes(Clx picture) {
    Clx all = picture.get("sPicturePlanes");
    Clx list = all.get("sPlaneNew").isEmpty() ? all.get("sPlane") : all.get("sPlaneNew");
    long stated = all.whole("uiCount");
    int size = list.children().size();
    // They are named a0, a1 and so on, and a10 may come before a2.
    return IntStream.range(0, Math.clamp(stated > 0 ? stated : size, 0, Math.min(size, 4096)))
        .mapToObj(i -> list.get("a" + i).isEmpty() ? list.children().get(i) : list.get("a" + i))
        .toList();
  }

  static long channelsOf(Clx plane) {
    return Math.clamp(plane.whole("uiCompCount"), 1, Integer.MAX_VALUE);
  }

  /** The descriptions of the planes; none unless they account for just so many channels. */
  static List<Clx> planes(Clx picture, long channels) {
    List<Clx> planes = planes(picture);
    return planes.stream().mapToLong(Nd2Contents::channelsOf).sum() == channels
        ? planes
        : List.of();
  }

  /** NaN if it is not recorded. */
  double recorded(PlaneTable.Column column, int frame) {
    double[] values = columns.get(column);
    return values != null && frame < values.length ? values[frame] : Double.NaN;
  }
}
