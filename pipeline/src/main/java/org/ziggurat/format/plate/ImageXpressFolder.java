package org.ziggurat.format.plate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.format.tiff.TiffPlanes;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/**
 * The files in an ImageXpress plate's folder, and in its folders for time points and planes.
 *
 * @param descriptions the HTD files nearest to the top; those further down are copies
 * @param others how many TIFF files have names of another form
 */
record ImageXpressFolder(
    Path root, List<ImageXpressName> images, List<Path> descriptions, int others) {
  private static final Pattern TIME_POINT = Pattern.compile("(?i)TimePoint_[0-9]{1,6}");
  private static final Pattern Z_STEP = Pattern.compile("(?i)ZStep_[0-9]{1,6}");

  /** Lists a folder whose own names are known already. */
  static ImageXpressFolder scan(Path root, List<String> top) throws IOException {
    List<ImageXpressName> images = new ArrayList<>();
    List<Path> descriptions = new ArrayList<>();
    int others = 0;
    record Subfolder(String path, int t, int z) {}
    Deque<Subfolder> waiting = new ArrayDeque<>(List.of(new Subfolder("", 0, -1)));
    while (!waiting.isEmpty()) {
      Subfolder at = waiting.removeFirst();
      boolean isDescribed = !descriptions.isEmpty();
      for (String name : at.path.isEmpty() ? top : FolderListing.names(root.resolve(at.path))) {
        String ending = FileNames.ending(name);
        if (ending.equals("tif") || ending.equals("tiff")) {
          Optional<ImageXpressName> image =
              ImageXpressName.parse(at.path, name, at.t, Math.max(0, at.z));
          image.ifPresent(images::add);
          others += image.isEmpty() ? 1 : 0;
          Limits.checkPieces(root, images.size());
        } else if (ending.equals("htd") && !isDescribed) {
          descriptions.add(root.resolve(at.path + name));
        } else if (at.path.isEmpty() && TIME_POINT.matcher(name).matches()) {
          waiting.add(new Subfolder(name + "/", numberIn(name), -1));
        } else if (at.z < 0 && Z_STEP.matcher(name).matches()) {
          waiting.add(new Subfolder(at.path + name + "/", at.t, numberIn(name)));
        }
      }
    }
    return new ImageXpressFolder(root, images, descriptions, others);
  }

  private static int numberIn(String folder) {
    return Integer.parseInt(folder.substring(folder.indexOf('_') + 1));
  }

  /** What comes before the well in the names; there is one such text for each plate. */
  List<String> plates() {
    return images.stream().map(ImageXpressName::plate).distinct().toList();
  }

  /** The files of the plate that one of several descriptions is named after. */
  ImageXpressFolder describedBy(Path description) {
    String plate = FileNames.stem(description);
    List<ImageXpressName> own =
        plates().size() == 1
            ? images
            : images.stream().filter(image -> image.plate().equals(plate)).toList();
    return new ImageXpressFolder(root, own, List.of(description), others);
  }

  /**
   * Whether more than the names says that this is such a plate. Other programs give files the same
   * names, and those are read as a folder of slices.
   */
  boolean isPlate() {
    if (images.size() <= others) {
      return false;
    }
    ImageXpressName first =
        images.stream().filter(image -> !image.isThumbnail()).findFirst().orElse(null);
    if (first == null) {
      return false;
    }
    StoragePath file = StoragePath.of(root.resolve(first.path()));
    boolean isMarked =
        !descriptions.isEmpty()
            || (plates().size() == 1
                && (first.hasGuid()
                    || images.getLast().path().contains("/")
                    || TiffPlanes.description(file).contains("Plate Name:")));
    return isMarked && TiffPlanes.open(file).isPresent();
  }
}
