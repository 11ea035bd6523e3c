package org.ziggurat.format.tiff;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.kit.Spacings;
import org.ziggurat.format.kit.StatedChannel;
import org.ziggurat.format.ome.PlaneReading;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Optics;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.PlaneTable.Column;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;

/**
 * Hamamatsu's NDPI. It has a page for each magnification at each focal plane, and then the macro
 * photograph and a map of what was scanned, whose magnifications are negative.
 */
final class NdpiSlide {
  static final int MAGNIFICATION = 65421;

  // The image's centre and its focal plane, in nanometres from the centre of the slide.
  static final int CENTRE_X = 65422;
  static final int CENTRE_Y = 65423;
  static final int FOCUS = 65424;

  static final int FILTER_SET = 65434;
  static final int WAVELENGTH = 65451;

  private static final double MACRO = -1;

  private NdpiSlide() {}

  static DatasetBuilder read(TiffFile file) {
    NavigableMap<Double, List<Ifd>> scans = new TreeMap<>(Comparator.reverseOrder());
    List<Ifd> photographs = new ArrayList<>();
    file.forEachIfd(
        ifd -> {
          double magnification = ifd.real(MAGNIFICATION, 0, 0);
          if (magnification > 0) {
            scans.computeIfAbsent(magnification, _ -> new ArrayList<>()).add(ifd);
          } else {
            photographs.add(ifd);
          }
        });
    if (scans.isEmpty()) {
      throw NdpiLevel.variant(file.first(), "whose pages state no magnification");
    }
    scans.values().forEach(planes -> planes.sort(Comparator.comparingInt(NdpiSlide::focus)));
    List<Ifd> planes = scans.pollFirstEntry().getValue();
    List<Integer> depths = depths(planes);
    if (Set.copyOf(depths).size() < depths.size()) {
      throw NdpiLevel.variant(file.first(), "with several images at one focal plane");
    }
    NdpiLevel full = NdpiLevel.read(planes);
    ImageInfo info = describe(full, planes, file);
    List<Source> levels = new ArrayList<>();
    for (List<Ifd> smaller : scans.values()) {
      // Only previews use these, so one that is damaged or incomplete is passed over.
      file.input()
          .unlessDamaged(() -> NdpiLevel.read(smaller))
          .filter(level -> depths(smaller).equals(depths) && level.isReductionOf(full))
          .ifPresent(
              level ->
                  levels.add(level.source(Spacings.downsampled(info, level.shape()), List.of())));
    }
    DatasetBuilder builder =
        file.newDataset("Hamamatsu NDPI").add(full.source(info, List.copyOf(levels)));
    addPhotographs(photographs, file, builder);
    return builder;
  }

  private static int focus(Ifd page) {
    return (int) page.number(FOCUS, 0);
  }

  private static List<Integer> depths(List<Ifd> planes) {
    return planes.stream().map(NdpiSlide::focus).toList();
  }

  private static ImageInfo describe(NdpiLevel level, List<Ifd> planes, TiffFile file) {
    Ifd first = planes.getFirst();
    Optics microscope =
        Optics.NONE
            .with(Optics.Quantity.MAGNIFICATION, first.real(MAGNIFICATION, 0, Double.NaN))
            .with(Optics.Term.MICROSCOPE_MANUFACTURER, file.optionalText(first, Tag.MAKE))
            .with(Optics.Term.MICROSCOPE_MODEL, file.optionalText(first, Tag.MODEL));
    String filterSet = file.optionalText(first, FILTER_SET);
    Optics light =
        filterSet.isBlank()
            ? Optics.NONE
            : Optics.NONE
                .with(Optics.Term.FLUOROPHORE, filterSet)
                .with(Optics.Quantity.EMISSION_WAVELENGTH, first.real(WAVELENGTH, 0, Double.NaN));
    // A fluorescence scan in 8 bits is stored as a colour picture, whose channels keep their names.
    StatedChannel stated =
        new StatedChannel(level.shape().c() == 1 ? filterSet : "", OptionalInt.empty());
    ImageInfo info =
        DisplayTags.withProfile(level.plain(file.name()), first, file)
            .withChannels((_, channel) -> stated.or(channel).withOptics(light))
            .withMetadata(m -> m.optics(microscope));
    if (file.keepsPrivate()) {
      Map<String, String> tags = VendorTags.read(file, planes.stream().map(Ifd::offset).toList());
      info = info.withMetadata(m -> m.vendor(tags));
    }
    return placed(info, planes);
  }

  /** An image with its voxel size, and with the place of its first voxel on the slide. */
  private static ImageInfo placed(ImageInfo info, List<Ifd> planes) {
    Ifd first = planes.getFirst();
    double[] depths = planes.stream().mapToDouble(page -> focus(page) / 1e3).toArray();
    Calibration steps =
        DisplayTags.resolution(first).with(Axis.Z, Spacing.of(PlaneSteps.evenStep(depths)));
    PlaneTable.Builder rows = new PlaneTable.Builder();
    for (int z = 0; z < depths.length; z++) {
      rows.add(0, 0, z)
          .set(Column.POSITION_Z, planes.get(z).has(FOCUS) ? depths[z] : Double.NaN)
          .set(Column.POSITION_Y, corner(first, CENTRE_Y, steps.y(), info.shape().y()))
          .set(Column.POSITION_X, corner(first, CENTRE_X, steps.x(), info.shape().x()));
    }
    PlaneTable table = PlaneReading.forSamples(rows.build(), (int) info.shape().c());
    return info.withCalibration(PlaneReading.complete(steps, table, 1))
        .withMetadata(m -> m.planes(table));
  }

  private static double corner(Ifd page, int centreTag, Spacing spacing, long size) {
    return page.has(centreTag) && spacing.physical()
        ? (int) page.number(centreTag, 0) / 1e3 - (size - 1) / 2.0 * spacing.step()
        : Double.NaN;
  }

  private static void addPhotographs(List<Ifd> pages, TiffFile file, DatasetBuilder builder) {
    if (!file.keepsPrivate() && !pages.isEmpty()) {
      builder.note(
          "Left out as a macro photograph or a map of the slide: "
              + Page.count(pages.size())
              + "; --keep-private keeps such pages.");
      return;
    }
    for (Ifd page : pages) {
      String name = page.real(MAGNIFICATION, 0, 0) == MACRO ? "macro" : "map";
      file.input()
          .unlessDamaged(() -> NdpiLevel.read(List.of(page)))
          .ifPresentOrElse(
              picture -> builder.add(picture.source(picture.plain(name), List.of())),
              () -> file.noteDamaged(name + " picture"));
    }
  }
}
