package org.ziggurat.convert.s3;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.ziggurat.convert.output.Destination;
import org.ziggurat.convert.output.Lease;
import org.ziggurat.convert.output.Output;
import org.ziggurat.convert.output.OutputRequest;
import org.ziggurat.convert.output.OverwriteGuard;
import org.ziggurat.convert.output.OwnedFiles;
import org.ziggurat.convert.output.Version1Keys;
import org.ziggurat.convert.output.WorkFolder;
import org.ziggurat.convert.output.WorkKeys;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.Bucket;
import org.ziggurat.storage.remote.Parallel;
import org.ziggurat.storage.remote.S3Store;
import org.ziggurat.storage.remote.ServerPath;
import org.ziggurat.storage.remote.UploadPool;

/** An output on S3. The guards are those of a disk. */
public record BucketOutput(ServerPath output, Settings settings) implements Output {

  @Override
  public Optional<Claim> claim(OutputRequest request) throws IOException {
    ServerPath path = output.uncached();
    StoragePath staged = Destination.staged(path);
    // The guards treat denied access as absence, so report a denial before they run.
    Parallel.run(
        () -> path.isFolder(""),
        () -> staged.isFolder(""),
        () -> path.expect(List.of(path, staged), List.of()));
    for (StoragePath root : List.of(path, staged)) {
      if (!WorkFolder.isUnfinished(root)) {
        continue;
      }
      BucketWorkFolder.State state = workFolder(root).state();
      if (workFolder(root).isOver(state)) {
        tidy(root, request);
        return claim(request);
      }
      if (state.isDelivering()) {
        return Optional.of(open(request, halfDelivered(request, path, state), state));
      }
    }
    if (settings.has(Options.RESUME)
        && !WorkFolder.isUnfinished(path)
        && !WorkFolder.isUnfinished(staged)
        && request.isDoneAt(path, path)) {
      return Optional.empty();
    }
    Destination destination = Destination.choose(path, request);
    return Optional.of(
        WorkFolder.isUnfinished(destination.root())
            ? open(request, destination, BucketWorkFolder.State.WRITING)
            : begin(request, destination));
  }

  private Destination halfDelivered(
      OutputRequest request, StoragePath path, BucketWorkFolder.State state) throws IOException {
    if (!settings.has(Options.RESUME)) {
      throw new ZigguratException(
          path
              + " is being replaced by "
              + Destination.staged(path)
              + "; if that conversion was stopped, add --resume to finish it, or delete both.");
    }
    // What is there now does not tell an addition from a replacement: it may just be unreadable.
    Optional<OutputDriver.Addition> addition =
        state.isAdding() ? Optional.of(request.additionStillAt(path)) : Optional.empty();
    return new Destination(path, Destination.staged(path), true, request.driver().form(), addition);
  }

  private void tidy(StoragePath root, OutputRequest request) throws IOException {
    try (Lease lease = lease(root)) {
      lease.acquire();
      BucketWorkFolder workFolder = workFolder(root, lease::require);
      BucketWorkFolder.State state = workFolder.state();
      if (workFolder.isOver(state)) {
        boolean wasCopied = state == BucketWorkFolder.State.DELIVERED && !root.equals(output);
        OwnedKeys unlisted = new Version1Keys(request.inventory(), true);
        workFolder.tidy(
            wasCopied && bucket().holdsAny(workFolder.journal())
                ? Optional.of(
                    BucketJournal.filesIn(bucket(), workFolder.journal(), unlisted, output))
                : Optional.empty());
        OverwriteGuard.requireOnlyOurs(
            new OwnedFiles(root, Folders.WORK, new WorkKeys(Inventory.EMPTY)));
      }
    }
  }

  /**
   * Claims a folder that holds nothing. That takes five round trips, so the conversion starts
   * meanwhile, and what it writes waits in memory.
   */
  private Claim begin(OutputRequest request, Destination destination) throws IOException {
    Lease lease = lease(destination.root());
    BucketWorkFolder leased = workFolder(destination.root(), lease::require);
    BucketJournal journal =
        newJournal(
            leased,
            destination,
            request,
            () -> {
              lease.acquire();
              if (leased.holdsMoreThanTheLock()) {
                throw WorkFolder.busy(output);
              }
            });
    return claimOf(request, destination, lease, journal, BucketWorkFolder.State.WRITING, false);
  }

  /** Claims a folder in which an earlier run has worked. */
  private Claim open(OutputRequest request, Destination destination, BucketWorkFolder.State state)
      throws IOException {
    request.source().stamp(request.control());
    Lease lease = lease(destination.root());
    try {
      lease.acquire();
      BucketWorkFolder leased = workFolder(destination.root(), lease::require);
      BucketJournal journal = openJournal(leased, destination, request, state, lease);
      return claimOf(request, destination, lease, journal, state, leased.wasRestarted());
    } catch (IOException | RuntimeException e) {
      try (lease) {
        throw e;
      }
    }
  }

  private Claim claimOf(
      OutputRequest request,
      Destination destination,
      Lease lease,
      BucketJournal journal,
      BucketWorkFolder.State state,
      boolean wasRestarted) {
    BucketWorkFolder workFolder =
        workFolder(
            destination.root(),
            () -> {
              journal.awaitHead();
              lease.require();
            });
    return new BucketClaim(
        request, destination, workFolder, lease, journal, stores(workFolder, wasRestarted), state);
  }

  private BucketJournal openJournal(
      BucketWorkFolder workFolder,
      Destination destination,
      OutputRequest request,
      BucketWorkFolder.State expected,
      Lease lease)
      throws IOException {

    boolean isWritten = expected.isDelivering();
    Bucket fenced = workFolder.bucket();
    if (!workFolder.holdsMoreThanTheLock() && !isWritten) {
      return newJournal(workFolder, destination, request, () -> {});
    }
    // Another conversion may have run since the guards did.
    if (!fenced.holdsAny(workFolder.journal()) || workFolder.state() != expected) {
      throw WorkFolder.busy(output);
    }
    if (destination.resumes()) {
      Optional<BucketJournal> earlier =
          BucketJournal.resume(
              fenced, workFolder.journal(), version -> request.resumeKey(version, output), output);
      if (earlier.isPresent()) {
        fenced.abortUploads(workFolder.root());
        return earlier.get();
      }
    }
    if (isWritten) {
      throw ZigguratException.damaged(destination.root(), "its journal is gone");
    }
    OwnedKeys unlisted = new Version1Keys(request.inventory(), false);
    OwnedKeys earlier = BucketJournal.filesIn(fenced, workFolder.journal(), unlisted, output);
    OverwriteGuard.requireOnlyOurs(new OwnedFiles(destination.root(), new WorkKeys(earlier)));
    boolean mayBeLate = lease.wasTakenOver() || workFolder.wasRestarted();
    workFolder.clear(earlier);
    if (mayBeLate) {
      workFolder.markRestarted();
    }
    return newJournal(workFolder, destination, request, () -> {});
  }

  private BucketJournal newJournal(
      BucketWorkFolder workFolder, Destination destination, OutputRequest request, Runnable prepare)
      throws IOException {
    return BucketJournal.create(
        workFolder.bucket(),
        workFolder.journal(),
        request.resumeKey(Receipt.VERSION, output),
        request.inventory(),
        OverwriteGuard.toReplace(destination, request),
        prepare);
  }

  @Override
  public long bufferBytes() {
    return ResourceDefaults.uploadBytes(ResourceDefaults.budgetBytes(settings));
  }

  @Override
  public Stores join(String invitation) {
    for (StoragePath root : List.of(output, Destination.staged(output))) {
      Optional<Runnable> fence =
          Lease.watch(new BucketLease(bucket(), workFolder(root).lock()), output, invitation);
      if (fence.isPresent()) {
        return stores(workFolder(root, fence.get()), workFolder(root).wasRestarted());
      }
    }
    throw WorkFolder.notUnderWay(output);
  }

  /** The bucket runs the fence itself, before each request. */
  private Stores stores(BucketWorkFolder workFolder, boolean wasRestarted) {
    UploadPool pool = new UploadPool(bufferBytes());
    return new Stores(
        new S3Store(workFolder.bucket(), workFolder.root(), pool),
        S3Store.forScratch(workFolder.bucket(), workFolder.work(), pool),
        () -> {},
        wasRestarted);
  }

  private Lease lease(StoragePath root) {
    return new Lease(new BucketLease(bucket(), workFolder(root).lock()), output);
  }

  private Bucket bucket() {
    return output.bucket().orElseThrow();
  }

  private BucketWorkFolder workFolder(StoragePath root) {
    return new BucketWorkFolder(bucket(), key(root));
  }

  private BucketWorkFolder workFolder(StoragePath root, Runnable fence) {
    return new BucketWorkFolder(bucket().fencedBy(fence), key(root));
  }

  static String key(StoragePath path) {
    return ((ServerPath) path).key();
  }
}
