package org.ziggurat.convert.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.UnportableNames;

/** An output on a disk or a share. */
public record LocalOutput(StoragePath output, Settings settings) implements Output {
  @Override
  public Optional<Claim> claim(OutputRequest request) throws IOException {
    StoragePath path = output.realPath();
    OutputSwap.recover(path.onDisk());
    WorkFolder.deleteRemains(path);
    if (settings.has(Options.RESUME)
        && unfinishedRoot(path).isEmpty()
        && request.isDoneAt(path, output)) {
      return Optional.empty();
    }

    Destination destination = Destination.choose(output, request);
    if (!WorkFolder.isUnfinished(destination.root()) && !settings.has(Options.IGNORE_FREE_SPACE)) {
      FreeSpace.require(request.plan().publicPlan(), destination);
    }
    new UnportableNames(request.inventory().copiedKeys()).requireHeldAt(path.onDisk());
    request.source().stamp(request.control()); // If this fails, nothing has been made yet.
    boolean wasUnfinished = WorkFolder.isUnfinished(destination.root());
    WorkFolder workFolder = WorkFolder.claim(destination, request.control());
    try {
      workFolder.shutOthersOut();
      FileJournal journal = openJournal(workFolder, destination, request, wasUnfinished);
      try {
        OverwriteGuard.requireConsent(destination, request, journal);
      } catch (RuntimeException e) {
        journal.close();
        throw e;
      }
      Stores stores =
          new Stores(
              new FolderStore(workFolder.root(), syncs()),
              new FolderStore(workFolder.path(), syncs()),
              workFolder::requireHeld,
              false);
      return Optional.of(
          new LocalClaim(destination, request, workFolder, journal, stores, syncs()));
    } catch (IOException | RuntimeException e) {
      workFolder.close();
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
      WorkFolder workFolder, Destination destination, OutputRequest request, boolean wasUnfinished)
      throws IOException {
    if (destination.resumes()) {
      // Some elements have been moved into a store already, so the rest cannot stand alone.
      if (workFolder.isBeingDelivered() && !destination.needsDelivery()) {
        throw OutputRequest.storeIsLost(destination.path());
      }
      Optional<FileJournal> earlier =
          FileJournal.resume(
              workFolder.journalFile(),
              version -> request.resumeKey(version, destination.path()),
              syncs(),
              destination.path());
      if (earlier.isPresent()) {
        return earlier.get();
      }
    }
    if (workFolder.isBeingDelivered()
        && Files.exists(workFolder.journalFile())
        && destination.addition().isPresent()) {
      // An element may be out of the store at this moment, with both its versions in here.
      throw new ZigguratException(
          "A conversion was stopped while it moved its elements into "
              + destination.path()
              + "; run that one again with --resume first.");
    }
    if (wasUnfinished) {
      OwnedKeys unlisted = new Version1Keys(request.inventory(), false);
      OwnedKeys earlier =
          Files.exists(workFolder.journalFile())
              ? FileJournal.filesIn(workFolder.journalFile(), unlisted, destination.path())
              : Inventory.EMPTY;
      OverwriteGuard.requireOnlyOurs(new OwnedFiles(destination.root(), new WorkKeys(earlier)));
      workFolder.clear(earlier);
    } else if (Files.exists(workFolder.journalFile())) {
      throw WorkFolder.busy(
          destination.path()); // Another run began and stopped since the guards ran.
    }
    ResumeKey resumeKey = request.resumeKey(Receipt.VERSION, destination.path());
    return FileJournal.create(
        workFolder.journalFile(),
        resumeKey,
        request.inventory(),
        OverwriteGuard.toReplace(destination, request),
        syncs());
  }

  private record LocalClaim(
      Destination destination,
      OutputRequest request,
      WorkFolder workFolder,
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
      return workFolder.letOthersIn();
    }

    @Override
    public boolean isWritten() {
      return workFolder.isBeingDelivered();
    }

    @Override
    public void complete() throws IOException {
      closeFiles();
      workFolder.shutOthersOut();
      // Check again, since someone may have put files there during the conversion.
      OverwriteGuard.requireConsent(destination, request, journal);
      Inventory replaced = OverwriteGuard.requireReplaceable(destination, request);
      workFolder.complete(request.inventory(), replaced, sync);
    }

    @Override
    public void abandon() throws IOException {
      closeFiles();
      workFolder.requireHeld();
      workFolder.shutOthersOut();
      if (!journal.hasTasks()) {
        workFolder.discard(request.inventory());
      }
    }

    @Override
    public void close() throws IOException {
      try (workFolder) {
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
