package org.ziggurat.format.n5.write;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.kit.MetadataAttribute;
import org.ziggurat.format.kit.MetadataJson;
import org.ziggurat.format.n5.read.N5Node;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.KeyPattern;
import org.ziggurat.storage.Store;
import org.ziggurat.util.json.Json;

/**
 * The layout of Fiji's n5-viewer: {@code c0/s0}, {@code c0/s1} and so on, with time as a fourth
 * dimension. Several images each get a numbered group.
 */
final class ViewerLayout implements N5Layout {
  private final List<Pyramid> pyramids;
  private final IdentityHashMap<Pyramid, String> folders = new IdentityHashMap<>();

  ViewerLayout(Plan plan) {
    pyramids = plan.pyramids();
    List<String> names =
        FolderNames.numbered(pyramids.stream().map(each -> each.info().name()).toList());
    for (Pyramid pyramid : pyramids) {
      folders.put(pyramid, pyramids.size() == 1 ? "" : names.get(folders.size()) + "/");
    }
  }

  @Override
  public List<Axis> axes(Pyramid pyramid) {
    return pyramid.info().shape().t() > 1
        ? List.of(Axis.X, Axis.Y, Axis.Z, Axis.T)
        : Axis.SPATIAL.reversed();
  }

  @Override
  public String path(Pyramid pyramid, int level, Coords position) {
    return folders.get(pyramid) + "c" + position.c() + "/s" + level;
  }

  /** Every level gives the voxel size of level 0, and its own factors. */
  @Override
  public Map<String, @Nullable Object> datasetAttributes(Pyramid pyramid, int level) {
    Calibration voxel = pyramid.info().calibration();
    List<Axis> axes = axes(pyramid);
    Coords factor = pyramid.levels().get(level).factor();
    return Json.object(
        "downsamplingFactors", axes.stream().map(factor::get).toList(),
        "pixelResolution",
            Json.object(
                "dimensions",
                axes.stream().map(axis -> voxel.get(axis).step()).toList(),
                "unit",
                unit(voxel, Axis.X)));
  }

  @Override
  public List<FolderFiles> files() {
    List<FolderFiles> all = new ArrayList<>();
    if (pyramids.size() > 1) {
      all.add(new FolderFiles("", "root").metadata(N5Node.ATTRIBUTES));
    }
    for (Pyramid pyramid : pyramids) {
      String channels = "c" + KeyPattern.range(pyramid.info().shape().c());
      String levels = channels + "/s" + KeyPattern.range(pyramid.levels().size());
      FolderFiles files =
          new FolderFiles(requireNonNull(folders.get(pyramid)).replace("/", ""), "image")
              .metadata(N5Node.ATTRIBUTES)
              .metadata(channels + "/" + N5Node.ATTRIBUTES)
              .metadata(levels + "/" + N5Node.ATTRIBUTES);
      List<Axis> axes = Stream.concat(Stream.of(Axis.C), axes(pyramid).stream()).toList();
      for (int level = 0; level < pyramid.levels().size(); level++) {
        files.voxels(
            channels + "/s" + level + N5Layout.blocks(pyramid.levels().get(level), axes(pyramid)),
            new FolderFiles.VoxelGrid(pyramid, level, axes, Coords.ZEROS));
      }
      all.add(files);
    }
    return all;
  }

  @Override
  public void describe(Store store) {
    for (Pyramid pyramid : pyramids) {
      String folder = requireNonNull(folders.get(pyramid));
      List<Channel> channels = pyramid.info().channels();
      for (int c = 0; c < channels.size(); c++) {
        N5Layout.writeAttributes(store, folder + "c" + c, channel(pyramid, channels.get(c)));
      }
      if (!folder.isEmpty()) {
        N5Layout.writeAttributes(store, folder.substring(0, folder.length() - 1), image(pyramid));
      }
    }
  }

  @Override
  public Map<String, @Nullable Object> rootAttributes() {
    return pyramids.size() == 1 ? image(pyramids.getFirst()) : Json.object();
  }

  private static Map<String, @Nullable Object> image(Pyramid pyramid) {
    Map<String, @Nullable Object> attributes = Json.object("name", pyramid.info().name());
    rest(pyramid.info()).value().ifPresent(value -> attributes.put(MetadataJson.KEY, value));
    return attributes;
  }

  /** What none of N5's conventions says of an image. */
  static MetadataAttribute rest(ImageInfo info) {
    Set<MetadataPart> held =
        EnumSet.of(
            MetadataPart.VOXEL_SIZE, MetadataPart.CHANNEL_NAMES, MetadataPart.CHANNEL_COLOURS);
    boolean hasTime = info.shape().t() > 1;
    if (hasTime) {
      held.add(MetadataPart.TIME_STEP);
    }
    if (hasTime || info.calibration().t().origin() == 0) {
      held.add(MetadataPart.ORIGIN);
    }
    return new MetadataAttribute(info, held);
  }

  /** The folders of all images' channels, each of which is a pyramid. */
  List<String> channelFolders() {
    List<String> all = new ArrayList<>();
    for (Pyramid pyramid : pyramids) {
      for (long c = 0; c < pyramid.info().shape().c(); c++) {
        all.add(folders.get(pyramid) + "c" + c);
      }
    }
    return all;
  }

  /**
   * What n5-viewer has no word for is given in the words of N5's other conventions. Neuroglancer
   * takes the voxel size from here alone, and without {@code scales} must list the folder.
   */
  private Object channel(Pyramid pyramid, Channel channel) {
    Calibration voxel = pyramid.info().calibration();
    List<Axis> axes = axes(pyramid);
    return Json.object(
        "name", channel.name(),
        "color", HexFormat.of().withUpperCase().toHexDigits(channel.rgb(), 6),
        "axes", axes.stream().map(Axis::letter).toList(),
        "units", axes.stream().map(axis -> unit(voxel, axis)).toList(),
        "resolution", axes.stream().map(axis -> voxel.get(axis).step()).toList(),
        "offset", axes.stream().map(axis -> voxel.get(axis).origin()).toList(),
        "scales",
            pyramid.levels().stream()
                .map(level -> axes.stream().map(level.factor()::get).toList())
                .toList());
  }

  /** Neuroglancer refuses {@code pixel}, and n5-viewer fails without {@code pixelResolution}. */
  private static String unit(Calibration voxel, Axis axis) {
    return !voxel.get(axis).physical() ? "" : axis == Axis.T ? "s" : "um";
  }
}
