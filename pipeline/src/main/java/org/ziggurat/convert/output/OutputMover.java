package org.ziggurat.convert.output;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.storage.FileRules;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;

/**
 * Takes a finished file, or the parts of an addition, out of the folder in which they were written.
 * Each step may be repeated, so a run that was stopped half way through is resumed by doing it all
 * again.
 */
public final class OutputMover {
  private OutputMover() {}

  /** Whatever is replaced goes into {@code bin}, a folder on the same disk. */
  static void deliver(Destination destination, Path bin, boolean sync) throws IOException {
    Path path = destination.path().onDisk();
    Path root = destination.root().onDisk();
    if (destination.addition().isPresent()) {
      OutputDriver.Addition addition = destination.addition().get();
      for (String key : addition.keys()) {
        replace(root.resolve(key), path.resolve(key), bin, sync);
      }
      try (Store store = new FolderStore(path, sync)) {
        Permissions.keepingShared(path, () -> addition.register(store));
      }
      return;
    }
    Path file = root.resolve(OutputDriver.FILE_KEY);
    if (Files.exists(file)) {
      keepSidecarPermissions(root, path);
      dropSidecar(path);
      replace(file, path, bin, sync);
    }
    placeSidecar(root, path);
    if (sync) {
      Folders.sync(requireNonNull(path.getParent()));
    }
  }

  /** The earlier output's XML must never lie beside the new output. */
  private static void dropSidecar(Path output) throws IOException {
    if (SidecarXml.isOurs(StoragePath.of(output))) {
      Files.delete(SidecarXml.of(output));
    }
  }

  /** Gives the XML that a sink wrote in a folder the permissions of the earlier one. */
  static void keepSidecarPermissions(Path folder, Path output) throws IOException {
    if (Files.exists(folder.resolve(SidecarXml.KEY)) && SidecarXml.isOurs(StoragePath.of(output))) {
      Permissions.carryOver(SidecarXml.of(output), folder.resolve(SidecarXml.KEY));
    }
  }

  /** Moves the XML beside the output, if the sink wrote one in the folder. */
  static void placeSidecar(Path folder, Path output) throws IOException {
    Path written = folder.resolve(SidecarXml.KEY);
    if (Files.exists(written)) {
      dropSidecar(output);
      Files.move(written, SidecarXml.of(output));
    }
  }

  private static void replace(Path from, Path to, Path bin, boolean sync) throws IOException {
    if (!Files.exists(from)) {
      return;
    }
    Path parent = Files.createDirectories(requireNonNull(to.getParent()));
    if (Files.exists(to)) {
      Permissions.carryOver(to, from);
    }
    if (Files.isDirectory(to)) {
      Path aside = Files.createTempDirectory(bin, "replaced-").resolve("old");
      FileRules.HERE.rename(to, aside);
    }
    FileRules.HERE.rename(from, to);
    if (sync) {
      Folders.sync(parent);
    }
  }
}
