package org.ziggurat.format.bdv.write;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;

/** A plan's pyramids as BigDataViewer sees them: each channel of each is one numbered setup. */
public final class Setups {
  /** One channel of the pyramid with the index {@code image} in the plan. */
  public record Setup(int id, int image, Pyramid pyramid, int channel) {
    public long timePoints() {
      return pyramid.info().shape().t();
    }
  }

  private final List<Setup> all = new ArrayList<>();
  private final IdentityHashMap<Pyramid, Integer> firstIds = new IdentityHashMap<>();

  public Setups(Plan plan) {
    for (Pyramid pyramid : plan.pyramids()) {
      int image = firstIds.size();
      firstIds.put(pyramid, all.size());
      for (int c = 0; c < pyramid.info().shape().c(); c++) {
        all.add(new Setup(all.size(), image, pyramid, c));
      }
    }
  }

  public List<Setup> all() {
    return all;
  }

  public long idOf(Pyramid pyramid, long channel) {
    return requireNonNull(firstIds.get(pyramid)) + channel;
  }

  /** The number of time points, which all images have in common. */
  public long timePoints() {
    return all.getFirst().timePoints();
  }

  /** Refuses images that one list of time points cannot describe. */
  public static void requireCommonTime(Dataset dataset) {
    long lengths =
        dataset.series().stream()
            .flatMap(series -> Stream.concat(Stream.of(series.image()), series.labels().stream()))
            .map(image -> image.info().shape().t())
            .distinct()
            .count();
    if (lengths > 1) {
      throw new SettingsException(
          "BigDataViewer gives all images the same time points, but these differ in length; choose"
              + " among them with --series, or use --format n5.");
    }
  }

  /** What the XML cannot say of an image. */
  public static List<String> notes(ImageInfo info) {
    Calibration voxel = info.calibration();
    List<String> notes = new ArrayList<>();
    if (voxel.t().physical() && info.shape().t() > 1) {
      notes.add("BigDataViewer's XML has no place for the time between frames.");
    }
    if (voxel.z().physical() != voxel.x().physical() && info.shape().z() > 1) {
      notes.add(
          "BigDataViewer's XML has one unit for all axes, so the voxel's unknown side is written as"
              + " 1; give it with --voxel-size.");
    }
    return notes;
  }

  /** BigDataViewer loads whole chunks to show any plane, and so wants them small. */
  public static Coords usualChunk(Coords usual) {
    return Coords.zyx(usual.z(), usual.y() / 2, usual.x() / 2);
  }

  /** A shape's or a factor's x, y and z. */
  public static List<Long> xyz(Coords coords) {
    return List.of(coords.x(), coords.y(), coords.z());
  }
}
