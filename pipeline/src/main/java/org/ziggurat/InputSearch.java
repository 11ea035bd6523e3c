package org.ziggurat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ziggurat.convert.input.InputFinder;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.FolderEntries;
import org.ziggurat.image.FoundInput;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.util.FileNames;

/**
 * Finds the inputs among files and folders, for a program that converts whatever arrives. It reads
 * no voxels, and damage is a {@link FoundInput.Condition}, never an exception.
 */
public final class InputSearch {
  /** What browsers and copying programs call a file until it is complete. */
  private static final Set<String> TEMPORARY_ENDINGS =
      Set.of("tmp", "temp", "part", "partial", "filepart", "crdownload", "download");

  private InputSearch() {}

  /**
   * A folder as one input: a store, a plate, a mosaic, or slices whose names join them. Nothing if
   * its files and folders are inputs of their own.
   */
  public static Optional<FoundInput> ofFolder(Path folder, Settings settings) {
    return InputFinder.ofFolder(folder, settings);
  }

  /** Whether all that lies below a folder is one input, as in a store or a plate. This is quick. */
  public static boolean isWholeFolder(Path folder, Settings settings) {
    return InputFinder.isWhole(folder, settings);
  }

  /** The files of a folder that may be the slices of one input, once the rest have arrived. */
  public static List<Path> slicesSoFar(Path folder, Settings settings) {
    return InputFinder.slicesSoFar(folder, settings);
  }

  /** The input that a file is or belongs to. Nothing if it is no image, nor named like one. */
  public static Optional<FoundInput> ofFile(Path file, Settings settings) {
    return InputFinder.ofFile(file, settings);
  }

  /** False for hidden and temporary names, and for the folders in which a format keeps parts. */
  public static boolean mayBeInput(String name) {
    return !FolderEntries.isIgnored(name) && !TEMPORARY_ENDINGS.contains(FileNames.ending(name));
  }

  /** Whether a desktop or a file server made an entry, which is then no part of any input. */
  public static boolean isSystemEntry(String name, boolean isFolder) {
    return isFolder
        ? FolderEntries.isIgnored(name) && !FileNames.ending(name).equals("files")
        : Folders.isDesktopFile(name);
  }

  /**
   * Whether a job's output exists, and was made from its input as that is now, with its settings.
   */
  public static boolean isConverted(Job job) {
    try (Conversion conversion = Conversion.prepare(job)) {
      return conversion.runner.job().hasBeenDone();
    } catch (ZigguratException _) {
      return false;
    }
  }
}
