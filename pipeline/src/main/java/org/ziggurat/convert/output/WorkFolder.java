package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.storage.FileRules;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.LockFile;
import org.ziggurat.storage.StoragePath;

/**
 * An output while it is written. Its work folder holds the lock, the journal and the residues, and
 * marks it as unfinished until {@link #complete}.
 */
public final class WorkFolder implements AutoCloseable {
  /** Where other processes write their unfinished files, below the work folder. */
  private static final String ATTEMPTS = "attempts";

  private static final String LOCK = "lock";
  private static final String LEASE = "lease";
  private static final String JOURNAL = "journal";
  private static final String WRITTEN = "written";

  /** The files that are deleted last. */
  private static final Set<String> HELD_FILES =
      Set.of(Folders.WORK + "/" + LOCK, Folders.WORK + "/" + LEASE, Folders.WORK + "/" + JOURNAL);

  private final Destination destination;
  private final LockFile lock;
  private final Lease lease;
  private final boolean createdRoot;

  private WorkFolder(Destination destination, LockFile lock, Lease lease, boolean createdRoot) {
    this.destination = destination;
    this.lock = lock;
    this.lease = lease;
    this.createdRoot = createdRoot;
  }

  public static boolean isUnfinished(StoragePath root) {
    return root.resolve(Folders.WORK).isDirectory(LinkOption.NOFOLLOW_LINKS);
  }

  /** Takes the output for this conversion alone. */
  static WorkFolder claim(Destination destination, JobControl control) throws IOException {
    StoragePath root = destination.root();
    boolean created = !root.exists();
    ZigguratException busy = busy(destination.path());
    if (!isUnfinished(root) && !Destination.isFree(root)) {
      throw busy;
    }
    if (created && destination.isStaged() && destination.path().exists()) {
      Permissions.createFolder(root.onDisk(), destination.path().onDisk());
    }
    Path work = Files.createDirectories(root.onDisk().resolve(Folders.WORK));
    LockFile lock = LockFile.tryAcquire(work.resolve(LOCK)).orElseThrow(() -> busy);
    // A share's locks may be missing, or may hold on one machine only.
    Lease lease = new Lease(new DiskLease(work.resolve(LEASE), lock, control), destination.path());
    try {
      lease.acquire();
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
    return new WorkFolder(destination, lock, lease, created);
  }

  /** Throws if a conversion on another machine has taken over, as it may after a long pause. */
  void requireHeld() {
    lease.require();
  }

  public static ZigguratException busy(StoragePath output) {
    return new ZigguratException(
        "Another conversion is writing " + output + "; wait for it, or choose another output.");
  }

  Path root() {
    return destination.root().onDisk();
  }

  Path path() {
    return root().resolve(Folders.WORK);
  }

  Path journalFile() {
    return path().resolve(JOURNAL);
  }

  /** Lets other processes join in, until {@link #shutOthersOut}, and gives their invitation. */
  String letOthersIn() {
    String invitation = UUID.randomUUID().toString();
    try {
      Files.createDirectories(attempts(root(), invitation));
    } catch (IOException e) {
      throw ZigguratException.unwritable(root(), e);
    }
    return invitation;
  }

  /** The folder through which those who have an invitation write. */
  public static Path attempts(Path root, String invitation) {
    return root.resolve(Folders.WORK).resolve(ATTEMPTS).resolve(invitation);
  }

  public static ZigguratException notUnderWay(StoragePath output) {
    return new ZigguratException(
        "An executor does not find this conversion under way at "
            + output
            + "; check that all machines share that storage, and that nothing else writes there.");
  }

  /**
   * Stops every joined process from writing, even one that is stalled or unreachable. They all move
   * their files into place from one folder, which this renames.
   */
  void shutOthersOut() throws IOException {
    Path attempts = path().resolve(ATTEMPTS);
    if (Files.exists(attempts)) {
      Path aside = unusedName(attempts);
      FileRules.HERE.rename(attempts, aside);
      try {
        Folders.delete(aside);
      } catch (IOException _) {
        // A share keeps a file while it is open. It goes with the work folder.
      }
    }
  }

  /**
   * Deletes what a run wrote. The journal loses its tasks first, since they claim that the files
   * exist, and keeps its list of the files.
   */
  void clear(OwnedKeys ours) throws IOException {
    FileJournal.dropTasks(journalFile());
    Files.deleteIfExists(path().resolve(WRITTEN));
    new OwnedFiles(destination.root(), new WorkKeys(ours)).delete(key -> !HELD_FILES.contains(key));
  }

  /** Leaves no trace of a conversion that has nothing worth resuming. Others' files stay. */
  void discard(OwnedKeys ours) throws IOException {
    clear(ours);
    close();
    deleteWorkFolder(destination.root());
    if (createdRoot || destination.isStaged()) {
      Folders.deleteIfEmpty(root());
    }
  }

  /** Deletes what a run that was killed in its very last steps left of a work folder. */
  static void deleteRemains(StoragePath path) throws IOException {
    for (StoragePath root : List.of(path, Destination.staged(path))) {
      Path work = root.onDisk().resolve(Folders.WORK);
      if (isUnfinished(root)
          && !Files.exists(work.resolve(JOURNAL))
          && FinishedOutput.ifSound(path).isPresent()) {
        Optional<LockFile> lock = LockFile.tryAcquire(work.resolve(LOCK));
        if (lock.isPresent()) {
          lock.get().close();
          deleteWorkFolder(root);
        }
      }
    }
    if (Destination.staged(path).isDirectory(LinkOption.NOFOLLOW_LINKS)) {
      Folders.deleteIfEmpty(Destination.staged(path).onDisk());
    }
  }

  private static void deleteWorkFolder(StoragePath root) throws IOException {
    OwnedFiles work = new OwnedFiles(root, Folders.WORK, new WorkKeys(Inventory.EMPTY));
    // The journal goes last, so that a run which resumes after a kill has only to finish.
    work.delete(key -> !HELD_FILES.contains(key));
    work.delete(_ -> true);
  }

  /** Whether an earlier run wrote everything, and was stopped while it put that in its place. */
  boolean isBeingDelivered() {
    return Files.exists(path().resolve(WRITTEN));
  }

  /**
   * Puts a finished output in its place. A crash at any point leaves a whole output somewhere.
   *
   * @param replaced the files of the earlier output there
   */
  void complete(OwnedKeys ours, Inventory replaced, boolean sync) throws IOException {
    requireHeld();
    if (destination.needsDelivery()) {
      deliver(ours, sync);
      return;
    }
    // Someone's file would move with a staged folder, or keep the work folder from going.
    String moved = destination.isStaged() ? "" : Folders.WORK;
    OverwriteGuard.requireOnlyOurs(new OwnedFiles(destination.root(), moved, new WorkKeys(ours)));
    Path path = destination.path().onDisk();
    if (!destination.isStaged() || !Files.exists(path)) {
      putInPlace(sync);
    } else if (Destination.isFree(destination.path())) {
      Permissions.carryOver(path, root());
      new OwnedFiles(destination.path(), Inventory.EMPTY).delete(_ -> true);
      Files.delete(path);
      putInPlace(sync);
    } else {
      Permissions.carryOver(path, root());
      OutputMover.keepSidecarPermissions(root(), path);
      OutputSwap.replace(path, replaced, () -> putInPlace(sync));
    }
  }

  private void putInPlace(boolean sync) throws IOException {
    Path path = destination.path().onDisk();
    if (destination.isStaged()) {
      close(); // Windows cannot rename a folder that holds an open file.
      FileRules.HERE.rename(root(), path);
    }
    OutputMover.placeSidecar(path, path);

    close();
    deleteWorkFolder(destination.path());
    for (Path folder = path; sync && folder != null; folder = folder.getParent()) {
      Folders.sync(folder);
    }
  }

  private void deliver(OwnedKeys ours, boolean sync) throws IOException {
    for (String part : destination.addition().map(OutputDriver.Addition::keys).orElse(List.of())) {
      OverwriteGuard.requireOnlyOurs(new OwnedFiles(destination.root(), part, ours));
    }
    Files.write(path().resolve(WRITTEN), new byte[0]);
    if (sync) {
      Folders.sync(path());
    }
    OutputMover.deliver(destination, path(), sync);
    // Until the journal goes, a run that resumes finds that only tidying up is left to do.
    new OwnedFiles(destination.root(), new WorkKeys(ours))
        .delete(key -> !key.startsWith(Folders.WORK + "/"));
    Files.delete(journalFile());
    discard(ours);
    for (Path folder = root().getParent(); sync && folder != null; folder = folder.getParent()) {
      Folders.sync(folder);
    }
  }

  private static Path unusedName(Path path) {
    Path name = path.resolveSibling(path.getFileName() + ".replaced");
    for (int copy = 2; Files.exists(name, LinkOption.NOFOLLOW_LINKS); copy++) {
      name = path.resolveSibling(path.getFileName() + ".replaced-" + copy);
    }
    return name;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      lease.close();
    }
  }
}
