package org.ziggurat.format.spatialdata.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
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
import org.ziggurat.format.ngff.write.ImageMetadata;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Channel;
import org.ziggurat.image.ImageInfo;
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
    Map<String, @Nullable Object> multiscale = multiscale();
    Map<String, @Nullable Object> ome = object("multiscales", List.of(multiscale));
    if (!isLabels()) {
      ome.put("omero", ImageMetadata.omero(withDistinctChannels(pyramid.info()), summary));
    }
    if (zarr == ZarrVersion.V3) {
      ome.put("version", "0.5-dev-spatialdata");
      return object("ome", ome, "spatialdata_attrs", object("version", "0.3"));
    }
    multiscale.put("version", "0.4");
    if (isLabels()) {
      ome.put("image-label", object("version", "0.4"));
    }
    ome.put("spatialdata_attrs", object("version", "0.1"));
    return ome;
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
        List.of(toGlobal()));
  }

  private Object toGlobal() {
    Calibration voxel = pyramid.info().calibration();
    Map<String, @Nullable Object> scale = transform("scale", each(axis -> voxel.get(axis).step()));
    if (axes().stream().allMatch(axis -> voxel.get(axis).origin() == 0)) {
      return scale;
    }
    Object shift = transform("translation", each(axis -> voxel.get(axis).origin()));
    return object(
        "type",
        "sequence",
        "transformations",
        List.of(scale, shift),
        "input",
        scale.get("input"),
        "output",
        scale.get("output"));
  }

  private Map<String, @Nullable Object> transform(String type, List<?> values) {
    String letters = String.join("", each(Axis::letter));
    return object(
        "type",
        type,
        type,
        values,
        "input",
        system(letters, Calibration.NONE),
        "output",
        system("global", pyramid.info().calibration()));
  }

  private Object system(String systemName, Calibration voxel) {
    return object(
        "name",
        systemName,
        "axes",
        each(
            axis ->
                axis == Axis.C
                    ? object("name", "c", "type", "channel")
                    : object(
                        "name",
                        axis.letter(),
                        "type",
                        "space",
                        "unit",
                        voxel.get(axis).physical() ? "micrometer" : "unit")));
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
      channels.add(new Channel(label, channel.rgb()));
    }
    return info.withChannels(channels);
  }
}
