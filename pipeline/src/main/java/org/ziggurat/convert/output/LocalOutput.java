package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.plan.Plan;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;

/** An output on a disk or a share. */
public record LocalOutput(StoragePath output, Settings settings) implements Output {
  @Override
  public Optional<Claim> claim(OutputRequest order) throws IOException {
    StoragePath path = output.realPath();
    OutputSwap.recover(path.onDisk());
    WorkFolder.deleteRemains(path);
    if (settings.has(Options.RESUME)
        && unfinishedRoot(path).isEmpty()
        && order.isDoneAt(path, output)) {
      return Optional.empty();
    }
    Plan plan = order.blueprint().publicPlan();
    Destination destination = Destination.choose(output, order);
    if (!WorkFolder.isUnfinished(destination.root()) && !settings.has(Options.IGNORE_FREE_SPACE)) {
      FreeSpace.require(plan, destination);
    }
    order.source().stamp(order.control()); // If this fails, nothing has been made yet.
    boolean wasUnfinished = WorkFolder.isUnfinished(destination.root());
    WorkFolder workspace = WorkFolder.claim(destination, order.control());
    try {
      workspace.shutOthersOut();
      FileJournal journal = openJournal(workspace, destination, order, wasUnfinished);
      try {
        OverwriteGuard.requireConsent(destination, order, journal);
      } catch (RuntimeException e) {
        journal.close();
        throw e;
      }
      Stores stores =
          new Stores(
              new FolderStore(workspace.root(), syncs()),
              new FolderStore(workspace.workFolder(), syncs()),
              workspace::requireHeld,
              false);
      return Optional.of(new LocalClaim(destination, order, workspace, journal, stores, syncs()));
    } catch (IOException | RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  @Override
  public long bufferBytes() {
    return 0;
  }

  @Override
  public Stores join(String invitation) throws IOException {
    Path root =
        unfinishedRoot(output.realPath())
            .map(StoragePath::onDisk)
            .filter(each -> Files.isDirectory(WorkFolder.attempts(each, invitation)))
            .orElseThrow(() -> WorkFolder.notUnderWay(output));
    Path work = root.resolve(Folders.WORK);
    Path attempts = WorkFolder.attempts(root, invitation);
    return new Stores(
        FolderStore.shared(root, syncs(), attempts),
        FolderStore.shared(work, syncs(), attempts),
        () -> {},
        false);
  }

  /** The folder in which the output is being written, as {@link Destination} would choose it. */
  private static Optional<StoragePath> unfinishedRoot(StoragePath path) {
    if (WorkFolder.isUnfinished(path)) {
      return Optional.of(path);
    }
    StoragePath staged = Destination.staged(path);
    return WorkFolder.isUnfinished(staged) ? Optional.of(staged) : Optional.empty();
  }

  private boolean syncs() {
    return !settings.has(Options.NO_SYNC);
  }

  private FileJournal openJournal(
      WorkFolder workspace, Destination destination, OutputRequest order, boolean wasUnfinished)
      throws IOException {
    if (destination.resumes()) {
      // Parts that have gone into a store are missing here, so the rest is no store of its own.
      if (workspace.isBeingDelivered() && !destination.needsDelivery()) {
        throw OutputRequest.storeIsLost(destination.path());
      }
      Optional<FileJournal> earlier =
          FileJournal.resume(
              workspace.journalFile(),
              version -> order.identity(version, destination.path()),
              syncs(),
              destination.path());
      if (earlier.isPresent()) {
        return earlier.get();
      }
    }
    if (workspace.isBeingDelivered()
        && Files.exists(workspace.journalFile())
        && destination.addition().isPresent()) {
      // An element may be out of the store at this moment, with both its versions in here.
      throw new ZigguratException(
          "A conversion was stopped while it moved its elements into "
              + destination.path()
              + "; run that one again with --resume first.");
    }
    if (wasUnfinished) {
      OwnedKeys unlisted = new Version1Keys(order.inventory(), false);
      OwnedKeys earlier =
          Files.exists(workspace.journalFile())
              ? FileJournal.filesIn(workspace.journalFile(), unlisted, destination.path())
              : Inventory.EMPTY;
      OverwriteGuard.requireOnlyOurs(new OwnedFiles(destination.root(), new WorkKeys(earlier)));
      workspace.clear(earlier);
    } else if (Files.exists(workspace.journalFile())) {
      throw WorkFolder.busy(
          destination.path()); // Another began, and stopped, since the guards looked.
    }
    ResumeKey identity = order.identity(Receipt.VERSION, destination.path());
    return FileJournal.create(
        workspace.journalFile(),
        identity,
        order.inventory(),
        OverwriteGuard.toReplace(destination, order),
        syncs());
  }

  private record LocalClaim(
      Destination destination,
      OutputRequest order,
      WorkFolder workspace,
      FileJournal journal,
      Stores stores,
      boolean sync)
      implements Claim {
    @Override
    public StoragePath root() {
      return destination.root();
    }

    @Override
    public FileJournal records() {
      return journal;
    }

    @Override
    public String invite() {
      return workspace.letOthersIn();
    }

    @Override
    public boolean isWritten() {
      return workspace.isBeingDelivered();
    }

    @Override
    public void complete() throws IOException {
      closeFiles();
      workspace.shutOthersOut();
      // A night is long enough for someone to have put a file of their own there.
      OverwriteGuard.requireConsent(destination, order, journal);
      Inventory replaced = OverwriteGuard.requireReplaceable(destination, order);
      workspace.complete(order.inventory(), replaced, sync);
    }

    @Override
    public void abandon() throws IOException {
      closeFiles();
      workspace.requireHeld();
      workspace.shutOthersOut();
      if (!journal.hasTasks()) {
        workspace.discard(order.inventory());
      }
    }

    @Override
    public void close() throws IOException {
      try (workspace) {
        closeFiles();
      }
    }

    private void closeFiles() throws IOException {
      try (journal) {
        stores.close();
      }
    }
  }
}
