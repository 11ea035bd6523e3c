package org.ziggurat.format.dicom;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ziggurat.format.dicom.StackGrid.Placed;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Rescale;

/** What stored values stand for, and the range of them that a viewer should show. */
final class ValueScale {
  private static final Rescale UNCHANGED = new Rescale(1, 0, "");

  private ValueScale() {}

  /** An image with one frame's slope and intercept, unless those say nothing. */
  static ImageInfo applyTo(ImageInfo info, DicomItem facts) {
    Rescale rescale = of(facts);
    return rescale.equals(UNCHANGED)
        ? info
        : info.withMetadata(metadata -> metadata.rescale(rescale));
  }

  /** An image with its slices' slopes and intercepts, and with a window that they all share. */
  static ImageInfo applyTo(ImageInfo info, List<Placed> slices, DatasetBuilder builder) {
    DicomItem first = slices.getFirst().slice().facts();
    if (first.has(DicomTag.MODALITY_LUT)) {
      builder.note(
          info.name() + " has a table of what its values mean, which only --keep-private keeps.");
      return info;
    }
    Rescale rescale = of(first);
    if (!slices.stream().allMatch(each -> of(each.slice().facts()).equals(rescale))) {
      Map<Coords, Rescale> planes = new LinkedHashMap<>();
      slices.forEach(each -> planes.put(each.plane(), of(each.slice().facts())));
      builder.note(
          info.name()
              + " has a slope and an intercept for each slice, which are recorded and not applied;"
              + " --downsample-axes xy keeps coarser levels from mixing slices.");
      return info.withMetadata(metadata -> metadata.rescale(Rescale.byPlane(planes)));
    }
    List<Double> window = windowOf(first);
    if (info.kind() != ImageInfo.Kind.INTENSITY
        || !slices.stream().allMatch(each -> windowOf(each.slice().facts()).equals(window))) {
      return applyTo(info, first);
    }
    // A window is in rescaled values, and a display range in stored ones.
    double centre = (window.getFirst() - rescale.intercept()) / rescale.slope();
    double half = Math.abs(window.getLast() / rescale.slope()) / 2;
    return applyTo(info, first)
        .withChannels(
            (_, each) -> each.withDisplay(each.display().withRange(centre - half, centre + half)));
  }

  private static List<Double> windowOf(DicomItem facts) {
    return List.of(facts.number(DicomTag.WINDOW_CENTRE), facts.number(DicomTag.WINDOW_WIDTH));
  }

  private static Rescale of(DicomItem facts) {
    if (facts.number(DicomTag.DOSE_SCALING) > 0) {
      return new Rescale(facts.number(DicomTag.DOSE_SCALING), 0, facts.text(DicomTag.DOSE_UNITS));
    }
    String type = facts.text(DicomTag.RESCALE_TYPE);
    boolean isCt =
        facts.text(DicomTag.MODALITY).equals("CT") && facts.has(DicomTag.RESCALE_INTERCEPT);
    // CT may leave Hounsfield units unsaid, and US stands for "unspecified".
    String unit =
        facts.has(DicomTag.PET_UNITS)
            ? facts.text(DicomTag.PET_UNITS)
            : type.isEmpty() && isCt ? "HU" : type.equals("US") ? "" : type;
    Rescale stated = line(facts, DicomTag.RESCALE_SLOPE, DicomTag.RESCALE_INTERCEPT, unit);
    return stated.equals(UNCHANGED) && facts.has(DicomTag.REAL_WORLD_SLOPE)
        ? line(
            facts,
            DicomTag.REAL_WORLD_SLOPE,
            DicomTag.REAL_WORLD_INTERCEPT,
            facts.firstItem(DicomTag.MEASUREMENT_UNITS).text(DicomTag.CODE_VALUE))
        : stated;
  }

  private static Rescale line(DicomItem facts, DicomTag slope, DicomTag intercept, String unit) {
    return new Rescale(
        Double.isNaN(facts.number(slope)) ? 1 : facts.number(slope),
        Double.isNaN(facts.number(intercept)) ? 0 : facts.number(intercept) + 0.0,
        unit);
  }
}
