package org.ziggurat.convert.size;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.PyramidBuilder;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.onefile.ChunkFile;
import org.ziggurat.image.Dataset;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.plan.Costs;
import org.ziggurat.plan.Plan;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;

/**
 * Finds a small output's size by converting into memory. Metadata may be most of such an output,
 * and no sample would show that.
 */
final class TrialRun {
  /** So much is read and converted in a moment, whatever it holds. */
  private static final long SMALL_BYTES = 32L << 20;

  /** Images that compress to almost nothing take no longer up to this size. */
  private static final long LARGEST_PLAIN_IMAGES_BYTES = 1L << 30;

  /** An output below this is largely metadata, and the headers of its chunks. */
  private static final long TINY_OUTPUT_BYTES = 1L << 20;

  /** Padding and copied tables may make an output larger than its images. */
  private static final long ROOM_BYTES = 64L << 20;

  private TrialRun() {}

  /** Whether a conversion is so small that sampling it would save nothing. */
  static boolean isSmall(Costs costs) {
    return Math.max(costs.outputBytes(), costs.sourceBytesToRead()) <= SMALL_BYTES;
  }

  /** Whether samples gave a size that is too small to trust, of images that are quick to try. */
  static boolean isPlain(Costs costs, long sampledBytes) {
    return sampledBytes < TINY_OUTPUT_BYTES
        && costs.sourceBytesToRead() <= SMALL_BYTES
        && costs.outputBytes() <= LARGEST_PLAIN_IMAGES_BYTES;
  }

  /** Nothing if the output turns out not to be small. */
  static OptionalLong outputBytes(
      ExecutionPlan plan, Dataset dataset, OutputDriver driver, JobControl control) {
    Plan shown = plan.publicPlan();
    ReceiptDraft draft = new ReceiptDraft(driver.inventory(shown, dataset));
    CountingStore store = new CountingStore(ROOM_BYTES, draft::written);
    try {
      PyramidBuilder builder =
          new PyramidBuilder(
              driver.newSink(shown, dataset, store),
              new CountingStore(ROOM_BYTES, (_, _) -> {}),
              Journal.NONE,
              new Counters(shown.pyramids(), shown.costs(), control),
              control,
              (_, _, _) -> {});
      List<Summary> summaries = new ArrayList<>();
      List<Receipt.Image> images = new ArrayList<>();
      for (ExecutionPlan.Part part : plan.parts()) {
        summaries.add(builder.build(summaries.size(), part.source(), part.stages()));
        images.add(Receipt.Image.of(part.pyramid(), summaries.getLast()));
      }
      Receipt receipt = new Receipt(Receipt.VERSION, "", 0, "", List.of(), List.of(), images);
      builder.sink().finish(summaries, draft.describing(receipt));
    } catch (CountingStore.FullException _) {
      return OptionalLong.empty();
    }
    boolean isOneFile = driver.form() == OutputDriver.Form.FILE;
    Set<String> temporary =
        isOneFile ? Set.of(ChunkFile.INDEX_KEY, OutputDriver.SPOOL_KEY) : Set.of();
    return OptionalLong.of(store.bytes(key -> !temporary.contains(key)));
  }
}
