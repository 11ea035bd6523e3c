package org.ziggurat.format.bdv.write;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Source;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;

/** A plan's pyramids as BigDataViewer sees them: each channel of each is one numbered setup. */
public final class Setups {
  /** The XML is built in memory, and its readers take all of it in. */
  private static final long MOST_METADATA_BYTES = 64 << 20;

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

  /** Refuses images that one XML file cannot describe. */
  public static void admit(Dataset dataset) {
    List<ImageInfo> images = dataset.sources().stream().map(Source::info).toList();
    if (images.stream().mapToLong(info -> SpimXml.rest(info).bytes()).sum() > MOST_METADATA_BYTES) {
      throw new SettingsException(
          "These images have more metadata than one BigDataViewer XML can take; choose among them"
              + " with --series, or use --format n5.");
    }
    if (images.stream().map(info -> info.shape().t()).distinct().count() > 1) {
      throw new SettingsException(
          "BigDataViewer gives all images the same time points, but these differ in length; choose"
              + " among them with --series, or use --format n5.");
    }
  }

  /** Where BigDataViewer will show more than is known of an image. */
  public static List<String> notes(ImageInfo info) {
    Calibration voxel = info.calibration();
    return voxel.z().physical() != voxel.x().physical() && info.shape().z() > 1
        ? List.of(
            "BigDataViewer has one unit for all axes, so it shows the voxel's unknown side as 1;"
                + " give that with --voxel-size.")
        : List.of();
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
