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
import org.ziggurat.convert.resume.ResumeKey;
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
public record BucketOutput(ServerPath output, Bucket bucket, Settings settings) implements Output {
  public static Output at(StoragePath path, Settings settings) {
    ServerPath output = (ServerPath) path;
    return new BucketOutput(output, output.bucket().orElseThrow(), settings);
  }

  @Override
  public Optional<Claim> claim(OutputRequest order) throws IOException {
    ServerPath path = output.uncached();
    StoragePath staged = Destination.staged(path);
    // The guards take what may not be looked at for absent, so a refusal must come first.
    Parallel.run(
        () -> path.isFolder(""),
        () -> staged.isFolder(""),
        () -> path.expect(List.of(path, staged), List.of()));
    for (StoragePath root : List.of(path, staged)) {
      if (!WorkFolder.isUnfinished(root)) {
        continue;
      }
      BucketWorkFolder.State state = workspace(root).state();
      if (workspace(root).isOver(state)) {
        tidy(root, order);
        return claim(order);
      }
      if (state.isDelivering()) {
        return Optional.of(open(order, halfDelivered(order, path, state), state));
      }
    }
    if (settings.has(Options.RESUME)
        && !WorkFolder.isUnfinished(path)
        && !WorkFolder.isUnfinished(staged)
        && order.isDoneAt(path, path)) {
      return Optional.empty();
    }
    Destination destination = Destination.choose(path, order);
    return Optional.of(
        WorkFolder.isUnfinished(destination.root())
            ? open(order, destination, BucketWorkFolder.State.WRITING)
            : begin(order, destination));
  }

  private Destination halfDelivered(
      OutputRequest order, StoragePath path, BucketWorkFolder.State state) throws IOException {
    if (!settings.has(Options.RESUME)) {
      throw new ZigguratException(
          path
              + " is being replaced by "
              + Destination.staged(path)
              + "; if that conversion was stopped, add --resume to finish it, or delete both.");
    }
    // What is there now does not tell an addition from a replacement: it may just be unreadable.
    Optional<OutputDriver.Addition> addition =
        state.isAdding() ? Optional.of(order.additionStillAt(path)) : Optional.empty();
    return new Destination(path, Destination.staged(path), true, order.driver().form(), addition);
  }

  private void tidy(StoragePath root, OutputRequest order) throws IOException {
    try (Lease lease = lease(root)) {
      lease.acquire();
      BucketWorkFolder workspace = workspace(root, lease::require);
      BucketWorkFolder.State state = workspace.state();
      if (workspace.isOver(state)) {
        boolean wasCopied = state == BucketWorkFolder.State.DELIVERED && !root.equals(output);
        OwnedKeys unlisted = new Version1Keys(order.inventory(), true);
        workspace.tidy(
            wasCopied && bucket.holdsAny(workspace.journal())
                ? Optional.of(BucketJournal.filesIn(bucket, workspace.journal(), unlisted, output))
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
  private Claim begin(OutputRequest order, Destination destination) throws IOException {
    Lease lease = lease(destination.root());
    BucketWorkFolder leased = workspace(destination.root(), lease::require);
    BucketJournal journal =
        BucketJournal.create(
            leased.bucket(),
            leased.journal(),
            order.identity(Receipt.VERSION, output),
            order.inventory(),
            OverwriteGuard.toReplace(destination, order),
            () -> {
              lease.acquire();
              if (leased.holdsMoreThanTheLock()) {
                throw busy();
              }
            });
    return claimOf(order, destination, lease, journal, BucketWorkFolder.State.WRITING, false);
  }

  /** Claims a folder in which an earlier run has worked. */
  private Claim open(OutputRequest order, Destination destination, BucketWorkFolder.State state)
      throws IOException {
    order.source().stamp(order.control());
    Lease lease = lease(destination.root());
    try {
      lease.acquire();
      BucketWorkFolder leased = workspace(destination.root(), lease::require);
      BucketJournal journal = openJournal(leased, destination, order, state, lease);
      return claimOf(order, destination, lease, journal, state, leased.wasRestarted());
    } catch (IOException | RuntimeException e) {
      try (lease) {
        throw e;
      }
    }
  }

  private Claim claimOf(
      OutputRequest order,
      Destination destination,
      Lease lease,
      BucketJournal journal,
      BucketWorkFolder.State state,
      boolean wasRestarted) {
    BucketWorkFolder workspace =
        workspace(
            destination.root(),
            () -> {
              journal.awaitHead();
              lease.require();
            });
    return new BucketClaim(
        order, destination, workspace, lease, journal, stores(workspace, wasRestarted), state);
  }

  private BucketJournal openJournal(
      BucketWorkFolder workspace,
      Destination destination,
      OutputRequest order,
      BucketWorkFolder.State expected,
      Lease lease)
      throws IOException {
    ResumeKey identity = order.identity(Receipt.VERSION, output);
    boolean isWritten = expected.isDelivering();
    Bucket fenced = workspace.bucket();
    if (!workspace.holdsMoreThanTheLock() && !isWritten) {
      return BucketJournal.create(
          fenced,
          workspace.journal(),
          identity,
          order.inventory(),
          OverwriteGuard.toReplace(destination, order),
          () -> {});
    }
    // Another conversion may have come a long way since the guards looked.
    if (!fenced.holdsAny(workspace.journal()) || workspace.state() != expected) {
      throw busy();
    }
    if (destination.resumes()) {
      Optional<BucketJournal> earlier =
          BucketJournal.resume(
              fenced, workspace.journal(), version -> order.identity(version, output), output);
      if (earlier.isPresent()) {
        fenced.abortUploads(workspace.root());
        return earlier.get();
      }
    }
    if (isWritten) {
      throw ZigguratException.damaged(destination.root(), "its journal is gone");
    }
    OwnedKeys unlisted = new Version1Keys(order.inventory(), false);
    OwnedKeys earlier = BucketJournal.filesIn(fenced, workspace.journal(), unlisted, output);
    OverwriteGuard.requireOnlyOurs(new OwnedFiles(destination.root(), new WorkKeys(earlier)));
    boolean mayBeLate = lease.wasTakenOver() || workspace.wasRestarted();
    workspace.clear(earlier);
    if (mayBeLate) {
      workspace.markRestarted();
    }
    return BucketJournal.create(
        fenced,
        workspace.journal(),
        identity,
        order.inventory(),
        OverwriteGuard.toReplace(destination, order),
        () -> {});
  }

  @Override
  public long bufferBytes() {
    return ResourceDefaults.uploadBytes(ResourceDefaults.budgetBytes(settings));
  }

  @Override
  public Stores join(String invitation) {
    for (StoragePath root : List.of(output, Destination.staged(output))) {
      Optional<Runnable> fence =
          Lease.watch(new BucketLease(bucket, workspace(root).lock()), output, invitation);
      if (fence.isPresent()) {
        return stores(workspace(root, fence.get()), workspace(root).wasRestarted());
      }
    }
    throw WorkFolder.notUnderWay(output);
  }

  /** The bucket runs the fence itself, before each request. */
  private Stores stores(BucketWorkFolder workspace, boolean wasRestarted) {
    UploadPool pool = new UploadPool(bufferBytes());
    return new Stores(
        new S3Store(workspace.bucket(), workspace.root(), pool),
        S3Store.forScratch(workspace.bucket(), workspace.work(), pool),
        () -> {},
        wasRestarted);
  }

  private Lease lease(StoragePath root) {
    return new Lease(new BucketLease(bucket, workspace(root).lock()), output);
  }

  private ZigguratException busy() {
    return WorkFolder.busy(output);
  }

  private BucketWorkFolder workspace(StoragePath root) {
    return new BucketWorkFolder(bucket, key(root));
  }

  private BucketWorkFolder workspace(StoragePath root, Runnable fence) {
    return new BucketWorkFolder(bucket.fencedBy(fence), key(root));
  }

  static String key(StoragePath path) {
    return ((ServerPath) path).key();
  }
}
