package org.ziggurat.convert.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Probe;
import org.ziggurat.format.chunked.MetadataFolders;
import org.ziggurat.format.hdf5.read.H5adReader;
import org.ziggurat.format.hdf5.read.Hdf5Signature;
import org.ziggurat.format.zarr.read.ZarrNode;
import org.ziggurat.format.zarr.read.ZarrTableReader;
import org.ziggurat.image.Location;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.receipt.CopiedFiles;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.ServerPath;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;

/**
 * A stored table, open.
 *
 * @param path its file, or the folder of its group
 */
public record TableInput(
    StoragePath path, TableContainer container, AnnData table, ReadMeter meter) {
  /** What a table on a disk looks like from outside, which changes when the table does. */
  public record State(long bytes, long digest) {}

  /** Nothing if the input is there, but is no table. */
  public static Optional<TableInput> find(Location input, Settings settings) {
    if (input.isSample()) {
      return Optional.empty();
    }
    StoragePath given = Storage.at(input, settings);
    return find(given instanceof ServerPath remote ? remote.asInput() : given);
  }

  /** The same for a path, which may lie in an archive. */
  public static Optional<TableInput> find(StoragePath path) {
    ReadMeter meter = new ReadMeter();
    try {
      Probe probe = Probe.of(path);
      if (Hdf5Signature.matches(probe)) {
        return H5adReader.open(probe.path(), meter)
            .map(table -> new TableInput(path, TableContainer.H5AD, table, meter));
      }
      StoragePath folder = MetadataFolders.nodeAt(probe, ZarrNode.MARKERS).orElse(null);
      ZarrNode root = folder == null ? null : ZarrNode.open(folder).orElse(null);
      if (folder == null
          || root == null
          || !(ZarrTableReader.isTable(root) || ZarrTableReader.isUnmarkedTable(root))) {
        return Optional.empty();
      }
      return Optional.of(
          new TableInput(
              folder,
              root.version() == 2 ? TableContainer.ZARR_V2 : TableContainer.ZARR_V3,
              ZarrTableReader.open(root, meter),
              meter));
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    }
  }

  public static TableInput open(Location input, Settings settings) {
    return find(input, settings)
        .orElseThrow(
            () ->
                new ZigguratException(
                    input
                        + " is not an AnnData table in H5AD or Zarr; choose a .h5ad file or a"
                        + " table's own folder, or make a table of an image with ziggurat"
                        + " measure."));
  }

  /** The size and date of every file. Nothing for a table on a server. */
  public Optional<State> state() {
    if (path.localPath().isEmpty()) {
      return Optional.empty();
    }
    long bytes = 0;
    long digest = 0;
    try (Stream<Path> files = Files.walk(path.onDisk(), FileVisitOption.FOLLOW_LINKS)) {
      for (Iterator<Path> each = files.iterator(); each.hasNext(); ) {
        Path file = each.next();
        BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
        if (found.isRegularFile() && !Folders.isDesktopFile(file)) {
          bytes += found.size();
          digest +=
              CopiedFiles.term(
                  path.onDisk().relativize(file) + " " + found.lastModifiedTime(), found.size());
        }
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(path, e);
    } catch (UncheckedIOException e) {
      throw ZigguratException.unreadable(path, Objects.requireNonNull(e.getCause()));
    }
    return Optional.of(new State(bytes, digest));
  }
}
