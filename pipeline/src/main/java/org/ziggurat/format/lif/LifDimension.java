package org.ziggurat.format.lif;

import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Units;
import org.ziggurat.util.xml.XmlElement;

/**
 * One axis of an image as it is stored.
 *
 * @param stride in bytes
 * @param length from the first element to the last, which may be negative or 0
 */
record LifDimension(int id, long count, long stride, double origin, double length, String unit) {
  static final int X = 1;
  static final int Y = 2;
  static final int Z = 3;
  static final int T = 4;
  static final int EMISSION = 5;
  static final int ROTATION = 6;

  /** The pages into which a long line scan is cut. */
  static final int XT_PAGES = 7;

  static final int T_PAGES = 8;
  static final int EXCITATION = 9;
  static final int TILE = 10;

  static LifDimension absent(int id) {
    return new LifDimension(id, 1, 0, Double.NaN, Double.NaN, "");
  }

  static LifDimension of(XmlElement description, Object file) {
    long count = whole(description, "NumberOfElements", file);
    long stride = count == 1 ? 0 : whole(description, "BytesInc", file);
    if (count < 1
        || count > Integer.MAX_VALUE
        || (count > 1 && stride == 0)
        || (double) count * (double) stride > 0x1p52) {
      throw ZigguratException.damaged(
          file, "it states an axis of " + count + " steps of " + stride + " bytes");
    }
    requireWholeBytes(description, file);
    return new LifDimension(
        (int) Math.min(whole(description, "DimID", file), Integer.MAX_VALUE),
        count,
        stride,
        LifElement.number(description, "Origin"),
        LifElement.number(description, "Length"),
        description.attribute("Unit"));
  }

  /** An attribute that must be a count or an offset. */
  static long whole(XmlElement element, String attribute, Object file) {
    double value = LifElement.number(element, attribute);
    if (!(value >= 0 && value < 0x1p52 && value == Math.rint(value))) {
      throw ZigguratException.damaged(file, "its " + element.name() + " has no valid " + attribute);
    }
    return (long) value;
  }

  static void requireWholeBytes(XmlElement description, Object file) {
    if (LifElement.number(description, "BitInc") > 0) {
      throw ZigguratException.unsupported(file, "samples that are packed into bits");
    }
  }

  /** In seconds or micrometres, with its sign; NaN if there is none. */
  double step() {
    double step = count > 1 ? convert(length / (double) (count - 1)) : Double.NaN;
    // The results of an analysis may count their pixels, and still call the unit a metre.
    return step == 0 || (id != T && Math.abs(step) >= 1e4) ? Double.NaN : step;
  }

  /** An element's coordinate, in seconds or micrometres; NaN if there is none. */
  double at(long index) {
    return convert(origin) + (index == 0 ? 0 : (double) index * step());
  }

  private double convert(double value) {
    if (id == T) {
      return unit.isEmpty() ? value : Units.seconds(value, unit);
    }
    return unit.isEmpty() || unit.equals("m") ? value * 1e6 : Units.micrometres(value, unit);
  }
}
