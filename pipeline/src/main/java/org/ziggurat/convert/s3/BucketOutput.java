package org.ziggurat.convert.s3;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ziggurat.convert.output.Destination;
import org.ziggurat.convert.output.Lease;
import org.ziggurat.convert.output.Order;
import org.ziggurat.convert.output.Output;
import org.ziggurat.convert.output.OverwriteGuard;
import org.ziggurat.convert.output.OwnedFiles;
import org.ziggurat.convert.output.Version1Keys;
import org.ziggurat.convert.output.WorkKeys;
import org.ziggurat.convert.output.Workspace;
import org.ziggurat.convert.resume.Identity;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.chunked.Stores;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Machine;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.Folders;
import org.ziggurat.storage.ReadStore;
import org.ziggurat.storage.remote.Bucket;
import org.ziggurat.storage.remote.Parallel;
import org.ziggurat.storage.remote.RemotePath;
import org.ziggurat.storage.remote.S3Store;
import org.ziggurat.storage.remote.UploadPool;

/** An output on S3. The guards are those of a disk, applied to the bucket as a file system. */
public record BucketOutput(RemotePath output, Bucket bucket, Settings settings) implements Output {
  public static Output at(Path path, Settings settings) {
    RemotePath output = (RemotePath) path;
    return new BucketOutput(output, output.bucket().orElseThrow(), settings);
  }

  @Override
  public Optional<Claim> claim(Order order) throws IOException {
    RemotePath path = output.afresh();
    Path staged = Destination.staged(path);
    // The guards take what may not be looked at for absent, so a refusal must come first.
    Parallel.run(
        () -> path.store().isFolder(""),
        () -> ReadStore.at(staged).isFolder(""),
        () -> RemotePath.expect(List.of(path, staged), List.of()));
    for (Path root : List.of(path, staged)) {
      if (!Workspace.isUnfinished(root)) {
        continue;
      }
      BucketWorkspace.State state = workspace(root).state();
      if (workspace(root).isOver(state)) {
        tidy(root, order);
        return claim(order);
      }
      if (state.isDelivering()) {
        return Optional.of(open(order, halfDelivered(order, path, state), state));
      }
    }
    if (settings.has(Options.RESUME)
        && !Workspace.isUnfinished(path)
        && !Workspace.isUnfinished(staged)
        && order.isDoneAt(path, path)) {
      return Optional.empty();
    }
    Destination destination = Destination.choose(path, order);
    return Optional.of(
        Workspace.isUnfinished(destination.root())
            ? open(order, destination, BucketWorkspace.State.WRITING)
            : begin(order, destination));
  }

  private Destination halfDelivered(Order order, Path path, BucketWorkspace.State state)
      throws IOException {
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

  private void tidy(Path root, Order order) throws IOException {
    try (Lease lease = lease(root)) {
      lease.acquire();
      BucketWorkspace workspace = workspace(root, lease::require);
      BucketWorkspace.State state = workspace.state();
      if (workspace.isOver(state)) {
        boolean wasCopied = state == BucketWorkspace.State.DELIVERED && !root.equals(output);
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
  private Claim begin(Order order, Destination destination) throws IOException {
    Lease lease = lease(destination.root());
    BucketWorkspace leased = workspace(destination.root(), lease::require);
    BucketJournal journal =
        BucketJournal.create(
            leased.bucket(),
            leased.journal(),
            order.identity(Receipt.VERSION, output),
            order.inventory(),
            () -> {
              lease.acquire();
              if (leased.holdsMoreThanTheLock()) {
                throw busy();
              }
            });
    return claimOf(order, destination, lease, journal, BucketWorkspace.State.WRITING, false);
  }

  /** Claims a folder in which an earlier run has worked. */
  private Claim open(Order order, Destination destination, BucketWorkspace.State state)
      throws IOException {
    order.source().stamp(order.control());
    Lease lease = lease(destination.root());
    try {
      lease.acquire();
      BucketWorkspace leased = workspace(destination.root(), lease::require);
      BucketJournal journal = openJournal(leased, destination, order, state, lease);
      return claimOf(order, destination, lease, journal, state, leased.wasRestarted());
    } catch (IOException | RuntimeException e) {
      try (lease) {
        throw e;
      }
    }
  }

  private Claim claimOf(
      Order order,
      Destination destination,
      Lease lease,
      BucketJournal journal,
      BucketWorkspace.State state,
      boolean wasRestarted) {
    BucketWorkspace workspace =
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
      BucketWorkspace workspace,
      Destination destination,
      Order order,
      BucketWorkspace.State expected,
      Lease lease)
      throws IOException {
    Identity identity = order.identity(Receipt.VERSION, output);
    boolean isWritten = expected.isDelivering();
    Bucket fenced = workspace.bucket();
    if (!workspace.holdsMoreThanTheLock() && !isWritten) {
      return BucketJournal.create(
          fenced, workspace.journal(), identity, order.inventory(), () -> {});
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
    return BucketJournal.create(fenced, workspace.journal(), identity, order.inventory(), () -> {});
  }

  @Override
  public long bufferBytes() {
    return Machine.uploadBytes(Machine.budgetBytes(settings));
  }

  @Override
  public Stores join(String invitation) {
    for (Path root : List.of(output, Destination.staged(output))) {
      Optional<Runnable> fence =
          Lease.watch(new BucketLease(bucket, workspace(root).lock()), output, invitation);
      if (fence.isPresent()) {
        return stores(workspace(root, fence.get()), workspace(root).wasRestarted());
      }
    }
    throw Workspace.notUnderWay(output);
  }

  /** The bucket runs the fence itself, before each request. */
  private Stores stores(BucketWorkspace workspace, boolean wasRestarted) {
    UploadPool pool = new UploadPool(bufferBytes());
    return new Stores(
        new S3Store(workspace.bucket(), workspace.root(), pool),
        S3Store.forScratch(workspace.bucket(), workspace.work(), pool),
        () -> {},
        wasRestarted);
  }

  private Lease lease(Path root) {
    return new Lease(new BucketLease(bucket, workspace(root).lock()), output);
  }

  private ZigguratException busy() {
    return Workspace.busy(output);
  }

  private BucketWorkspace workspace(Path root) {
    return new BucketWorkspace(bucket, key(root));
  }

  private BucketWorkspace workspace(Path root, Runnable fence) {
    return new BucketWorkspace(bucket.fencedBy(fence), key(root));
  }

  static String key(Path path) {
    return ((RemotePath) path).key();
  }
}
