package org.ziggurat.format.plate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.util.FileNames;

/** A plate from Harmony, CellVoyager or ImageXpress, opened by its folder or by its index. */
public final class PlateFormat implements InputFormat {
  /** MetaXpress saves a plate in a folder for its number, inside one for the date. */
  private static final int DEEPEST = 2;

  /** A folder of many other folders is given up on after this many. */
  private static final int MOST_SEARCHED = 4;

  /** A plate that has been recognised, but not yet read. */
  @FunctionalInterface
  private interface Found {
    PlateIndex read() throws IOException;
  }

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    if (!input.isLocal() || (input.isFolder() && settings.has(Options.PATTERN))) {
      return Optional.empty();
    }
    Optional<Found> found = input.isFolder() ? inFolder(input.path(), 0) : byIndex(input);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Dataset plate = new PlateAssembler(found.get().read(), settings).assemble();
    return Optional.of(
        plate.files().contains(input.file()) ? plate : plate.plusFiles(List.of(input.file())));
  }

  /** Whether a folder is a plate's own, and not one above that. No index is read. */
  public static boolean isPlate(Path folder) throws IOException {
    return inFolder(folder, DEEPEST).isPresent();
  }

  private static Optional<Found> byIndex(Probe index) throws IOException {
    Path file = index.path();
    if (HarmonyIndex.isIn(index.head())) {
      return Optional.of(() -> new HarmonyIndex(file));
    }
    if (CellVoyagerIndex.isPartOfOne(index.head())) {
      boolean isList = FileNames.ending(file.toString()).equals("mlf");
      Path list = isList ? file : file.resolveSibling(CellVoyagerIndex.NAME);
      return Optional.of(() -> new CellVoyagerIndex(list));
    }
    if (!Htd.isIn(index.head())) {
      return Optional.empty();
    }
    Path folder = file.resolveSibling("");
    ImageXpressFolder files =
        ImageXpressFolder.scan(folder, FolderListing.names(folder)).describedBy(file);
    if (files.images().isEmpty() && files.others() == 0) {
      throw new ZigguratException(
          file
              + " describes a plate, but none of its images lie beside it; copy the whole folder.");
    }
    return files.isPlate() ? Optional.of(() -> new ImageXpressIndex(files)) : Optional.empty();
  }

  private static Optional<Found> inFolder(Path folder, int depth) throws IOException {
    for (Path place : List.of(folder, folder.resolve("Images"), folder.resolve("images"))) {
      for (String name : HarmonyIndex.NAMES) {
        Path file = place.resolve(name);
        // A file with one of Harmony's own two endings is its index, however damaged.
        if (Files.isRegularFile(file)
            && (!name.equals("Index.xml") || HarmonyIndex.isIn(Probe.of(file).head()))) {
          return Optional.of(() -> new HarmonyIndex(file));
        }
      }
    }
    Path list = folder.resolve(CellVoyagerIndex.NAME);
    if (Files.isRegularFile(list)) {
      return Optional.of(() -> new CellVoyagerIndex(list));
    }
    List<String> names = FolderListing.names(folder);
    ImageXpressFolder files = ImageXpressFolder.scan(folder, names);
    if (files.isPlate()) {
      return Optional.of(() -> new ImageXpressIndex(files));
    }
    boolean holdsImages = names.stream().anyMatch(name -> !FileNames.stem(name).equals(name));
    return holdsImages || depth == DEEPEST ? Optional.empty() : below(folder, names, depth);
  }

  /** The plate in a folder's only subfolder. */
  private static Optional<Found> below(Path folder, List<String> names, int depth)
      throws IOException {
    List<Path> subfolders =
        names.stream()
            .filter(name -> name.indexOf('\uFFFD') < 0) // Bytes that did not decode name no file.
            .map(folder::resolve)
            .filter(Files::isDirectory)
            .limit(MOST_SEARCHED)
            .toList();
    for (Path subfolder : subfolders) {
      Optional<Found> found =
          Files.isReadable(subfolder) ? inFolder(subfolder, depth + 1) : Optional.empty();
      if (found.isPresent() && subfolders.size() > 1) {
        throw new UnknownFormatException(
            new ZigguratException(
                "%s holds several folders, with a plate in %s; name the one that you mean."
                    .formatted(folder, subfolder.getFileName())));
      }
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }
}
