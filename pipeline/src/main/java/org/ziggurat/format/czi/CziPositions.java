package org.ziggurat.format.czi;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.ziggurat.format.kit.MetadataText;
import org.ziggurat.format.ome.PlaneReading;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Spacing;
import org.ziggurat.util.xml.XmlElement;

/**
 * Works out where and when a document's images were taken. A position is that of the first voxel.
 *
 * <p>The directory places sub-blocks exactly, but from an origin of its own. One stage position for
 * each scene ties that to the stage, so that tiles kept apart lie just as they do when placed.
 */
final class CziPositions {
  /** Each sub-block's tags take a read of their own, so a longer document has only some read. */
  private static final int MOST_TAGS = 1000;

  private final CziXml xml;
  private final IdentityHashMap<CziImage, Collection<SubBlock>> planes = new IdentityHashMap<>();
  private final IdentityHashMap<SubBlock, SubBlockTags> tags;
  private final IdentityHashMap<CziLayer, double[]> stageOffsets = new IdentityHashMap<>();
  private final Instant start;
  private final long firstTimePoint;
  private final double[] timeStamps;
  private final double statedTimeStep;
  private final boolean hasOneScene;

  CziPositions(CziXml xml, List<CziImage> images, CziAttachments attachments) {
    this(xml, images, attachments::timeStamps);
  }

  /** The same for other images of the same sub-blocks. The document need no longer be open. */
  CziPositions of(List<CziImage> others) {
    return new CziPositions(xml, others, _ -> timeStamps);
  }

  private CziPositions(CziXml xml, List<CziImage> images, LongFunction<double[]> stamps) {
    this.xml = xml;
    double total =
        images.stream().mapToDouble(i -> (double) i.shape.t() * i.shape.c() * i.shape.z()).sum();
    List<SubBlock> wanted = new ArrayList<>();
    for (CziImage image : images) {
      if (total <= MOST_TAGS) {
        planes.put(image, firstOfEachPlane(image));
        wanted.addAll(planes.get(image));
      } else if (wanted.size() < MOST_TAGS && image.blocks.getFirst().equals(first(image.layer))) {
        wanted.add(first(image.layer));
      }
    }
    tags = SubBlockTags.read(wanted);
    start =
        tags.values().stream()
            .flatMap(each -> each.time().stream())
            .min(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    firstTimePoint = images.stream().mapToLong(image -> image.start.t()).min().orElseThrow();
    long end = images.stream().mapToLong(i -> i.start.t() + i.shape.t()).max().orElseThrow();
    timeStamps = end - firstTimePoint > 1 ? stamps.apply(end - firstTimePoint) : new double[0];
    statedTimeStep = CziXml.number(xml.image, "Dimensions/T/Positions/Interval/Increment");
    hasOneScene = images.getFirst().layer.scene().index() == images.getLast().layer.scene().index();
  }

  /** An image with its calibration and its planes' times and positions. */
  ImageInfo addTo(ImageInfo info, CziImage image) {
    CziLayer layer = image.layer;
    double[] offsets = stageOffsets.computeIfAbsent(layer, this::stageOffsets);
    PlaneTable.Builder rows = new PlaneTable.Builder();
    boolean hasTimes = false;
    for (SubBlock block : planes.getOrDefault(image, List.of(image.blocks.getFirst()))) {
      Coords corner = image.corner(block);
      SubBlockTags own = tags.getOrDefault(block, SubBlockTags.NONE);
      double seconds = own.time().map(this::secondsFromStart).orElse(stamp(image, corner.t()));
      hasTimes |= own.time().isPresent() && planes.containsKey(image);
      rows.add(corner.t(), corner.c(), corner.z())
          .set(Column.TIME, seconds)
          .set(Column.POSITION_Z, own.focus());
      Coords first = layer.place(block).min().minus(corner);
      for (Axis axis : List.of(Axis.Y, Axis.X)) {
        // The stage may move from plane to plane, but in a mosaic the directory is more exact.
        double offset =
            layer.isMosaic() ? Double.NaN : stageOffset(layer, block, centre(own, axis), axis);
        offset = Double.isNaN(offset) ? offsets[axis == Axis.Y ? 0 : 1] : offset;
        rows.set(Column.position(axis), offset + first.get(axis) * step(layer, axis));
      }
    }
    PlaneTable.Builder stamps = new PlaneTable.Builder();
    for (long t = 0; t < image.shape.t() && timeStamps.length > 0 && !hasTimes; t++) {
      rows.add(t, 0, 0).set(Column.TIME, stamp(image, t));
      stamps
          .add(t, 0, 0)
          .set(Column.TIME, timeStamps[(int) (image.start.t() + t - firstTimePoint)]);
    }
    PlaneTable table = PlaneReading.forSamples(rows.build(), layer.pixels().samples);
    Calibration stated =
        Calibration.micrometres(xml.micrometres(Axis.Z), step(layer, Axis.Y), step(layer, Axis.X));
    if (image.shape.t() > 1) {
      double step =
          statedTimeStep > 0 ? statedTimeStep : stamps.build().evenTimeStep(image.shape.t());
      stated = stated.with(Axis.T, Spacing.of(step));
    }
    return info.withCalibration(PlaneReading.complete(stated, table, image.shape.t()))
        .withMetadata(metadata -> metadata.planes(table));
  }

  /** There is one stamp for each time point, which fits only one scene. */
  private double stamp(CziImage image, long t) {
    return hasOneScene && timeStamps.length > 0
        ? timeStamps[(int) (image.start.t() + t - firstTimePoint)] - timeStamps[0]
        : Double.NaN;
  }

  private double secondsFromStart(Instant time) {
    return (time.getEpochSecond() - start.getEpochSecond())
        + (time.getNano() - start.getNano()) / 1e9;
  }

  /** Where the directory's origin lies on the stage, along y and x. */
  private double[] stageOffsets(CziLayer layer) {
    SubBlock first = first(layer);
    XmlElement scene = xml.scene(layer.scene());
    double[] offsets = new double[2];
    for (int i = 0; i < 2; i++) {
      Axis axis = i == 0 ? Axis.Y : Axis.X;
      double centre = centre(tags.getOrDefault(first, SubBlockTags.NONE), axis);
      if (Double.isNaN(centre)) {
        centre = MetadataText.number(CziXml.at(scene, "Positions/Position").attribute(axis.name()));
      }
      offsets[i] = stageOffset(layer, first, centre, axis);
      if (Double.isNaN(offsets[i])) {
        long from =
            layer.blocks().stream()
                .mapToLong(b -> layer.place(b).min().get(axis))
                .min()
                .orElseThrow();
        long to =
            layer.blocks().stream()
                .mapToLong(b -> layer.place(b).max().get(axis))
                .max()
                .orElseThrow();
        double middle = CziXml.ofPair(CziXml.text(scene, "CenterPosition"), ",", 1 - i);
        offsets[i] = middle - (from + to - 1) / 2.0 * step(layer, axis);
      }
      if (Double.isNaN(offsets[i]) && (layer.isMosaic() || first.x() != 0 || first.y() != 0)) {
        offsets[i] = 0;
      }
    }
    return offsets;
  }

  private double stageOffset(CziLayer layer, SubBlock block, double centre, Axis axis) {
    double middle =
        layer.place(block).min().get(axis) + (block.encoding().shape().get(axis) - 1) / 2.0;
    return centre - middle * step(layer, axis);
  }

  /** The size of a stored pixel, or NaN. */
  private double step(CziLayer layer, Axis axis) {
    double step = xml.micrometres(axis) / (axis == Axis.Y ? layer.scaleY() : layer.scaleX());
    return step > 0 ? step : Double.NaN;
  }

  private static double centre(SubBlockTags tags, Axis axis) {
    return axis == Axis.Y ? tags.y() : tags.x();
  }

  private static SubBlock first(CziLayer layer) {
    return layer.blocks().getFirst();
  }

  private static Collection<SubBlock> firstOfEachPlane(CziImage image) {
    Map<Coords, SubBlock> first = new LinkedHashMap<>();
    for (SubBlock block : image.blocks) {
      first.putIfAbsent(new Coords(block.t(), block.c(), block.z(), 0, 0), block);
    }
    return first.values();
  }
}
