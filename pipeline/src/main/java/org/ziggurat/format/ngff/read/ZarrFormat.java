package org.ziggurat.format.ngff.read;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.ziggurat.error.TableInputException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.format.zarr.read.ZarrTableReader;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Source;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** OME-Zarr and plain Zarr, opened at the root of a store or at any node inside it. */
public final class ZarrFormat implements InputFormat {

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) {
    StoragePath given = input.file().absolute();
    return storeBesideXml(given)
        .or(() -> MetadataFolders.nodeAt(input, ZarrNode.MARKERS))
        .or(() -> MetadataFolders.nodeAbove(given, ZarrNode.MARKERS).filter(ZarrFormat::isArray))
        .flatMap(path -> ZarrNode.open(path).map(node -> read(path, node, settings)));
  }

  private static boolean isArray(StoragePath path) {
    return ZarrNode.open(path).filter(ZarrNode::isArray).isPresent();
  }

  /**
   * The store that a METADATA.ome.xml describes. bioformats2raw puts that in the store's OME group;
   * its early versions put it beside the store.
   */
  private static Optional<StoragePath> storeBesideXml(StoragePath path) {
    StoragePath folder =
        path.fileName().equals(NgffNames.XML) ? requireNonNull(path.parent()) : path;
    if (!folder.resolve(NgffNames.XML).isRegularFile()) {
      return Optional.empty();
    }
    StoragePath store =
        folder.fileName().equals("OME")
            ? requireNonNull(folder.parent())
            : folder.resolve("data.zarr");
    return MetadataFolders.nodeIn(store, ZarrNode.MARKERS);
  }

  private static Dataset read(StoragePath path, ZarrNode node, Settings settings) {
    // On a server, looking for an early table would cost every image a request.
    if (ZarrTableReader.isTable(node)
        || (path.localPath().isPresent() && ZarrTableReader.isUnmarkedTable(node))) {
      throw new TableInputException(path);
    }
    DatasetBuilder builder = new DatasetBuilder(path, "Zarr v" + node.version());
    builder.setFillGaps(settings.has(Options.FILL_GAPS));

    if (node.isArray() && addAsLevel(path, builder)) {
      return builder.build();
    }
    builder.addFile(path);
    if (NgffImage.isImage(node) && isListedLabel(path)) {
      builder.setFormat(ZarrImageFinder.omeFormat(NgffImage.version(node)));
      return builder.add(NgffImage.open(node, node.store().name(), true, builder)).build();
    }
    ZarrImageFinder finder = new ZarrImageFinder(builder);
    finder.read(node, FileNames.stem(node.store().name()));
    Dataset dataset = builder.build();
    if (!dataset.format().startsWith(ZarrImageFinder.omeFormat(""))) {
      return dataset;
    }
    return NgffImage.isImage(node)
            && !path.resolve(NgffNames.XML_GROUP).resolve(NgffNames.XML).isRegularFile()
        ? CompanionXml.describedByParent(dataset, path)
        : CompanionXml.described(dataset, path, node, finder.paths());
  }

  /** Some writers mark a label image only by listing it in the group above. */
  private static boolean isListedLabel(StoragePath image) {
    return Optional.ofNullable(image.parent())
        .filter(group -> group.fileName().equals("labels"))
        .flatMap(ZarrNode::open)
        .filter(
            group ->
                NgffImage.ome(group).get("labels").raw() instanceof List<?> names
                    && names.contains(image.fileName()))
        .isPresent();
  }

  /** Adds an array with the axes and calibration of the image that lists it, if one does. */
  private static boolean addAsLevel(StoragePath array, DatasetBuilder builder) {
    StoragePath group = array.parent();
    String key = array.fileName();
    for (int up = 0; up < 2 && group != null; up++, group = group.parent()) {
      Optional<ZarrNode> parent =
          Optional.of(group)
              .filter(StoragePath::isDirectory)
              .flatMap(ZarrNode::open)
              .filter(NgffImage::isImage);
      if (parent.isPresent()) {
        Optional<Source> level = NgffImage.level(parent.get(), key, isListedLabel(group), builder);
        if (level.isPresent()) {
          builder.add(level.get()).addFile(group);
          builder.note("This is the level \"" + key + "\" of " + group + ", without its labels.");
          return true;
        }
      }
      key = group.fileName() + "/" + key;
    }
    return false;
  }
}
