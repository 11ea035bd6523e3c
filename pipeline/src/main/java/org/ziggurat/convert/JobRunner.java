package org.ziggurat.convert;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.measure.Measurer;
import org.ziggurat.convert.measure.MeasuringSink;
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.convert.output.LocalOutput;
import org.ziggurat.convert.output.Output;
import org.ziggurat.convert.output.OutputRequest;
import org.ziggurat.convert.output.TaskFiles;
import org.ziggurat.convert.s3.BucketOutput;
import org.ziggurat.convert.verify.OutputVerifier;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.convert.verify.VerifyTaskRunner;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.engine.SpareBuffers;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Sink;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.measure.MaskedImage;
import org.ziggurat.operation.mosaic.TilePositions;
import org.ziggurat.plan.Plan;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.planner.MetadataLosses;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Options;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.Store;
import org.ziggurat.storage.remote.ServerPath;

/**
 * Runs a prepared job, once: claims the output, builds each pyramid into it, finishes it, and
 * verifies it if asked to. One thread runs it, and any other may watch, pause or cancel.
 */
public final class JobRunner {
  private final PreparedJob job;
  private final JobControl control;
  private final Counters counters;
  private final StoragePath output;
  private final KernelWarmup warmup;
  private final List<ChunkListener> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile TaskRunner tasks = new LocalTaskRunner();
  private volatile @Nullable VerifyTaskRunner verifyTasks;
  private volatile @Nullable OutputVerifier verifier;

  public JobRunner(PreparedJob job, JobControl control) {
    this.job = job;
    this.control = control;
    counters =
        new Counters(job.plan().publicPlan().pyramids(), job.plan().publicPlan().costs(), control);
    output = Storage.at(job.request().output(), job.settings());
    warmup = new KernelWarmup(job.plan().publicPlan());
  }

  public PreparedJob job() {
    return job;
  }

  public Counters counters() {
    return counters;
  }

  public void onChunk(ChunkListener listener) {
    listeners.add(listener);
  }

  /** Has the tasks, and those of a verification, done by other processes. */
  public void handOver(TaskRunner writing, VerifyTaskRunner verifying) {
    tasks = writing;
    verifyTasks = verifying;
  }

  /** The output, on its disk or in its bucket. Nothing is read or changed yet. */
  public Output output() {
    return output instanceof ServerPath inBucket
        ? new BucketOutput(inBucket, job.settings())
        : new LocalOutput(output, job.settings());
  }

  /** Starts loading the job's kernels on another thread, for a caller that is about to run it. */
  public void warmUp() {
    warmup.start();
  }

  /** Closes the input, once nothing is being loaded any more. */
  public void close() {
    warmup.close();
    job.dataset().close();
  }

  /** Does the job, and returns the final counters. */
  public Progress run() {
    if (started.getAndSet(true)) {
      throw new IllegalStateException("A conversion runs once");
    }
    control.checkpoint();
    counters.enter(Progress.Phase.CONVERTING);
    Storage.stopWaitingOnCancel(control, List.of(output));
    Storage.stopWaitingOnCancel(control, job.dataset().files());
    boolean isTrusted;
    try (KernelWarmup _ = warmup.start();
        SpareBuffers.Hold _ = SpareBuffers.hold()) {
      isTrusted = write(UnaryOperator.identity());
    } catch (IOException e) {
      throw ZigguratException.unwritable(output, e);
    }
    if (job.settings().has(Options.VERIFY) || !isTrusted) {
      verify();
    }
    counters.enter(Progress.Phase.DONE);
    return progress();
  }

  /** The counters now. While verifying, the fraction and the time left are the verification's. */
  public Progress progress() {
    OutputVerifier check = verifier;
    return check == null
        ? counters.snapshot()
        : counters.snapshot(check.progress(), check.outputBytesRead());
  }

  private void verify() {
    counters.enter(Progress.Phase.VERIFYING);
    JobRequest request = job.request();
    Verifier.Mode mode = verifyTasks == null ? Verifier.Mode.AFTER_WRITING : Verifier.Mode.SHARED;
    try (OutputVerifier check =
        new OutputVerifier(
            Optional.of(request.input()), request.output(), job.settings(), control, mode)) {
      verifier = check;
      check.run(verifyTasks);
    }
  }

  /**
   * Writes the output, through a wrapper around each store.
   *
   * @return false if it was resumed from a journal of version 1, and so must be verified
   */
  boolean write(UnaryOperator<Store> wrapper) throws IOException {
    Inventory inventory = job.driver().inventory(job.plan().publicPlan(), job.dataset());
    Output place = output();
    Optional<Output.Claim> claimed =
        place.claim(
            new OutputRequest(
                job.sourceName(),
                job.source(),
                job.settings(),
                job.plan(),
                job.driver(),
                inventory,
                control));
    if (claimed.isEmpty()) {
      counters.allDoneEarlier();
      return FinishedOutput.at(output).stream()
          .flatMap(finished -> finished.receipts().stream())
          .map(Receipt::fromJson)
          .noneMatch(
              receipt -> receipt.needsVerifying() && receipt.sourceName().equals(job.sourceName()));
    }
    counters.useMemory(place.bufferBytes());
    try (Output.Claim claim = claimed.get();
        Arena memory = job.plan().publicPlan().tables().isEmpty() ? null : Arena.ofShared()) {
      try {
        if (claim.isWritten()) {
          counters.allDoneEarlier();
        } else {
          build(claim, inventory, wrapper, memory);
        }
      } catch (RuntimeException | Error | IOException failure) {
        abandon(claim, failure);
        throw failure;
      }
      claim.complete();
      return !claim.records().isVersion1();
    } finally {
      counters.useMemory(-place.bufferBytes());
    }
  }

  /** A builder into the stores of an output that another process has claimed and will finish. */
  public PyramidBuilder newBuilder(Output.Stores stores, Journal journal) {
    Inventory inventory = job.driver().inventory(job.plan().publicPlan(), job.dataset());
    return newBuilder(
        stores, journal, inventory, new ReceiptDraft(inventory), UnaryOperator.identity(), null);
  }

  /** {@code memory} may hold measurements for as long as the builder is used. */
  private PyramidBuilder newBuilder(
      Output.Stores stores,
      Journal journal,
      Inventory inventory,
      ReceiptDraft receipt,
      UnaryOperator<Store> wrapper,
      @Nullable Arena memory) {
    Store scratch = new MeteredStore(wrapper.apply(stores.scratch()), counters.scratch());
    TrackedStore store =
        new TrackedStore(
            wrapper.apply(stores.output()),
            counters.output(),
            scratch,
            inventory,
            new TaskFiles(inventory, job.plan()),
            receipt,
            stores.fence());
    Sink sink = job.driver().newSink(job.plan().publicPlan(), job.dataset(), store);
    Plan plan = job.plan().publicPlan();
    if (!plan.tables().isEmpty()) {
      Measurer measurer =
          new Measurer(job.plan(), scratch, memory, control, output.hasHighLatency());
      sink =
          new MeasuringSink(sink, measurer, plan, MaskedImage.allOf(plan, job.dataset()), control);
    }
    return new PyramidBuilder(
        stores.keepsBackground() ? new DenseSink(sink) : sink,
        scratch,
        store.withSizes(journal),
        counters,
        control,
        (pyramid, level, box) -> listeners.forEach(each -> each.chunkDone(pyramid, level, box)));
  }

  private void build(
      Output.Claim claim, Inventory inventory, UnaryOperator<Store> wrapper, @Nullable Arena memory)
      throws IOException {
    String stamp = job.source().stamp(control);
    TaskFiles files = new TaskFiles(inventory, job.plan());
    files.redoLostTasks(claim.root(), claim.records(), claim.stores().output());
    ReceiptDraft draft = new ReceiptDraft(inventory);
    PyramidBuilder builder =
        newBuilder(claim.stores(), claim.journal(), inventory, draft, wrapper, memory);
    List<Summary> summaries = tasks.build(job, builder, claim);

    counters.enter(Progress.Phase.FINISHING);
    if (job.source().hasChanged(control)) {
      claim.records().forget(_ -> true); // The output may mix two versions of it.
      throw new ZigguratException(
          job.sourceName()
              + " changed while it was being read; convert it again once nothing is writing to"
              + " it.");
    }
    if (!files.lostTasks(claim.root(), claim.records()).isEmpty()) {
      throw new ZigguratException(
          "Files in "
              + claim.root()
              + " were deleted or changed while it was being written; add --resume to write them"
              + " again.");
    }
    List<Receipt.Image> images = new ArrayList<>();
    TilePositions tiles = TilePositions.in(job.dataset());
    for (ExecutionPlan.Part part : job.plan().parts()) {
      Receipt.Image image = Receipt.Image.of(part.pyramid(), summaries.get(images.size()));
      images.add(image.label().isEmpty() ? image.withTiles(tiles.of(image.series())) : image);
    }
    Receipt receipt =
        new Receipt(
            Receipt.VERSION,
            job.sourceName(),
            job.plan().publicPlan().costs().sourceBytes(),
            claim.records().isVersion1() ? stamp + Receipt.UNVERIFIED : stamp,
            Receipt.arguments(job.settings(), Receipt.VERSION),
            MetadataLosses.of(job.dataset(), job.driver()),
            images);
    builder.sink().finish(summaries, draft.describing(receipt));
  }

  private static void abandon(Output.Claim claim, Throwable failure) {
    try {
      claim.abandon();
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(e);
    }
  }
}
