package org.ziggurat.format.ngff.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.ome.OmeImage;
import org.ziggurat.format.ome.OmeXml;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.storage.StoragePath;

/** Before OME-Zarr 0.4, bioformats2raw kept voxel sizes and names only in its OME-XML file. */
final class LegacyCollection {
  static final String XML = "METADATA.ome.xml";

  private static final long LARGEST_XML = 32 << 20;

  private LegacyCollection() {}

  /** Adds the metadata of the XML in or beside the store, if its images have the same shapes. */
  static Dataset described(Dataset dataset, StoragePath store) {
    Optional<StoragePath> xml =
        Stream.of(store.resolve("OME").resolve(XML), store.resolveSibling(XML))
            .filter(StoragePath::isRegularFile)
            .findFirst();
    if (xml.isEmpty() || dataset.plate().isPresent()) {
      return dataset;
    }
    List<OmeImage> images = imagesIn(xml.get());
    List<Coords> shapes =
        dataset.series().stream().map(series -> series.image().info().shape()).toList();
    if (!images.stream().map(OmeImage::size).toList().equals(shapes)) {
      return dataset;
    }
    List<Series> described = new ArrayList<>();
    for (Series series : dataset.series()) {
      OmeImage image = images.get(described.size());
      Source source = ((ArraySource) series.image()).withInfo(info -> describe(info, image));
      described.add(new Series(source, series.labels()));
    }
    return dataset.withSeries(described).plusFiles(List.of(xml.get()));
  }

  private static List<OmeImage> imagesIn(StoragePath xml) {
    try {
      if (xml.size() > LARGEST_XML) {
        throw ZigguratException.unsupported(xml, "more than 32 MiB of metadata");
      }
      return OmeXml.parse(new String(xml.readAllBytes(), UTF_8), xml).images();
    } catch (IOException e) {
      throw ZigguratException.unreadable(xml, e);
    }
  }

  private static ImageInfo describe(ImageInfo info, OmeImage image) {

    return OmeroChannel.apply(image.channels(), info)
        .withCalibration(image.calibration())
        .withName(image.name().isEmpty() ? info.name() : image.name());
  }
}
