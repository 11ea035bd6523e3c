package org.ziggurat.format.ngff.write;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ziggurat.format.FolderNames;
import org.ziggurat.format.ngff.NgffNames;
import org.ziggurat.format.zarr.copy.AttachmentCopy;
import org.ziggurat.format.zarr.write.ZarrVersion;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.UserData;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.receipt.FolderFiles;
import org.ziggurat.receipt.Inventory;

/**
 * Where the images and masks of a plan go: one image at the root, several in numbered groups, and
 * those of a plate in its wells.
 */
final class NgffLayout {
  final Optional<PlateLayout> plate;

  /** What users have added to the dataset's root. */
  final UserData root;

  /** A plate's are in the order of its rows and columns, which Bio-Formats expects of the XML. */
  final List<Pyramid> images;

  /** The names in each {@code labels} group, by its path. */
  final Map<String, List<String>> labels = new LinkedHashMap<>();

  private final Plan plan;
  private final Dataset dataset;
  private final List<Pyramid> pyramids;
  private final IdentityHashMap<Pyramid, String> paths = new IdentityHashMap<>();

  NgffLayout(Plan plan, Dataset dataset) {
    this.plan = plan;
    this.dataset = dataset;
    pyramids = plan.pyramids();
    plate = PlateLayout.of(dataset);
    root = dataset.group("");
    images =
        pyramids.stream()
            .filter(pyramid -> pyramid.label().isEmpty())
            .sorted(
                Comparator.comparingLong(
                    image -> plate.map(wells -> wells.rank(image.series())).orElse(0L)))
            .toList();
    Map<Integer, String> imagePaths =
        plate.isPresent() ? plate.get().imagePaths() : new HashMap<>();
    for (Pyramid image : images) {
      imagePaths.putIfAbsent(
          image.series(), images.size() == 1 ? "" : Integer.toString(imagePaths.size()));
    }
    for (Pyramid pyramid : pyramids) {
      String path = requireNonNull(imagePaths.get(pyramid.series()));
      if (pyramid.label().isPresent()) {
        List<String> names =
            FolderNames.forFolders(
                dataset.series().get(pyramid.series()).labels().stream()
                    .map(label -> label.info().name())
                    .toList());
        String group = child(path, "labels");
        labels.put(group, names);
        path = group + "/" + names.get(pyramid.label().getAsInt());
      }
      paths.put(pyramid, path);
    }
  }

  /** The path of a pyramid's group, which is empty for the root. */
  String pathOf(Pyramid pyramid) {
    return requireNonNull(paths.get(pyramid));
  }

  /** An image at the root shares its group with the dataset. */
  UserData userDataOf(Pyramid pyramid) {
    UserData own = pyramid.info().metadata().user();
    return pathOf(pyramid).isEmpty() ? own.plus(root) : own;
  }

  /** The tables and the like of every group. */
  List<AttachmentCopy> attachments(ZarrVersion zarr) {
    Map<String, UserData> groups = new LinkedHashMap<>(Map.of("", root));
    plate.ifPresent(wells -> groups.putAll(wells.userData()));
    pyramids.forEach(pyramid -> groups.put(pathOf(pyramid), userDataOf(pyramid)));
    List<AttachmentCopy> copies = new ArrayList<>();
    groups.forEach((path, user) -> copies.addAll(AttachmentCopy.allOf(user, path, zarr)));
    return copies;
  }

  static String child(String path, String name) {
    return path.isEmpty() ? name : path + "/" + name;
  }

  boolean isCollection() {
    return plate.isEmpty() && images.size() > 1;
  }

  Inventory inventory(ZarrVersion zarr) {
    List<FolderFiles> folders = new ArrayList<>();
    for (Pyramid pyramid : pyramids) {
      String kind = pyramid.label().isPresent() ? "mask" : "image";
      folders.add(zarr.pyramidFiles(pathOf(pyramid), kind, pyramid, Axis.ALL));
    }
    labels.forEach((path, names) -> folders.add(zarr.groupFiles(path, "labels " + names)));
    if (plate.isPresent()) {
      folders.add(zarr.groupFiles("", "plate"));
      plate.get().rowPaths().forEach(row -> folders.add(zarr.groupFiles(row, "row")));
      plate.get().wellKinds().forEach((path, kind) -> folders.add(zarr.groupFiles(path, kind)));
    } else if (isCollection()) {
      folders.add(zarr.groupFiles("", "collection"));
    }
    folders.add(zarr.groupFiles(NgffNames.XML_GROUP, "series").metadata(NgffNames.XML));
    FeatureTables tables = new FeatureTables(plan, dataset, this, zarr);
    tables.listedIn(attachments(zarr)).forEach(copy -> folders.addAll(copy.files()));
    folders.addAll(tables.files());
    return Inventory.of(folders);
  }
}
