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
import org.ziggurat.convert.output.TaskFiles;
import org.ziggurat.convert.output.Version1Keys;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.SidecarXml;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.remote.Bucket;
import org.ziggurat.storage.remote.S3Store;
import org.ziggurat.storage.remote.UploadPool;

/**
 * An output on S3 whose lease this process holds once the journal {@linkplain
 * BucketJournal#awaitHead has its head}. The work folder and the stores change nothing before that.
 *
 * @param found how far an earlier run had come
 */
record BucketClaim(
    OutputRequest request,
    Destination destination,
    BucketWorkFolder workFolder,
    Lease lease,
    BucketJournal journal,
    Output.Stores stores,
    BucketWorkFolder.State found)
    implements Output.Claim {

  @Override
  public String invite() {
    journal.awaitHead();
    return lease.holder();
  }

  @Override
  public StoragePath root() {
    return destination.root();
  }

  @Override
  public FileJournal records() {
    return journal.copy();
  }

  @Override
  public boolean isWritten() {
    return found.isDelivering();
  }

  @Override
  public void complete() throws IOException {
    stores.close();
    journal.flush();
    // Stopping from here on could cost the earlier output, and a copy is silent until it is done.
    workFolder.bucket().setUncancellable(true);
    try {
      putInPlace();
    } finally {
      workFolder.bucket().setUncancellable(false);
    }
  }

  private void putInPlace() throws IOException {
    if (destination.isStaged()) {
      deliver();
    } else if (request.driver().hasSidecar()) {
      OverwriteGuard.requireRoomForSidecar(destination.path().uncached());
    }
    if (request.driver().hasSidecar()) {
      Bucket bucket = workFolder.bucket();
      byte[] xml =
          bucket
              .read(workFolder.sidecar())
              .orElseThrow(() -> ZigguratException.damaged(destination.root(), "its XML is gone"))
              .bytes();
      bucket.write(BucketOutput.key(SidecarXml.of(destination.path())), xml);
    }
    workFolder.finish(destination.isStaged() ? Optional.of(request.inventory()) : Optional.empty());
    lease.close();
  }

  private void deliver() throws IOException {
    if (isWritten()
        && !new TaskFiles(request.inventory(), request.plan())
            .lostTasks(root(), records())
            .isEmpty()) {
      throw new ZigguratException(
          root() + " has lost files since it was written; delete it, and convert again.");
    }
    Destination now = lookAgain();
    String target = BucketOutput.key(now.path());
    List<String> parts =
        now.addition()
            .map(addition -> addition.keys().stream().map(key -> "/" + key).toList())
            .orElse(List.of(""));
    if (found.isCopying()) {
      parts.forEach(
          part -> workFolder.requireNoOtherImage(workFolder.root() + part, target + part));
    } else {
      makeRoom(now, parts);
    }
    parts.forEach(
        part -> workFolder.copy(workFolder.root() + part, target + part, request.inventory()));
    if (now.addition().isPresent()) {
      long poolBytes =
          ResourceDefaults.uploadBytes(ResourceDefaults.budgetBytes(request.settings()));
      try (Store store = new S3Store(workFolder.bucket(), target, new UploadPool(poolBytes))) {
        lookAgain().addition().orElseThrow().register(store);
      }
    }
  }

  private void makeRoom(Destination now, List<String> parts) throws IOException {
    boolean adds = now.addition().isPresent();
    String target = BucketOutput.key(now.path());
    OwnedKeys replaced;
    if (!isWritten() || parts.stream().allMatch(part -> workFolder.looksFinished(target + part))) {
      // Check again, since someone may have put files there during the conversion.
      OverwriteGuard.requireConsent(now, request, records());
      Inventory files = OverwriteGuard.requireReplaceable(now, request);
      workFolder.keepReplacedFiles(files);
      workFolder.enter(
          adds ? BucketWorkFolder.State.CLEARING_PARTS : BucketWorkFolder.State.CLEARING_WHOLE);
      replaced = files;
    } else {
      replaced = workFolder.replacedFiles().orElse(new Version1Keys(request.inventory(), true));
      for (String part : parts) {
        OverwriteGuard.requireOnlyOurs(
            new OwnedFiles(now.path(), part.replaceFirst("/", ""), replaced));
      }
    }
    if (!adds && SidecarXml.isOurs(now.path())) {
      workFolder.bucket().delete(List.of(BucketOutput.key(SidecarXml.of(now.path()))));
    }
    parts.forEach(part -> workFolder.wipe(target + part, BucketWorkFolder.below(target, replaced)));
    workFolder.enter(
        adds ? BucketWorkFolder.State.COPYING_PARTS : BucketWorkFolder.State.COPYING_WHOLE);
  }

  /** The destination as it is by now. */
  private Destination lookAgain() throws IOException {
    StoragePath path = destination.path().uncached();
    path.isFolder(""); // Throws if it may not be looked at.
    Optional<OutputDriver.Addition> addition =
        destination.addition().isEmpty()
            ? Optional.empty()
            : Optional.of(request.additionStillAt(path));
    return new Destination(
        path, destination.root(), destination.resumes(), destination.form(), addition);
  }

  @Override
  public void abandon() {
    stores.close();
    // A chunk that landed after the journal had gone would look like someone else's file.
    if (!records().hasTasks()
        && !isWritten()
        && journal.hasHead()
        && !workFolder.bucket().hasGivenUp()) {
      workFolder.discard(request.inventory());
    }
  }

  @Override
  public void close() throws IOException {
    try (lease;
        journal) {
      stores.close();
    }
  }
}
