package org.ziggurat.convert.s3;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.ziggurat.convert.resume.FileJournal;
import org.ziggurat.convert.resume.ResumeKey;
import org.ziggurat.engine.Journal;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.OwnedKeys;
import org.ziggurat.storage.FolderStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.Bucket;
import org.ziggurat.storage.remote.Parallel;

/**
 * A {@link FileJournal} in a bucket, whose objects cannot be appended to. Each addition is an
 * object named for its offset, and a temporary file holds them all while the conversion runs.
 *
 * <p>Additions are uploaded in the background, one after another so that none is ever missing from
 * the middle. After a failure nothing more is.
 */
final class BucketJournal implements Journal, AutoCloseable {
  private final Bucket bucket;
  private final String folder;
  private final FileJournal file;
  private final CompletableFuture<?> head;
  private CompletableFuture<?> lastUpload;

  /** Only the upload under way touches this. */
  private long uploaded;

  private BucketJournal(
      Bucket bucket, String folder, FileJournal file, long uploaded, Runnable prepare) {
    this.bucket = bucket;
    this.folder = folder;
    this.file = file;
    this.uploaded = uploaded;
    // Taken now, since the head must be an object to itself.
    byte[] first = file.bytesFrom(uploaded);
    head =
        CompletableFuture.runAsync(prepare, Thread::startVirtualThread)
            .thenRunAsync(() -> upload(first), Thread::startVirtualThread);
    lastUpload = head;
  }

  /**
   * Starts an empty journal, without waiting for the server.
   *
   * @param prepare runs first, and throws unless the folder is this process's and holds no journal
   */
  static BucketJournal create(
      Bucket bucket,
      String folder,
      ResumeKey resumeKey,
      Inventory files,
      List<String> replaces,
      Runnable prepare)
      throws IOException {
    Path copy = Files.createTempFile("ziggurat-journal-", "");
    try {
      return new BucketJournal(
          bucket, folder, FileJournal.create(copy, resumeKey, files, replaces, false), 0, prepare);
    } finally {
      Files.delete(copy); // It lasts while it is open.
    }
  }

  /** As {@link FileJournal#resume}. Objects are never torn, so one that is lost is damage. */
  static Optional<BucketJournal> resume(
      Bucket bucket, String folder, IntFunction<ResumeKey> resumeKey, StoragePath output)
      throws IOException {
    Path copy = Files.createTempFile("ziggurat-journal-", "");
    try {
      long size = download(bucket, folder, copy);
      FileJournal file = FileJournal.resume(copy, resumeKey, false, output).orElse(null);
      if (file == null) {
        return Optional.empty();
      }
      long whole = Files.size(copy);
      if (whole < size) {
        file.close();
        throw new ZigguratException(
            "Cannot resume "
                + output
                + " because its journal is damaged; use --overwrite without --resume to start"
                + " again.");
      }
      return Optional.of(new BucketJournal(bucket, folder, file, whole, () -> {}));
    } finally {
      Files.delete(copy);
    }
  }

  /** As {@link FileJournal#filesIn}. The head is the first object. */
  static OwnedKeys filesIn(Bucket bucket, String folder, OwnedKeys unlisted, StoragePath output)
      throws IOException {
    Path copy = Files.createTempFile("ziggurat-journal-", "");
    try {
      Files.write(copy, bucket.read(folder + "/0").map(Bucket.Document::bytes).orElse(new byte[0]));
      return FileJournal.filesIn(copy, unlisted, output);
    } finally {
      Files.delete(copy);
    }
  }

  private static long download(Bucket bucket, String folder, Path copy) throws IOException {
    try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      Parallel.forEach(
          bucket
              .below(folder)
              .map(entry -> entry.key().substring(folder.length() + 1))
              .filter(name -> name.matches("\\d{1,12}")),
          name ->
              bucket
                  .read(folder + "/" + name)
                  .ifPresent(
                      piece ->
                          write(
                              channel,
                              MemorySegment.ofArray(piece.bytes()),
                              Long.parseLong(name))));
      return channel.size();
    }
  }

  private static void write(FileChannel channel, MemorySegment bytes, long offset) {
    try {
      FolderStore.write(channel, bytes, offset);
    } catch (IOException e) {
      throw ZigguratException.unwritable("a temporary copy of the journal", e);
    }
  }

  private synchronized byte[] added() {
    return file.bytesFrom(uploaded);
  }

  private void upload(byte[] added) {
    if (added.length > 0) {
      bucket.write(folder + "/" + uploaded, added);
      uploaded += added.length;
    }
  }

  /** Waits until the folder is marked as an unfinished conversion's, or throws why it is not. */
  void awaitHead() {
    Parallel.await(head);
  }

  /** Whether the folder was marked, once no upload is under way any more. */
  boolean hasHead() {
    succeeds(lastUpload());
    return succeeds(head);
  }

  /** Waits until all that was recorded is in the bucket. */
  void flush() {
    Parallel.await(lastUpload());
  }

  private synchronized CompletableFuture<?> lastUpload() {
    return lastUpload;
  }

  private static boolean succeeds(CompletableFuture<?> upload) {
    return upload.handle((_, failure) -> failure == null).join();
  }

  /** The temporary file that holds all the records. */
  FileJournal copy() {
    return file;
  }

  @Override
  public boolean isDone(TaskId task) {
    return file.isDone(task);
  }

  @Override
  public Summary takeSummary(int pyramid) {
    return file.takeSummary(pyramid);
  }

  @Override
  public synchronized void record(Map<TaskId, Summary> tasks) {
    if (lastUpload.isDone()) {
      flush();
    }
    file.record(tasks);
    lastUpload = lastUpload.thenRunAsync(() -> upload(added()), Thread::startVirtualThread);
  }

  @Override
  public boolean lags() {
    return true;
  }

  @Override
  public void close() throws IOException {
    succeeds(lastUpload()); // A failure only leaves a later run more to do.
    file.close();
  }
}
