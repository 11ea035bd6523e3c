package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Transform;
import org.ziggurat.kernel.measure.Moments;
import org.ziggurat.kernel.measure.ObjectExtent;
import org.ziggurat.plan.PlannedTable;
import org.ziggurat.plan.Pyramid;

/** Decides which masks are measured in which images. */
public final class TablePlanner {
  private final List<Pyramid> pyramids;
  private final List<PlannedTable> tables = new ArrayList<>();

  /** A clause for each mask that cannot be measured. */
  private final List<String> obstacles = new ArrayList<>();

  private TablePlanner(List<Pyramid> pyramids) {
    this.pyramids = pyramids;
  }

  /**
   * A table for each mask that fits its image.
   *
   * @param isWanted tells the masks to measure
   * @param notes gets sentences on the masks that are left out, and on missing units
   * @throws SettingsException if no mask can be measured
   */
  public static List<PlannedTable> plan(
      List<Pyramid> pyramids, Predicate<Pyramid> isWanted, List<String> notes) {
    TablePlanner planner = new TablePlanner(pyramids);
    int image = 0;
    for (int index = 0; index < pyramids.size(); index++) {
      Pyramid pyramid = pyramids.get(index);
      image = pyramid.label().isEmpty() ? index : image;
      if (isWanted.test(pyramid) && pyramid.label().isPresent()) {
        planner.add(image, index);
      } else if (isWanted.test(pyramid) && pyramid.info().kind() == ImageInfo.Kind.LABELS) {
        planner.addElement(index);
      }
    }
    if (planner.tables.isEmpty()) {
      throw new SettingsException(
          "There is nothing to measure: "
              + (planner.obstacles.isEmpty()
                  ? pyramids.getFirst().info().name() + " has no mask"
                  : planner.obstacles.getFirst())
              + "; give a mask of the image's size with --labels NAME=FILE.");
    }
    planner.obstacles.stream()
        .distinct()
        .forEach(clause -> notes.add("One table is left out, since " + clause + "."));
    if (planner.tables.stream().anyMatch(table -> lacksDepth(planner.infoOf(table.image())))) {
      notes.add(
          "The voxel's depth is not known, so volumes and positions count it as 1; give it with"
              + " --voxel-size.");
    }
    return List.copyOf(planner.tables);
  }

  private ImageInfo infoOf(int pyramid) {
    return pyramids.get(pyramid).info();
  }

  private static boolean lacksDepth(ImageInfo image) {
    Calibration voxel = image.calibration();
    return image.shape().z() > 1 && voxel.x().physical() && !voxel.z().physical();
  }

  /** A SpatialData store's labels belong to no image, so they go with each that lies under them. */
  private void addElement(int index) {
    if (index + 1 < pyramids.size() && pyramids.get(index + 1).label().isPresent()) {
      return; // It has a mask of its own, and so serves as an image.
    }
    ImageInfo mask = infoOf(index);
    int[] images =
        IntStream.range(0, pyramids.size())
            .filter(other -> infoOf(other).kind() != ImageInfo.Kind.LABELS)
            .filter(other -> coincide(infoOf(other), mask))
            .toArray();
    IntStream.of(images).forEach(image -> add(image, index));
    if (images.length == 0) {
      obstacles.add("no image has the size and the place of the mask " + mask.name());
    }
  }

  private static boolean coincide(ImageInfo image, ImageInfo mask) {
    return image.shape().with(Axis.C, 1).equals(mask.shape())
        && image.toSpace().equals(mask.toSpace())
        && !Collections.disjoint(systemsOf(image), systemsOf(mask));
  }

  private static List<String> systemsOf(ImageInfo info) {
    List<Transform> transforms = info.metadata().transforms();
    return transforms.isEmpty()
        ? List.of("")
        : transforms.stream().map(each -> each.system().replaceFirst("^global$", "")).toList();
  }

  private void add(int imageIndex, int maskIndex) {
    ImageInfo image = infoOf(imageIndex);
    ImageInfo mask = infoOf(maskIndex);
    Coords wanted = image.shape().with(Axis.C, 1);
    long side = Math.max(wanted.z(), Math.max(wanted.y(), wanted.x()));
    long voxels = wanted.with(Axis.T, 1).volume();
    if (mask.type().isFloat()) {
      obstacles.add("the mask " + mask.name() + " holds " + mask.type() + ", not whole numbers");
    } else if (!mask.shape().equals(wanted)) {
      obstacles.add(
          "the mask "
              + mask.name()
              + " has the shape "
              + mask.shape()
              + " (t,c,z,y,x), where its image needs "
              + wanted);
    } else if (side > ObjectExtent.LONGEST_SIDE
        || voxels > Math.min(Moments.MOST_VOXELS, Long.MAX_VALUE / side)) {
      throw new SettingsException(
          image.name() + " is too large for exact sums; measure a part of it, with --crop.");
    } else {
      tables.add(new PlannedTable(imageIndex, maskIndex));
    }
  }
}
