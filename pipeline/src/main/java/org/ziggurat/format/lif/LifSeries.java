package org.ziggurat.format.lif;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.mosaic.AnnotatedSource;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Tiling;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.xml.XmlElement;

/** Makes a dataset's series of Leica's images. */
final class LifSeries {
  /** A mosaic this many times the area of its tiles is placed only if the user asks for that. */
  private static final int SPARSEST = 64;

  private final DatasetBuilder builder;
  private final boolean joinsSparse;
  private final boolean keepsVendor;
  private long missingPlanes;
  private long rowsLeft = Limits.DESCRIBED_PLANES;

  /** One stored image, and what all the series that are made of it share. */
  private record Stored(
      Object file, LifGeometry geometry, LifMemory memory, LifTiles tiles, LifPlanes planes) {}

  LifSeries(DatasetBuilder builder, Settings settings) {
    this.builder = builder;
    joinsSparse = settings.get(Options.MOSAIC).filter(mode -> mode != Mosaic.TILES).isPresent();
    keepsVendor = settings.has(Options.KEEP_PRIVATE);
  }

  long missingPlanes() {
    return missingPlanes;
  }

  void add(Object file, LifElement element, LifMemory memory) {
    List<LifGeometry> geometries = LifGeometry.of(element, file);
    LifSettings settings = LifSettings.of(element);
    for (LifGeometry geometry : geometries) {
      long tileCount = geometry.get(LifDimension.TILE).count();
      long images = LifGeometry.count(geometry.others());
      Limits.checkCount(file, images * tileCount);
      Stored stored =
          new Stored(
              file,
              geometry,
              memory,
              LifTiles.of(element, settings.main(), tileCount),
              new LifPlanes(element, geometry));
      ImageInfo tile = describe(element, geometry, settings);
      String name = element.name() + (geometries.size() > 1 ? " " + geometry.type() : "");
      String other =
          geometry.get(LifDimension.ROTATION).count() == images ? " rotation " : " part ";
      for (long index = 0; index < images; index++) {
        addImage(
            stored,
            tile.withName(images > 1 ? name + other + (index + 1) : name),
            LifGeometry.offset(geometry.others(), index));
      }
    }
    Coords shape = geometries.getFirst().shape();
    missingPlanes += Math.ceilDiv(memory.missingVoxels(), shape.y() * shape.x());
  }

  private ImageInfo describe(LifElement element, LifGeometry geometry, LifSettings settings) {
    Calibration calibration = Calibration.NONE;
    for (Axis axis : List.of(Axis.T, Axis.Z, Axis.Y, Axis.X)) {
      calibration = calibration.with(axis, Spacing.of(Math.abs(geometry.get(axis).step())));
    }
    Map<String, String> vendor = new TreeMap<>();
    if (keepsVendor) {
      listIn(vendor, "Image", element.data());
    }
    ImageInfo info =
        ImageInfo.of(element.name(), geometry.shape(), geometry.type())
            .withCalibration(calibration)
            .withMetadata(metadata -> metadata.optics(settings.ofImage()).vendor(vendor));
    return LifChannels.describe(info, element, geometry, settings);
  }

  private static void listIn(Map<String, String> values, String path, XmlElement element) {
    element.attributes().forEach((name, value) -> values.put(path + "/" + name, value));
    if (!element.text().isEmpty()) {
      values.put(path, element.text());
    }
    Map<String, Integer> seen = new HashMap<>();
    for (XmlElement child : element.children()) {
      int number = seen.merge(child.name(), 1, Integer::sum);
      listIn(values, path + "/" + child.name() + (number > 1 ? " " + number : ""), child);
    }
  }

  private void addImage(Stored stored, ImageInfo tile, long base) {
    long count = stored.geometry.get(LifDimension.TILE).count();
    if (count == 1 || !addMosaic(stored, tile, base)) {
      tilesOf(stored, tile, base).forEach(builder::add);
    }
  }

  /** It may be called after the file has been opened, and from any thread. */
  private synchronized List<Source> tilesOf(Stored stored, ImageInfo tile, long base) {
    LifDimension tiles = stored.geometry.get(LifDimension.TILE);
    List<Source> sources = new ArrayList<>();
    for (int index = 0; index < tiles.count(); index++) {
      long start = base + index * tiles.stride();
      List<Piece> pieces = new ArrayList<>(1);
      stored.geometry.addPieces(stored.memory, start, Coords.ZEROS, pieces);
      ImageInfo info =
          tiles.count() > 1 ? tile.withName(tile.name() + " tile " + (index + 1)) : tile;
      sources.add(new PieceSource(at(stored, info, start, stored.tiles.get(index)), pieces));
    }
    return sources;
  }

  /** Returns false, with a note, if the tiles must stay apart. */
  private boolean addMosaic(Stored stored, ImageInfo tile, long base) {
    List<Coords> corners = stored.tiles.corners(tile.calibration()).orElse(List.of());
    if (corners.isEmpty()) {
      builder.note(
          "The tiles of "
              + tile.name()
              + " do not each have a position, so each is an image of its own.");
      return false;
    }
    Coords shape = corners.stream().reduce(Coords.ZEROS, Coords::max).plus(tile.shape());
    double area =
        (double) shape.y() * (double) shape.x() / (double) (tile.shape().y() * tile.shape().x());
    if (!joinsSparse && area > (double) SPARSEST * corners.size()) {
      builder.note(
          "The tiles of "
              + tile.name()
              + " lie far apart, so each is an image of its own; --mosaic place joins them.");
      return false;
    }
    Limits.checkShape(stored.file, shape);
    List<Piece> pieces = new ArrayList<>();
    for (int index = 0; index < corners.size(); index++) {
      long start = base + index * stored.geometry.get(LifDimension.TILE).stride();
      stored.geometry.addPieces(stored.memory, start, corners.get(index), pieces);
    }
    // What a colour camera did not see is white, unless some of it may be missing, which reads as
    // 0.
    boolean isWhite =
        tile.kind() == ImageInfo.Kind.RGB
            && tile.type().isUnsigned()
            && stored.memory.missingVoxels() == 0;
    double bits =
        LifElement.number(stored.geometry.channels().getFirst().description(), "Resolution");
    long background = isWhite ? -1L >>> (64 - (int) bits) : 0;
    ImageInfo info = at(stored, tile.withShape(shape), base, stored.tiles.least());
    builder.add(
        AnnotatedSource.mosaic(
            new PieceSource(info, pieces, background, List::of),
            background,
            () -> {
              List<Tiling.Tile> tiles = new ArrayList<>();
              for (Source each : tilesOf(stored, tile, base)) {
                tiles.add(
                    new Tiling.Tile(
                        each.info().name(), Series.of(each), corners.get(tiles.size())));
              }
              return tiles;
            }));
    return true;
  }

  /** An image with its place, and with the times and places of its planes. */
  private ImageInfo at(Stored stored, ImageInfo info, long base, LifTiles.Place place) {
    PlaneTable planes = stored.planes.of(base, place, Math.max(1, rowsLeft));
    rowsLeft -= Math.min(rowsLeft, info.shape().t() * info.shape().c() * info.shape().z());
    Calibration steps = info.calibration();
    LifDimension z = stored.geometry.get(Axis.Z);
    // In a stack that runs downwards, no origin would put every plane in its place.
    Calibration calibration =
        new Calibration(
            steps.t(),
            Spacings.withOrigin(steps.z(), z.step() > 0 ? z.at(0) : Double.NaN),
            Spacings.withOrigin(steps.y(), place.y()),
            Spacings.withOrigin(steps.x(), place.x()));
    return info.withCalibration(calibration).withMetadata(metadata -> metadata.planes(planes));
  }
}
