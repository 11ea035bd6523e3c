package org.ziggurat.measure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Plate;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;

/**
 * An image with a mask of its size.
 *
 * @param series the image's index in its dataset
 * @param well such as {@code B03}; empty outside a plate
 * @param field the image's place among those of its well, from 0
 */
public record MaskedImage(ImageInfo image, ImageInfo mask, int series, String well, int field) {
  /** What each of a plan's tables is of. */
  public static List<MaskedImage> allOf(Plan plan, Dataset dataset) {
    Map<Integer, Plate.Well> wells = new HashMap<>();
    for (Plate.Well well : dataset.plate().map(Plate::wells).orElse(List.of())) {
      well.fields().forEach(series -> wells.put(series, well));
    }
    List<MaskedImage> all = new ArrayList<>();
    for (PlannedTable table : plan.tables()) {
      Pyramid image = plan.pyramids().get(table.image());
      Plate.Well well = wells.get(image.series());
      all.add(
          new MaskedImage(
              image.info(),
              plan.pyramids().get(table.mask()).info(),
              image.series(),
              well == null ? "" : nameOf(well, dataset.plate().orElseThrow()),
              well == null ? 0 : well.fields().indexOf(image.series())));
    }
    return all;
  }

  private static String nameOf(Plate.Well well, Plate plate) {
    return plate.rows().get(well.row()) + plate.columns().get(well.column());
  }

  /** The axes along which objects have a size: no z in a plane. */
  List<Axis> axes() {
    return image.shape().z() > 1 ? Axis.SPATIAL : List.of(Axis.Y, Axis.X);
  }

  /** Programs choose a channel by its name, so those that share one are numbered. */
  List<String> channelNames() {
    Set<String> names = new LinkedHashSet<>();
    for (Channel channel : image.channels()) {
      String name = channel.name();
      for (int copy = 2; !names.add(name); copy++) {
        name = channel.name() + " " + copy;
      }
    }
    return List.copyOf(names);
  }

  boolean isCalibrated() {
    return axes().stream().allMatch(axis -> image.calibration().get(axis).physical());
  }

  /** Whether the objects of both have the same columns, in the same units. */
  public boolean sharesColumnsWith(MaskedImage other) {
    return image.type() == other.image.type()
        && axes().equals(other.axes())
        && isCalibrated() == other.isCalibrated()
        && channelNames().equals(other.channelNames());
  }
}
