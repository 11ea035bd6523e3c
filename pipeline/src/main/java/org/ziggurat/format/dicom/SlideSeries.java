package org.ziggurat.format.dicom;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Source;
import org.ziggurat.image.Transform;

/** Sorts a series' slide instances into pyramids and photographs, and adds their images. */
final class SlideSeries {

  private final DicomImages images;
  private final DatasetBuilder builder;

  SlideSeries(DicomImages images) {
    this.images = images;
    builder = images.builder();
  }

  void add(List<DicomInstance> instances) {
    List<DicomInstance> photographs =
        instances.stream().filter(DicomInstance::isSlidePhotograph).toList();
    List<DicomInstance> scans =
        instances.stream()
            .filter(file -> !file.isSlidePhotograph())
            .sorted(
                Comparator.<DicomInstance>comparingInt(file -> -SlideArea.of(file).columns())
                    .thenComparingDouble(file -> SlideArea.of(file).spacingX())
                    .thenComparingDouble(file -> file.header().number(DicomTag.INSTANCE_NUMBER))
                    .thenComparing(file -> file.path().fileName()))
            .toList();
    for (List<DicomInstance> pyramid : Grouping.fitting(scans, SlideSeries::isOfPyramid)) {
      // A photograph belongs to every scan of its slide.
      if (images.wants(Stream.concat(pyramid.stream(), photographs.stream()))) {
        addPyramid(pyramid, "");
      }
    }
    photographs.forEach(file -> builder.addFile(file.path()));
    if (images.keepsPrivate()) {
      for (List<DicomInstance> picture : Grouping.by(photographs, DicomInstance::concatenation)) {
        addPyramid(picture, picture.getFirst().flavour().toLowerCase(Locale.ROOT));
      }
    } else if (scans.isEmpty() && images.input().equals(photographs.getFirst().path())) {
      throw new ZigguratException(
          images.input()
              + " is only a slide's label, overview or thumbnail, which can identify a patient;"
              + " pass --keep-private to convert it.");
    } else if (!photographs.isEmpty()) {
      builder.note(
          "The label, overview and thumbnail pictures are left out; --keep-private keeps them.");
    }
  }

  private static boolean isOfPyramid(List<DicomInstance> pyramid, DicomInstance file) {
    SlideArea full = SlideArea.of(pyramid.getFirst());
    SlideArea area = SlideArea.of(file);
    return kindOf(file).equals(kindOf(pyramid.getFirst()))
        && (area.isSameAs(full) || area.isReductionOf(full));
  }

  private static List<Object> kindOf(DicomInstance file) {
    return List.of(
        file.format().type(),
        file.format().colour().decoded(),
        file.header().text(DicomTag.EXTENDED_DEPTH_OF_FIELD).equals("YES"));
  }

  private void addPyramid(List<DicomInstance> files, String kind) {
    files.forEach(file -> builder.addFile(file.path()));
    List<List<DicomInstance>> levels =
        Grouping.fitting(
            files, (level, file) -> SlideArea.of(file).isSameAs(SlideArea.of(level.getFirst())));
    images.checkConcatenations(levels.getFirst());
    List<SlideLevel> scans = scansOf(levels.getFirst(), builder);
    for (SlideLevel scan : scans) {
      ImageInfo info = describe(scan, kind);
      builder.missingPlanes(scan.missingPlanes());
      // With two scans of one area, nothing says which of them a coarser level shows.
      List<List<DicomInstance>> coarser =
          scans.size() == 1 ? levels.subList(1, levels.size()) : List.of();
      builder.add(scan.source(info, () -> reductions(scan, info, coarser)));
    }
  }

  private static List<SlideLevel> scansOf(List<DicomInstance> level, DatasetBuilder builder) {
    List<TileMatrix> parts = new ArrayList<>();
    for (List<DicomInstance> files : Grouping.by(level, DicomInstance::concatenation)) {
      files.sort(Comparator.comparingInt(DicomInstance::firstFrame));
      parts.add(TileMatrix.of(files, builder));
    }
    return Grouping.fitting(parts, (scan, part) -> scan.stream().noneMatch(part::collidesWith))
        .stream()
        .map(SlideLevel::new)
        .toList();
  }

  private ImageInfo describe(SlideLevel level, String kind) {
    DicomInstance first = level.first();
    SlideArea area = SlideArea.of(first);
    ImageInfo plain = images.describe(first, level.shape(), kind);
    double[] depths = level.depths().stream().mapToDouble(depth -> depth).toArray();
    double step = depths.length == 0 ? Double.NaN : DepthSpacing.of(depths).step();
    PlaneTable.Builder planes = new PlaneTable.Builder();
    if (depths.length > 1 && Double.isNaN(step)) {
      builder.note(
          plain.name()
              + " has unevenly spaced focal planes, so z has no size; each plane's position is"
              + " recorded.");
      IntStream.range(0, depths.length)
          .forEach(z -> planes.add(0, 0, z).set(PlaneTable.Column.POSITION_Z, depths[z]));
    }
    if (kind.isEmpty() && first.header().text(DicomTag.IMAGE_TYPE, 3).equals("RESAMPLED")) {
      builder.note(
          plain.name()
              + " is marked as a reduced level, so the file of its full resolution may be"
              + " missing.");
    }
    Calibration calibration =
        Calibration.micrometres(
            DicomImages.micrometres(step / 1000),
            DicomImages.micrometres(area.spacingY()),
            DicomImages.micrometres(area.spacingX()));
    // Viewers show a slide as it was stored, so its place on the glass is a further system.
    List<Transform> transforms =
        area.toGlass(first.header())
            .map(map -> List.of(new Transform("", Affine.IDENTITY), new Transform("slide", map)))
            .orElse(List.of());
    return ValueScale.applyTo(OpticalPaths.applyTo(plain, level.paths()), first.header())
        .withCalibration(calibration)
        .withMetadata(metadata -> metadata.transforms(transforms).planes(planes.build()));
  }

  /** They only serve previews, so a level that is incomplete or damaged is passed over. */
  private static List<Source> reductions(
      SlideLevel full, ImageInfo info, List<List<DicomInstance>> levels) {
    List<Source> sources = new ArrayList<>();
    List<String> ids = full.paths().stream().map(OpticalPaths::idOf).toList();
    for (List<DicomInstance> files : levels) {
      try {
        SlideLevel level = scansOf(files, new DatasetBuilder(info.name(), "DICOM")).getFirst();
        Coords shape =
            SlideArea.of(level.first()).unpadded(SlideArea.of(full.first()), level.shape());
        if (shape.z() == info.shape().z()
            && shape.c() == info.shape().c()
            && (ids.size() == 1
                || level.paths().stream().map(OpticalPaths::idOf).toList().equals(ids))) {
          sources.add(level.source(Spacings.downsampled(info, shape), List::of));
        }
      } catch (ZigguratException _) {
        // A conversion never reads it.
      }
    }
    return sources;
  }
}
