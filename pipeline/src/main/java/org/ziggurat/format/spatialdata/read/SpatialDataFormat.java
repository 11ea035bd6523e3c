package org.ziggurat.format.spatialdata.read;

import java.util.List;
import java.util.Optional;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.ngff.read.NgffImage;
import org.ziggurat.format.ngff.read.UserAttributes;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.format.zarr.read.ZarrTableReader;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** The root of a SpatialData store. Its raster elements are OME-NGFF images, and open as such. */
public final class SpatialDataFormat implements InputFormat {
  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    return MetadataFolders.nodeAt(input, ZarrNode.MARKERS)
        .flatMap(
            path ->
                ZarrNode.open(path)
                    .filter(SpatialDataFormat::isRoot)
                    .map(root -> read(path, root)));
  }

  /** An element carries the same attribute as the root, but has {@code multiscales} beside it. */
  private static boolean isRoot(ZarrNode node) {
    return node.attributes().get("spatialdata_attrs").isPresent()
        && !NgffImage.isImage(node)
        && !ZarrTableReader.isTable(node);
  }

  private static Dataset read(StoragePath path, ZarrNode root) {
    DatasetBuilder builder = new DatasetBuilder(path, "SpatialData").addFile(path);
    for (String kind : List.of("images", "labels")) {
      for (String name : MetadataFolders.folders(root.store().folder(kind))) {
        ZarrNode element = root.require(kind + "/" + name, "the metadata of");
        builder.add(NgffImage.open(element, name, kind.equals("labels"), builder));
      }
    }
    List<Attachment> attachments =
        UserAttributes.attachmentsOf(root, true, List.of("images", "labels")::contains, builder);
    builder.addGroup("", UserAttributes.of(root).withAttachments(attachments));
    return builder.build();
  }
}
