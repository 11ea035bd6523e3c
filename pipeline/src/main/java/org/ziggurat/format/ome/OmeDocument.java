package org.ziggurat.format.ome;

import java.util.List;
import java.util.Optional;

/**
 * An OME-XML document.
 *
 * @param uuid of the file that holds it; empty if it has none
 * @param creator the program that wrote it; may be empty
 * @param metadataFile where the images are described, if this document only points there
 */
public record OmeDocument(
    String uuid,
    String creator,
    Optional<String> metadataFile,
    List<OmeImage> images,
    List<OmePlate> plates) {
  public boolean isByZiggurat() {
    return creator.startsWith(OmeXmlWriter.CREATOR);
  }
}
