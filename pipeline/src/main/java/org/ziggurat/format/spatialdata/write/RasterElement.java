package org.ziggurat.format.spatialdata.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.ngff.write.GroupAttributes;
import org.ziggurat.format.ngff.write.Omero;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.Spacing;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;

/** A pyramid as an image or a label element. */
record RasterElement(String name, Pyramid pyramid) {
  /** The groups that hold the elements which Ziggurat writes. */
  static final List<String> KINDS = List.of("images", "labels");

  /**
   * A plan's elements, with names that SpatialData accepts.
   *
   * @param chosen the name for its images, in place of their own
   */
  static List<RasterElement> of(Plan plan, Optional<String> chosen) {
    List<Pyramid> pyramids = plan.pyramids();
    List<String> names =
        FolderNames.identifiers(
            pyramids.stream()
                .map(each -> chosen.filter(_ -> each.label().isEmpty()).orElse(each.info().name()))
                .toList());
    return IntStream.range(0, names.size())
        .mapToObj(i -> new RasterElement(names.get(i), pyramids.get(i)))
        .toList();
  }

  boolean isLabels() {
    return pyramid.info().kind() == ImageInfo.Kind.LABELS && pyramid.info().shape().c() == 1;
  }

  String key() {
    return (isLabels() ? "labels/" : "images/") + name;
  }

  /** Images are cyx or czyx, and labels yx or zyx. */
  List<Axis> axes() {
    return Stream.of(Axis.C, Axis.Z, Axis.Y, Axis.X)
        .filter(
            axis -> axis == Axis.C ? !isLabels() : axis != Axis.Z || pyramid.info().shape().z() > 1)
        .toList();
  }

  /** The attributes of the element's group, as the generation of a Zarr version has them. */
  Map<String, @Nullable Object> attributes(ZarrVersion zarr, Summary summary) {
    ImageInfo info = pyramid.info();
    GroupAttributes user = new GroupAttributes(info.metadata().user());
    boolean isV3 = zarr == ZarrVersion.V3;
    Map<String, @Nullable Object> multiscale = user.fill(NgffNames.MULTISCALE, multiscale());
    Map<String, @Nullable Object> ome = object("multiscales", List.of(multiscale));
    if (!isV3) {
      multiscale.put("version", "0.4");
    }
    if (!isLabels()) {
      ome.put("omero", user.fill(NgffNames.OMERO, Omero.of(withDistinctChannels(info), summary)));
      multiscale.put(
          "metadata",
          user.fill(
              NgffNames.MULTISCALE_METADATA,
              object(NgffNames.AUTOMATIC_WINDOWS, Omero.automaticWindows(info, summary))));
    } else if (!isV3 || !info.metadata().user().section(NgffNames.IMAGE_LABEL).isEmpty()) {
      ome.put(
          "image-label", user.fill(NgffNames.IMAGE_LABEL, object("version", isV3 ? "0.5" : "0.4")));
    }
    Map<String, @Nullable Object> attributes =
        user.around(ome, isV3 ? Optional.of("0.5-dev-spatialdata") : Optional.empty());
    attributes.put("spatialdata_attrs", object("version", isV3 ? "0.3" : "0.1"));
    attributes.putAll(user.remainder(info, partsWithNoPlace(), !isLabels()));
    return attributes;
  }

  private Set<MetadataPart> partsWithNoPlace() {
    Set<MetadataPart> parts =
        EnumSet.of(
            MetadataPart.TIME_STEP,
            MetadataPart.OPTICS,
            MetadataPart.PLANES,
            MetadataPart.MODULOS,
            MetadataPart.ORIENTATION,
            MetadataPart.VENDOR);
    Calibration voxel = pyramid.info().calibration();
    // An affine does not say which part of it is the voxel size, and a plane has no z.
    if (!pyramid.info().metadata().transforms().isEmpty()
        || voxel.t().origin() != 0
        || (!axes().contains(Axis.Z) && !voxel.z().equals(Spacing.UNKNOWN))) {
      Collections.addAll(
          parts, MetadataPart.VOXEL_SIZE, MetadataPart.ORIGIN, MetadataPart.TRANSFORMS);
    }
    return parts;
  }

  /**
   * SpatialData works out each level's scale from its shape, so the levels' own say nothing more.
   */
  private Map<String, @Nullable Object> multiscale() {
    List<Object> datasets = new ArrayList<>();
    for (Level level : pyramid.levels()) {
      Object scale =
          object("type", "scale", "scale", each(axis -> (double) level.factor().get(axis)));
      datasets.add(
          object(
              "path",
              Integer.toString(datasets.size()),
              "coordinateTransformations",
              List.of(scale)));
    }
    return object(
        "name",
        name,
        "axes",
        each(axis -> object("name", axis.letter(), "type", axis == Axis.C ? "channel" : "space")),
        "datasets",
        datasets,
        "coordinateTransformations",
        new CoordinateTransforms(pyramid.info(), axes()).toJson());
  }

  private <T> List<T> each(Function<Axis, T> value) {
    return axes().stream().map(value).toList();
  }

  /** Channels are chosen by name there, so no two may share one. */
  private static ImageInfo withDistinctChannels(ImageInfo info) {
    Set<String> taken = new HashSet<>();
    List<Channel> channels = new ArrayList<>();
    for (Channel channel : info.channels()) {
      String label = channel.name();
      for (int copy = 2; !taken.add(label); copy++) {
        label = channel.name() + " " + copy;
      }
      channels.add(channel.withName(label));
    }
    return info.withChannels(channels);
  }
}
