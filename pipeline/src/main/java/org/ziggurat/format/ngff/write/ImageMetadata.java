package org.ziggurat.format.ngff.write;

import static org.ziggurat.util.json.Json.object;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.ome.PlaneWriter;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.MetadataPart;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Spacing;
import org.ziggurat.image.Transform;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.util.BuildVersion;

/** The attributes of the group that holds one image or one mask. */
final class ImageMetadata {
  private ImageMetadata() {}

  /** NGFF has a scale and a translation for each axis, and so can mirror but not rotate. */
  static boolean appliesTransforms(ImageInfo info) {
    List<Transform> transforms = info.metadata().transforms();
    return transforms.isEmpty() || transforms.getFirst().map().isDiagonal();
  }

  static Map<String, @Nullable Object> of(
      NgffDriver version, Pyramid pyramid, Summary summary, GroupAttributes user) {
    ImageInfo info = pyramid.info();
    boolean isMask = pyramid.label().isPresent();
    Map<String, @Nullable Object> method =
        object("method", "Ziggurat", "version", BuildVersion.CURRENT);
    Map<String, @Nullable Object> multiscale =
        object(
            "name", info.name(),
            "axes", Axis.ALL.stream().map(axis -> axis(axis, info, user)).toList(),
            "datasets", datasets(pyramid),
            "type", pyramid.method().toString(),
            "metadata", user.fill(NgffNames.MULTISCALE_METADATA, method));
    Map<String, @Nullable Object> ome =
        object(
            "multiscales", List.of(user.fill(NgffNames.MULTISCALE, version.versioned(multiscale))));
    Set<MetadataPart> parts = EnumSet.noneOf(MetadataPart.class);
    if (isMask) {
      Map<String, @Nullable Object> label = object("source", object("image", "../../"));
      ome.put("image-label", user.fill(NgffNames.IMAGE_LABEL, version.versioned(label)));
      // The OME-XML lists no masks.
      Collections.addAll(
          parts,
          MetadataPart.OPTICS,
          MetadataPart.PLANES,
          MetadataPart.MODULOS,
          MetadataPart.VENDOR);
    } else {
      method.put(NgffNames.AUTOMATIC_WINDOWS, Omero.automaticWindows(info, summary));
      ome.put("omero", user.fill(NgffNames.OMERO, version.versioned(Omero.of(info, summary))));
    }
    if (!info.metadata().transforms().isEmpty() && !isPlainMirror(info.metadata().transforms())) {
      parts.add(MetadataPart.TRANSFORMS);
      if (appliesTransforms(info)) {
        Collections.addAll(parts, MetadataPart.VOXEL_SIZE, MetadataPart.ORIGIN);
      }
    }
    if (looksLikeRepetition(info)) {
      parts.add(MetadataPart.PLANES);
    }
    Map<String, @Nullable Object> attributes = version.attributes(ome, user);
    attributes.putAll(user.remainder(info, parts, !isMask));
    return attributes;
  }

  /** Whether the image has planes, though the OME-XML would have the same ones without them. */
  private static boolean looksLikeRepetition(ImageInfo info) {
    PlaneTable planes = info.metadata().planes();
    return !planes.isEmpty()
        && planes.size() <= info.channels().size()
        && PlaneWriter.planesOf(info)
            .equals(
                PlaneWriter.planesOf(
                    info.withMetadata(metadata -> metadata.planes(PlaneTable.NONE))));
  }

  /** Whether the signs of the scale say all that there is to say. */
  private static boolean isPlainMirror(List<Transform> transforms) {
    Affine map = transforms.getFirst().map();
    Affine signs =
        Affine.scaling(
            Math.signum(map.get(0, 0)), Math.signum(map.get(1, 1)), Math.signum(map.get(2, 2)));
    return !signs.equals(Affine.IDENTITY) && transforms.equals(List.of(new Transform("", signs)));
  }

  private static List<Object> datasets(Pyramid pyramid) {
    List<Transform> transforms = pyramid.info().metadata().transforms();
    Affine map =
        transforms.isEmpty() || !appliesTransforms(pyramid.info())
            ? Affine.IDENTITY
            : transforms.getFirst().map();
    List<Object> datasets = new ArrayList<>();
    for (Level level : pyramid.levels()) {
      List<Double> scale = new ArrayList<>();
      List<Double> translation = new ArrayList<>();
      for (Axis axis : Axis.ALL) {
        Spacing spacing = level.calibration().get(axis);
        int row = Axis.SPATIAL.indexOf(axis);
        double factor = row < 0 ? 1 : map.get(row, row);
        scale.add(spacing.step() * factor);
        translation.add(spacing.origin() * factor + (row < 0 ? 0 : map.get(row, Affine.SHIFT)));
      }
      List<Object> steps =
          List.of(
              object("type", "scale", "scale", scale),
              object("type", "translation", "translation", translation));
      datasets.add(
          object("path", Integer.toString(datasets.size()), "coordinateTransformations", steps));
    }
    return datasets;
  }

  private static Object axis(Axis axis, ImageInfo info, GroupAttributes user) {
    String type = axis == Axis.T ? "time" : axis == Axis.C ? "channel" : "space";
    Map<String, @Nullable Object> entry = object("name", axis.letter(), "type", type);
    if (info.calibration().get(axis).physical()) {
      entry.put("unit", axis == Axis.T ? "second" : "micrometer");
    }
    String direction = info.metadata().orientation().get(axis);
    if (direction != null) {
      entry.put("orientation", object("type", "anatomical", "value", direction));
    }
    return user.fill(NgffNames.axisEntry(axis), entry);
  }
}
