package org.ziggurat.convert.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.anndata.TableWriting;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.FileRules;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.StoreMeter;
import org.ziggurat.storage.TempFolder;
import org.ziggurat.table.AnnData;
import org.ziggurat.table.TableContainer;

/**
 * The place of a table that is an output by itself. The table is written in {@code NAME.partial},
 * and takes its place only when complete. An earlier one is replaced only if its {@link
 * TableReceipt} shows it to be as Ziggurat wrote it.
 *
 * @param path with links resolved
 */
public record TableOutput(Path path, Settings settings, JobControl control) {
  /** What the staging folder holds: the new table, and during the swap the earlier one. */
  private static final String NEW = ".ziggurat-new";

  private static final String EARLIER = ".ziggurat-earlier";

  public static TableOutput at(Location output, Settings settings, JobControl control) {
    if (output.localPath().isEmpty()) {
      throw new SettingsException(
          "A table by itself is written only to a disk or a share; give a path in place of "
              + output
              + ".");
    }
    StoragePath given = StoragePath.of(output.localPath().get());
    FileRules.HERE.requireUsableName(given);
    try {
      return new TableOutput(given.realPath().onDisk(), settings, control);
    } catch (IOException e) {
      throw ZigguratException.unwritable(output, e);
    }
  }

  /** Refuses an output that is, holds or lies inside its input. */
  public void requireApartFrom(StoragePath input) {
    try {
      Path real = input.localPath().isPresent() ? input.realPath().onDisk() : null;
      if (real != null
          && (real.startsWith(path) || real.startsWith(staged()) || path.startsWith(real))) {
        throw new ZigguratException(
            path + " is, holds or lies inside the input " + input + "; choose another output.");
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(input, e);
    }
  }

  /**
   * Writes a table, unless {@link Options#RESUME} finds it there already.
   *
   * @param stamp tells this source and these settings from others; 0 if nothing can
   * @param beforePlacing may throw, to leave everything as it was
   */
  public void write(
      AnnData table,
      TableContainer container,
      TableWriting writing,
      long stamp,
      StoreMeter meter,
      Runnable beforePlacing) {
    write(
        store -> TableReceipt.write(table, store, NEW, container, writing, stamp),
        stamp,
        meter,
        beforePlacing);
  }

  /** Writes a measured table as CSV. */
  public void writeCsv(AnnData table, TableWriting writing, StoreMeter meter) {
    write(store -> CsvReceipt.write(table, store, NEW, writing), 0, meter, control::checkpoint);
  }

  /** Refuses now what writing would refuse, for a table that takes long to make. */
  public void requireWritable() {
    try {
      clearStaging();
      requireReplaceable();
    } catch (IOException e) {
      throw ZigguratException.unwritable(path, e);
    }
  }

  private void write(Consumer<Store> writer, long stamp, StoreMeter meter, Runnable beforePlacing) {
    boolean sync = !settings.has(Options.NO_SYNC);
    try {
      clearStaging();
      if (isDone(stamp)) {
        return;
      }
      requireReplaceable();
      Files.createDirectories(Objects.requireNonNull(path.getParent()));
      try {
        if (Files.exists(path)) {
          Permissions.createFolder(staged(), path);
        } else {
          Files.createDirectory(staged());
        }
      } catch (FileAlreadyExistsException _) {
        throw WorkFolder.busy(StoragePath.of(path));
      }
      try (TempFolder folder = TempFolder.in(staged())) {
        try {
          try (Store store = new MeteredStore(new FolderStore(staged(), sync), meter)) {
            writer.accept(store);
          }
          beforePlacing.run();
          place(sync);
        } finally {
          clear(folder);
        }
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable(path, e);
    }
  }

  private Path staged() {
    return Destination.staged(StoragePath.of(path)).onDisk();
  }

  private boolean isDone(long stamp) throws IOException {
    if (!settings.has(Options.RESUME) || stamp == 0) {
      return false;
    }
    Optional<TableReceipt> receipt = TableReceipt.at(path).filter(found -> found.stamp() == stamp);
    return receipt.isPresent() && receipt.get().matches(path, control);
  }

  private void requireReplaceable() throws IOException {
    if (Destination.isFree(StoragePath.of(path))) {
      return;
    }
    TableReceipt receipt =
        TableReceipt.at(path)
            .orElseThrow(
                () ->
                    new ZigguratException(
                        path
                            + " exists, and is no table that Ziggurat wrote, so it is never"
                            + " replaced; choose another name."));
    if (!settings.has(Options.OVERWRITE)) {
      throw new ZigguratException(
          path + " already exists; add --overwrite to replace it, or choose another name.");
    }
    if (!receipt.matches(path, control)) {
      throw new ZigguratException(
          path
              + " has been changed or added to since Ziggurat wrote it, so it is not replaced;"
              + " delete it yourself, or choose another output.");
    }
    try (Stream<Path> entries = Files.walk(path)) {
      for (Iterator<Path> each = entries.iterator(); each.hasNext(); ) {
        Path entry = each.next();
        if (Permissions.isProtected(entry)) {
          throw new ZigguratException(
              entry
                  + " is write-protected, so it is not replaced; allow writing to it, or choose"
                  + " another output.");
        }
      }
    }
  }

  private void place(boolean sync) throws IOException {
    requireReplaceable(); // Someone may have put something there meanwhile.
    Path fresh = staged().resolve(NEW);
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      Permissions.carryOver(path, fresh);
      if (Files.isDirectory(path) || Files.isDirectory(fresh)) {
        FileRules.HERE.rename(path, staged().resolve(EARLIER));
      }
    }
    FileRules.HERE.rename(fresh, path);
    for (Path folder = path.getParent(); sync && folder != null; folder = folder.getParent()) {
      Folders.sync(folder);
    }
  }

  /** Ends what a killed run has left. */
  private void clearStaging() throws IOException {
    try (TempFolder left = TempFolder.ifAbandoned(staged(), false).orElse(null)) {
      if (left != null) {
        clear(left);
      }
    }
    if (Files.exists(staged().resolve(NEW)) && !Files.exists(staged().resolve(EARLIER))) {
      throw WorkFolder.busy(StoragePath.of(path));
    }
    if (Files.exists(staged(), NOFOLLOW_LINKS)) {
      throw new ZigguratException(
          staged() + " is in the way of writing " + path + "; move it elsewhere.");
    }
  }

  /** An earlier table whose place the new one never took is put back. */
  private void clear(TempFolder folder) throws IOException {
    Path earlier = folder.path().resolve(EARLIER);
    if (Files.exists(earlier) && Files.exists(folder.path().resolve(NEW))) {
      Files.move(earlier, path);
    }
    Folders.delete(earlier);
    Folders.delete(folder.path().resolve(NEW));
    folder.delete();
  }
}
