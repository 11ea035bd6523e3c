package org.ziggurat.format.ngff.write;

import java.util.List;
import java.util.Optional;
import org.ziggurat.format.ome.OmeElements;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.util.xml.XmlWriter;

/** The OME-XML that lists a collection's images, for {@code OME/METADATA.ome.xml}. */
final class CollectionXml {
  private CollectionXml() {}

  /** Nothing if an image is of a type for which OME-XML has no name. */
  static Optional<byte[]> of(List<ImageInfo> images) {
    if (!images.stream().map(ImageInfo::type).allMatch(OmeElements::canName)) {
      return Optional.empty();
    }
    XmlWriter xml = OmeElements.document();
    for (int index = 0; index < images.size(); index++) {
      OmeElements.openImage(xml, index, images.get(index), false);
      xml.empty("MetadataOnly").close().close();
    }
    return Optional.of(xml.finish());
  }
}
