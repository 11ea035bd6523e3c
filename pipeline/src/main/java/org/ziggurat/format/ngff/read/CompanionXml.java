package org.ziggurat.format.ngff.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.ome.OmeDocument;
import org.ziggurat.format.ome.OmeImage;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.format.ome.PlaneWriter;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.PlaneTable;
import org.ziggurat.image.Plate;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.json.Json;

/**
 * Reads {@code OME/METADATA.ome.xml} for what NGFF has no key for: optics, planes and folded axes.
 * Before OME-Zarr 0.4, bioformats2raw kept voxel sizes and names only there as well.
 */
final class CompanionXml {
  private CompanionXml() {}

  /**
   * Adds what the XML of a store says of those of its images that still have the same shapes.
   *
   * @param paths each series' group below the store
   */
  static Dataset described(Dataset dataset, StoragePath store, ZarrNode root, List<String> paths) {
    boolean isLegacy =
        root.attributes().get("bioformats2raw.layout").isPresent()
            && dataset.format().matches(".* 0\\.[123]")
            && dataset.plate().isEmpty();
    StoragePath inside = store.resolve(NgffNames.XML_GROUP).resolve(NgffNames.XML);
    StoragePath xml =
        isLegacy && !inside.isRegularFile() ? store.resolveSibling(NgffNames.XML) : inside;
    if (!xml.isRegularFile()) {
      return dataset;
    }
    Set<String> notes = new LinkedHashSet<>();
    try {
      OmeDocument document = parse(xml);
      Map<String, Integer> indices = indices(root, document, dataset, paths);
      List<Series> described = new ArrayList<>();
      for (Series series : dataset.series()) {
        int index = indices.getOrDefault(paths.get(described.size()), Integer.MAX_VALUE);
        OmeImage image = index < document.images().size() ? document.images().get(index) : null;
        if (image == null || !image.size().equals(series.image().info().shape())) {
          notes.add(
              xml
                  + " does not describe every image as it is now; its facts of those are left"
                  + " out.");
          described.add(series);
        } else {
          Source source =
              ((ArraySource) series.image())
                  .withInfo(
                      info -> withFacts(isLegacy ? calibrated(info, image) : info, image, notes));
          described.add(new Series(source, series.labels()));
        }
      }
      return dataset
          .withSeries(described)
          .plusNotes(List.copyOf(notes))
          .plusFiles(isLegacy ? List.of(xml) : List.<StoragePath>of());
    } catch (ZigguratException e) {
      // A server that fails must not pass for a damaged file.
      if (isLegacy || e instanceof CancelledException || e.getCause() instanceof IOException) {
        throw e;
      }
      return dataset.plusNotes(
          List.of(xml + " is damaged or too large, so its optics and planes are left out."));
    }
  }

  /** The same for one image of a collection or a plate on a disk, which has been opened alone. */
  static Dataset describedByParent(Dataset dataset, StoragePath image) {
    String path = image.fileName();
    StoragePath store = image.hasHighLatency() || !path.matches("\\d+") ? null : image.parent();
    for (int up = 0; up < 3 && store != null; up++, store = store.parent()) {
      if (store.resolve(NgffNames.XML_GROUP).resolve(NgffNames.XML).isRegularFile()) {
        StoragePath found = store;
        List<String> paths = List.of(path);
        return ZarrNode.open(found)
            .map(root -> described(dataset, found, root, paths))
            .orElse(dataset);
      }
      path = store.fileName() + "/" + path;
    }
    return dataset;
  }

  private static OmeDocument parse(StoragePath xml) {
    try {
      if (xml.size() > Json.LARGEST_DOCUMENT) {
        throw ZigguratException.unsupported(xml, "more than 64 MiB of metadata");
      }
      return OmeXml.parse(new String(xml.readAllBytes(), UTF_8), xml);
    } catch (IOException e) {
      throw ZigguratException.unreadable(xml, e);
    }
  }

  /** By a group's path, the index of its image in the XML. */
  private static Map<String, Integer> indices(
      ZarrNode root, OmeDocument document, Dataset dataset, List<String> paths) {
    if (paths.equals(List.of(""))) {
      return document.images().size() == 1 ? Map.of("", 0) : Map.of();
    }
    Map<String, Integer> indices = new HashMap<>();
    List<String> listed = ZarrImageFinder.listedSeries(root);
    for (int index = 0; index < listed.size(); index++) {
      indices.put(listed.get(index), index);
    }
    if (listed.isEmpty()) {
      IntStream.range(0, document.images().size()).forEach(index -> indices.put("" + index, index));
      dataset.plate().ifPresent(plate -> addWells(plate, document, paths, indices));
    }
    return indices;
  }

  /** Early bioformats2raw listed no series, which leaves the XML's own plate to go by. */
  private static void addWells(
      Plate plate, OmeDocument document, List<String> paths, Map<String, Integer> indices) {
    Map<String, Integer> byId = new HashMap<>();
    IntStream.range(0, document.images().size())
        .forEach(index -> byId.put(document.images().get(index).id(), index));
    Map<List<Long>, List<String>> wells = new HashMap<>();
    document.plates().stream()
        .limit(1)
        .flatMap(each -> each.wells().stream())
        .forEach(well -> wells.put(List.of(well.row(), well.column()), well.imageIds()));
    for (Plate.Well well : plate.wells()) {
      List<String> ids =
          wells.getOrDefault(List.of((long) well.row(), (long) well.column()), List.of());
      for (int field = 0; ids.size() == well.fields().size() && field < ids.size(); field++) {
        indices.put(
            paths.get(well.fields().get(field)),
            byId.getOrDefault(ids.get(field), Integer.MAX_VALUE));
      }
    }
  }

  /** Planes that only repeat the image's position and its channels' exposures are left out. */
  private static ImageInfo withFacts(ImageInfo info, OmeImage image, Set<String> notes) {
    ImageInfo all = image.addFactsTo(info, notes::add);
    ImageInfo without = all.withMetadata(metadata -> metadata.planes(PlaneTable.NONE));
    boolean isRepetition =
        info.metadata().planes().isEmpty()
            && all.metadata().planes().equals(PlaneWriter.planesOf(without));
    return isRepetition ? without : all;
  }

  private static ImageInfo calibrated(ImageInfo info, OmeImage image) {
    return OmeroChannel.named(image.channels(), info)
        .withCalibration(image.calibration())
        .withName(image.name().isEmpty() ? info.name() : image.name());
  }
}
