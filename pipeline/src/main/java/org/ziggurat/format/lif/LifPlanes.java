package org.ziggurat.format.lif;

import java.util.Arrays;
import java.util.StringTokenizer;
import java.util.stream.LongStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.util.xml.XmlElement;

/** The times and places of an image's planes. */
final class LifPlanes {
  private static final double TICKS_PER_SECOND = 1e7;

  private final LifGeometry geometry;

  /** One for each frame, in the order in which they are stored. */
  private final long[] stamps;

  private final long start;

  /** 0 if the stamps do not match the frames. */
  private final long frameBytes;

  LifPlanes(LifElement element, LifGeometry geometry) {
    this.geometry = geometry;
    stamps = stamps(element.data().child("TimeStampList"));
    start = Arrays.stream(stamps).filter(stamp -> stamp > 0).min().orElse(0);
    long size = (long) LifElement.number(element.memory(), "Size");
    long each = stamps.length > 0 && size % stamps.length == 0 ? size / stamps.length : 0;
    frameBytes = each == geometry.frameBytes() ? each : 0;
  }

  /** LAS X writes hexadecimal text, and LAS AF an element for each. */
  private static long[] stamps(XmlElement list) {
    LongStream.Builder stamps = LongStream.builder();
    for (XmlElement stamp : list.children()) {
      long high = (long) LifElement.number(stamp, "HighInteger");
      long low = (long) LifElement.number(stamp, "LowInteger");
      stamps.add((high << 32) | (low & 0xFFFFFFFFL));
    }
    try {
      for (StringTokenizer words = new StringTokenizer(list.text()); words.hasMoreTokens(); ) {
        stamps.add(Long.parseLong(words.nextToken(), 16));
      }
    } catch (NumberFormatException _) {
      return new long[0];
    }
    return stamps.build().toArray();
  }

  /** The table of the tile that starts at {@code base} in the block, cut to so many rows. */
  PlaneTable of(long base, LifTiles.Place place, long mostRows) {
    Coords shape = geometry.shape();

    LifDimension z = geometry.get(Axis.Z);
    double first = z.count() > 1 ? z.at(0) : place.z();
    double step = z.step();
    PlaneTable.Builder table = new PlaneTable.Builder();
    Coords planes = new Coords(shape.t(), shape.c(), shape.z(), 1, 1);
    for (long row = 0; row < Math.min(planes.volume(), mostRows); row++) {
      Coords plane = planes.positionOf(row);
      long frame = frameBytes == 0 ? -1 : (base + geometry.offsetOf(plane)) / frameBytes;
      long stamp = frame >= 0 && frame < stamps.length ? stamps[(int) frame] : 0;
      table
          .add(plane.t(), plane.c(), plane.z())
          .set(Column.TIME, stamp > 0 ? (double) (stamp - start) / TICKS_PER_SECOND : Double.NaN)
          .set(Column.POSITION_Z, plane.z() == 0 ? first : first + (double) plane.z() * step)
          .set(Column.POSITION_Y, place.y())
          .set(Column.POSITION_X, place.x());
    }
    return table.build();
  }
}
