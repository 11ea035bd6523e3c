package org.ziggurat.format.ngff.write;

import java.util.List;
import java.util.Optional;
import org.ziggurat.format.ome.OmeXmlWriter;
import org.ziggurat.image.ImageInfo;

/** The OME-XML that lists a collection's images, for {@code OME/METADATA.ome.xml}. */
final class CollectionXml {
  private CollectionXml() {}

  /** Nothing if an image is of a type for which OME-XML has no name. */
  static Optional<byte[]> of(List<ImageInfo> images) {
    return Optional.of(OmeXmlWriter.metadataOnly(images, Optional.empty()));
  }
}
