package org.ziggurat.format.fluoview;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.pieces.Piece;
import org.ziggurat.format.pieces.PieceSource;
import org.ziggurat.format.pieces.SampleLayout;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.storage.StoragePath;

/** The planes of one image, placed by the numbers in their names. */
final class FluoViewImage {
  private final FluoViewSet set;
  private final List<FluoViewPlane> planes;
  private final List<Integer> channels;
  private final IntSummaryStatistics bands;
  private final IntSummaryStatistics depths;
  private final IntSummaryStatistics times;

  FluoViewImage(FluoViewSet set, List<FluoViewPlane> planes) {
    this.set = set;
    this.planes = planes;
    channels = planes.stream().map(plane -> plane.index('C')).distinct().sorted().toList();
    bands = range('L');
    depths = range('Z');
    times = range('T');
  }

  private IntSummaryStatistics range(char letter) {
    return planes.stream().mapToInt(plane -> plane.index(letter)).summaryStatistics();
  }

  private static long count(IntSummaryStatistics range) {
    return (long) range.getMax() - range.getMin() + 1;
  }

  /** The bands of a wavelength scan run within each channel. */
  private Coords place(FluoViewPlane plane) {
    return new Coords(
        plane.index('T') - times.getMin(),
        Collections.binarySearch(channels, plane.index('C')) * count(bands)
            + plane.index('L')
            - bands.getMin(),
        plane.index('Z') - depths.getMin(),
        0,
        0);
  }

  private StoragePath file(FluoViewPlane plane) {
    return Objects.requireNonNull(
        set.members().get(plane.stem().toLowerCase(Locale.ROOT) + ".tif"));
  }

  /** Adds the image, and says how many of its planes are missing. */
  long addTo(DatasetBuilder builder, String name, Map<String, String> vendor) {
    TiffPlaneEncoding encoding = new TiffPlaneEncoding(file(planes.getFirst()));
    Coords frame = encoding.first.shape();
    Coords grid = new Coords(count(times), channels.size() * count(bands), count(depths), 1, 1);
    Limits.checkShape(set.file(), grid);
    Limits.checkPieces(set.file(), grid.volume());
    // The rows of an XZ section are depths.
    boolean isSection =
        set.main().text("Axis Parameter Common", "AxisOrder").startsWith("XZ")
            && grid.z() == 1
            && !planes.getFirst().isReference();
    Coords size = isSection ? Coords.zyx(frame.y(), 1, frame.x()) : frame;
    Limits.checkShape(set.file(), grid.times(size));
    int width = encoding.first.type().bytes();
    long rowBytes = frame.x() * width;
    SampleLayout samples =
        new SampleLayout(
            List.of(0L), new Coords(0, 0, rowBytes, rowBytes, width), width, frame.y() * rowBytes);
    Map<Coords, FluoViewPlane> placed = new LinkedHashMap<>();
    List<Piece> pieces = new ArrayList<>();
    for (FluoViewPlane plane : planes) {
      if (placed.put(place(plane), plane) != null) {
        throw ZigguratException.damaged(
            set.file(), "it has two files for the plane " + plane.stem());
      }
      pieces.add(
          new Piece(
              Box.at(place(plane), size), samples, file(plane), 0, encoding.storedBytes, encoding));
    }
    ImageInfo info = ImageInfo.of(name, grid.times(size), encoding.first.type());
    info = new FluoViewFacts(set, placed).applyTo(info, isSection, builder::note);
    builder.add(new PieceSource(info.withMetadata(metadata -> metadata.vendor(vendor)), pieces));
    return grid.volume() - pieces.size();
  }
}
