package org.ziggurat.format.ngff.read;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.ziggurat.format.chunked.ArraySource;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.kit.DatasetBuilder;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.image.Attachment;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.UserData;
import org.ziggurat.util.json.JsonValue;

/** Finds the images in a Zarr node, whatever kind of node it is. */
final class ZarrImageFinder {
  private final DatasetBuilder builder;

  /** The path of each series' node below the first. */
  private final List<String> paths = new ArrayList<>();

  ZarrImageFinder(DatasetBuilder builder) {
    this.builder = builder;
  }

  List<String> paths() {
    return paths;
  }

  /** Adds the node's images to the dataset, and their plate if they lie on one. */
  void read(ZarrNode node, String name) {
    if (NgffImage.ome(node).get("scene").isPresent()) {
      builder.note(
          node.store()
              + " has a scene that places its images relative to one another; it is left out.");
    }
    if (NgffImage.ome(node).get("plate").isPresent()) {
      builder.setFormat(omeFormat(""));
      new PlateReader(this, builder).read(node, name);
    } else if (node.isArray()) {
      readArray(node, name, "", UserData.NONE);
    } else {
      readGroup(node, name, "", UserData.NONE);
    }
  }

  static String omeFormat(String version) {
    return ("OME-Zarr " + version).strip();
  }

  /** The paths of the images that a store's OME group lists. */
  static List<String> listedSeries(ZarrNode root) {
    return root.child(NgffNames.XML_GROUP).stream()
        .flatMap(group -> NgffImage.ome(group).get("series").items().stream())
        .map(JsonValue::asText)
        .toList();
  }

  /**
   * Reads a group. Only the root has a like in an output, so the attributes of the groups between
   * that and an image go with the image.
   *
   * @param prefix its path with a slash at the end; empty for the root
   */
  private void readGroup(ZarrNode node, String name, String prefix, UserData above) {
    builder.visit((int) prefix.chars().filter(c -> c == '/').count());
    JsonValue metadata = NgffImage.ome(node);
    if (NgffImage.isImage(node)) {
      readImage(node, name, prefix.replaceFirst("/$", ""), above);
      return;
    }
    boolean isLabels =
        metadata.get("labels").raw() instanceof List && node.store().name().equals("labels");
    UserData own = isLabels ? UserAttributes.of(node, "labels") : UserAttributes.of(node);
    UserData inherited = prefix.isEmpty() ? above : own.plus(above);
    Predicate<String> isOwn;
    if (metadata.get("well").isPresent()) {
      isOwn = new PlateReader(this, builder).readWell(node, name, prefix, inherited)::contains;
      own =
          own.plus(
              NgffNames.WELL, UserAttributes.except(metadata.get("well"), "images", "version"));
    } else if (metadata.get("bioformats2raw.layout").isPresent()
        && !metadata.get("plate").isPresent()) {
      Set<String> folders = new HashSet<>(List.of(NgffNames.XML_GROUP));
      readCollection(node, name, prefix, inherited)
          .forEach(path -> folders.add(path.replaceFirst("/.*", "")));
      isOwn = folders::contains;
    } else if (isLabels) {
      for (Source label : NgffImage.labelsIn(node, builder)) {
        add(Series.of(label), prefix + label.info().name());
      }
      isOwn = _ -> true;
    } else {
      int before = paths.size();
      search(node, prefix, inherited);
      List<String> found = List.copyOf(paths.subList(before, paths.size()));
      isOwn =
          key ->
              !key.equals("tables")
                  || found.stream().anyMatch(path -> path.startsWith(prefix + "tables/"));
    }
    List<Attachment> attachments = UserAttributes.attachmentsOf(node, false, isOwn, builder);
    if (prefix.isEmpty()) {
      builder.addGroup("", own.withAttachments(attachments));
    } else {
      attachments.forEach(
          each -> builder.note(each.folder() + " belongs to no single image, and is left out."));
    }
  }

  private void search(ZarrNode group, String prefix, UserData above) {
    for (String key : MetadataFolders.folders(group.store())) {
      ZarrNode child = group.child(key).orElse(null);
      if (child == null) {
        builder.note("The folder " + prefix + key + " has no Zarr metadata, and is left out.");
        continue;
      }
      // AnnData keeps a table as a group of arrays, some of which have two dimensions.
      if (child.attributes().get("encoding-type").isPresent()) {
        if (!prefix.matches("(.*/)?tables/")) {
          builder.note("The table " + prefix + key + " is not in a tables group, and is left out.");
        }
        continue;
      }
      if (!child.isArray()) {
        readGroup(child, prefix + key, prefix + key + "/", above);
      } else if (child.couldBeImage()) {
        readArray(child, prefix + key, prefix + key, above);
      } else {
        builder.note("The array " + prefix + key + " is not an image, and is left out.");
      }
    }
  }

  private void readArray(ZarrNode node, String name, String path, UserData above) {
    ArraySource image = new ArrayAttributes(node).open(name, builder::note);
    UserData user = image.info().metadata().user().plus(above);
    add(
        Series.of(image.withInfo(info -> info.withMetadata(metadata -> metadata.user(user)))),
        path);
  }

  /** Gives the index of the series. */
  int readImage(ZarrNode node, String name, String path, UserData above) {
    builder.setFormat(omeFormat(NgffImage.version(node)));
    add(NgffImage.read(node, name, above, builder), path);
    return paths.size() - 1;
  }

  private void add(Series series, String path) {
    builder.add(series);
    paths.add(path);
  }

  /**
   * Reads a bioformats2raw collection, and gives its images' paths. Its OME group lists them;
   * without that list they are numbered from zero.
   */
  private List<String> readCollection(ZarrNode root, String name, String prefix, UserData above) {
    List<String> listed = listedSeries(root);
    if (listed.isEmpty()) {
      long count =
          MetadataFolders.folders(root.store()).stream().filter(key -> key.matches("\\d+")).count();
      listed = LongStream.range(0, count).mapToObj(Long::toString).toList();
    }
    for (String path : listed) {
      readImage(
          root.require(path, "the image"),
          listed.size() == 1 ? name : name + " " + path,
          prefix + path,
          above);
    }
    return listed;
  }
}
