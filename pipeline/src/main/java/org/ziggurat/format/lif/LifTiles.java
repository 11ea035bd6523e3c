package org.ziggurat.format.lif;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.util.xml.XmlElement;

/**
 * Where an image's tiles lie, along the image's own axes. An image that is no tile scan has one.
 */
record LifTiles(List<Place> places) {
  /** In micrometres; NaN where the file does not say. */
  record Place(double z, double y, double x) {
    static final Place UNKNOWN = new Place(Double.NaN, Double.NaN, Double.NaN);
  }

  static LifTiles of(LifElement element, XmlElement setting, long count) {
    XmlElement scan = element.attachment("TileScanInfo");
    List<XmlElement> tiles = scan.all("Tile");
    // A scan that was stopped may list more tiles than it took.
    if (tiles.size() >= count) {
      return new LifTiles(
          tiles.stream()
              .limit(count)
              .map(tile -> place(scan, tile, "PosZ", "PosY", "PosX"))
              .toList());
    }
    return new LifTiles(
        count == 1
            ? List.of(place(setting, setting, "ZPosition", "StagePosY", "StagePosX"))
            : List.of());
  }

  /** The flags say how the stage's axes lie to the camera's: flipped first, and then exchanged. */
  private static Place place(
      XmlElement flags, XmlElement metres, String zName, String yName, String xName) {
    double z = LifElement.number(metres, zName) * 1e6;
    double y =
        LifElement.number(metres, yName) * (LifElement.isSet(flags, "FlipY") ? -1e6 : 1e6) + 0.0;
    double x =
        LifElement.number(metres, xName) * (LifElement.isSet(flags, "FlipX") ? -1e6 : 1e6) + 0.0;
    return LifElement.isSet(flags, "SwapXY") ? new Place(z, x, y) : new Place(z, y, x);
  }

  Place get(int tile) {
    return tile < places.size() ? places.get(tile) : Place.UNKNOWN;
  }

  /** The place of the mosaic's first voxel. */
  Place least() {
    return new Place(
        get(0).z,
        places.stream().mapToDouble(Place::y).min().orElse(Double.NaN),
        places.stream().mapToDouble(Place::x).min().orElse(Double.NaN));
  }

  /** Each tile's corner, at the nearest voxel; nothing if the file does not tell them apart. */
  Optional<List<Coords>> corners(Calibration calibration) {
    if (!calibration.y().physical() || !calibration.x().physical()) {
      return Optional.empty();
    }
    Place least = least();
    List<Coords> corners = new ArrayList<>();
    for (Place place : places) {
      double y = (place.y - least.y) / calibration.y().step();
      double x = (place.x - least.x) / calibration.x().step();
      if (!(y + x < 1 << 30)) {
        return Optional.empty();
      }
      corners.add(new Coords(0, 0, 0, Math.round(y), Math.round(x)));
    }
    return corners.isEmpty() || new HashSet<>(corners).size() < corners.size()
        ? Optional.empty()
        : Optional.of(corners);
  }
}
