package org.ziggurat.convert.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ziggurat.error.MissingMemberException;
import org.ziggurat.error.TableInputException;
import org.ziggurat.error.UnknownFormatException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.plate.PlateFormat;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.format.slices.JoinedSlices;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.FoundInput;
import org.ziggurat.image.SourceFile;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.util.FileNames;

/** Decides which files and folders make one input, where nobody is there to name it. */
public final class InputFinder {
  /** A folder that holds one of these is one input, with all that lies below it. */
  private static final List<String> MARKERS =
      List.of(
          "zarr.json",
          ".zarray",
          ".zgroup",
          "attributes.json",
          "ziggurat.json",
          "NDTiff.index",
          "Full resolution/NDTiff.index",
          "DICOMDIR",
          "TileConfiguration.txt",
          "TileConfiguration.registered.txt");

  /** A store's markers may be copied last. */
  private static final Set<String> STORE_ENDINGS = Set.of("zarr", "n5");

  /** Endings of images that many other files have too. */
  private static final Set<String> COMMON_ENDINGS =
      Set.of("xml", "map", "raw", "img", "h5", "hdf5");

  private InputFinder() {}

  /** Whether a folder is one input with all below it. This opens no image. */
  public static boolean isWhole(Path folder, Settings settings) {
    try {
      return STORE_ENDINGS.contains(FileNames.ending(String.valueOf(folder.getFileName())))
          || MARKERS.stream().anyMatch(name -> Files.isRegularFile(folder.resolve(name)))
          || (!settings.has(Options.PATTERN) && PlateFormat.isPlate(folder));
    } catch (IOException | ZigguratException _) {
      return false;
    }
  }

  /** The folder as one input; nothing if it is no image, or only holds inputs. */
  public static Optional<FoundInput> ofFolder(Path folder, Settings settings) {
    List<Path> members = isWhole(folder, settings) ? List.of(folder) : slicesIn(folder, settings);
    return members.isEmpty() ? Optional.empty() : open(folder, settings, members, _ -> members);
  }

  private static List<Path> slicesIn(Path folder, Settings settings) {
    try {
      return JoinedSlices.in(folder, settings);
    } catch (IOException | ZigguratException _) {
      return List.of();
    }
  }

  /** The input that a file is or belongs to; nothing if it is no image and not named like one. */
  public static Optional<FoundInput> ofFile(Path file, Settings settings) {
    return open(file, settings, List.of(file), dataset -> membersOf(dataset, file));
  }

  private static Optional<FoundInput> open(
      Path path, Settings settings, List<Path> known, Function<Dataset, List<Path>> members) {
    StoragePath input = StoragePath.of(path);
    try (Dataset dataset = InputFormats.open(input, settings)) {
      return Optional.of(new FoundInput(path, members.apply(dataset), FoundInput.Condition.OPENS));
    } catch (TableInputException _) {
      return Optional.empty();
    } catch (RuntimeException | OutOfMemoryError | LinkageError failure) {
      if (isNoImage(path, failure)) {
        return Optional.empty();
      }
    }
    try (Dataset dataset = InputFormats.open(input, settings.with(Options.FILL_GAPS, true))) {
      return Optional.of(
          new FoundInput(path, members.apply(dataset), FoundInput.Condition.LACKS_PARTS));
    } catch (MissingMemberException e) {
      return Optional.of(
          new FoundInput(path, known, FoundInput.Condition.LACKS_PARTS, Optional.of(e.member())));
    } catch (RuntimeException | OutOfMemoryError | LinkageError _) {
      // Its conversion will say why.
      return Optional.of(new FoundInput(path, known, FoundInput.Condition.UNREADABLE));
    }
  }

  private static boolean isNoImage(Path path, Throwable failure) {
    String name = String.valueOf(path.getFileName());
    boolean isNamedAsImage =
        !FileNames.stem(name).equals(name) && !COMMON_ENDINGS.contains(FileNames.ending(name));
    return !isNamedAsImage
        && Files.isRegularFile(path)
        && (failure instanceof UnknownFormatException || path.toFile().length() == 0);
  }

  private static List<Path> membersOf(Dataset dataset, Path file) {
    Set<Path> members = new LinkedHashSet<>(List.of(file));
    List<Path> folders = new ArrayList<>();
    for (SourceFile each : dataset.files()) {
      each.localPath()
          .flatMap(InputFinder::asListed)
          .filter(path -> !file.startsWith(path))
          .ifPresent(path -> (Files.isDirectory(path) ? folders : members).add(path));
    }
    for (VoxelFiles files : SourceStamp.voxelFiles(dataset)) {
      files
          .folder()
          .localPath()
          .flatMap(InputFinder::asListed)
          .filter(folder -> folders.stream().noneMatch(folder::startsWith))
          .ifPresent(
              folder ->
                  new KeyScanner(
                          files,
                          folder,
                          (key, _) -> asListed(folder.resolve(key)).ifPresent(members::add))
                      .run());
    }
    members.addAll(folders);
    return List.copyOf(members);
  }

  /** A file may name another in letters of the wrong case, or through {@code ..}. */
  private static Optional<Path> asListed(Path path) {
    try {
      return Optional.of(path.toRealPath(LinkOption.NOFOLLOW_LINKS));
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
