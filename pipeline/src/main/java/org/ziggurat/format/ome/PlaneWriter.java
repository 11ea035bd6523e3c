package org.ziggurat.format.ome;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.util.xml.XmlWriter;

/** Writes an image's {@code Plane} elements. */
public final class PlaneWriter {
  private PlaneWriter() {}

  /**
   * The planes to write. OME-XML has no other place for an image's position or for a channel's
   * exposure, so those are added where the image's own table does not state them.
   */
  public static PlaneTable planesOf(ImageInfo image) {
    PlaneTable own = image.metadata().planes();

    PlaneTable.Builder all = new PlaneTable.Builder().stageUnits(own.hasStageUnits());
    boolean hasExposures = own.stated(PlaneTable.Column.EXPOSURE).findAny().isPresent();
    for (int row = 0; row < own.size(); row++) {
      Coords plane = own.plane(row);
      all.add(plane.t(), plane.c(), plane.z());
      fill(all, image, plane, hasExposures);
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        if (!Double.isNaN(own.get(row, column))) {
          all.set(column, own.get(row, column));
        }
      }
    }
    for (int c = 0; c < image.channels().size(); c++) {
      fill(all.add(0, c, 0), image, Coords.ZEROS.with(Axis.C, c), hasExposures);
    }
    return all.build();
  }

  private static void fill(
      PlaneTable.Builder row, ImageInfo image, Coords plane, boolean hasExposures) {
    if (!hasExposures) {
      Optics optics = image.channels().get((int) plane.c()).optics();
      row.set(PlaneTable.Column.EXPOSURE, optics.get(Optics.Quantity.EXPOSURE));
    }
    if (plane.equals(Coords.ZEROS) && !image.metadata().planes().hasStageUnits()) {
      for (Axis axis : Axis.SPATIAL) {
        double position = image.toSpace().get(Axis.SPATIAL.indexOf(axis), Affine.SHIFT);
        if (image.calibration().get(axis).physical() && position != 0) {
          row.set(PlaneTable.Column.position(axis), position);
        }
      }
    }
  }

  /** Where the channels are the samples of one plane, the first one's row stands for them all. */
  static void write(XmlWriter xml, PlaneTable planes, boolean interleaved) {

    List<Object> attributes = new ArrayList<>();
    for (int row = 0; row < planes.size(); row++) {
      Coords plane = planes.plane(row);
      if (interleaved && plane.c() > 0) {
        continue;
      }
      attributes.clear();
      Collections.addAll(attributes, "TheZ", plane.z(), "TheC", plane.c(), "TheT", plane.t());
      for (PlaneTable.Column column : PlaneTable.Column.ALL) {
        double value = planes.get(row, column);
        if (!Double.isNaN(value)) {
          Collections.addAll(attributes, PlaneReading.ATTRIBUTES.get(column.ordinal()), value);
          if (column.isPosition() && !planes.hasStageUnits()) {
            Collections.addAll(attributes, PlaneReading.UNITS.get(column.ordinal()), "µm");
          }
        }
      }
      xml.empty("Plane", attributes.toArray());
    }
  }
}
