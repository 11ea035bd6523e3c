package org.ziggurat.convert.size;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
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
  private static final long LARGEST_IMAGES_BYTES = 32L << 20;

  /** Padding and copied tables may make an output larger than its images. */
  private static final long ROOM_BYTES = 64L << 20;

  private TrialRun() {}

  /** Nothing if the conversion is not small. */
  static OptionalLong outputBytes(
      ExecutionPlan plan, Dataset dataset, OutputDriver driver, JobControl control) {
    Plan shown = plan.publicPlan();
    Costs costs = shown.costs();
    if (Math.max(costs.outputBytes(), costs.sourceBytesToRead()) > LARGEST_IMAGES_BYTES) {
      return OptionalLong.empty();
    }
    ReceiptDraft draft = new ReceiptDraft(driver.inventory(shown, dataset));
    CountingStore store = new CountingStore(ROOM_BYTES, draft::written);
    try {
      PyramidBuilder builder =
          new PyramidBuilder(
              driver.newSink(shown, dataset, store),
              new CountingStore(ROOM_BYTES, (_, _) -> {}),
              Journal.NONE,
              new Counters(shown.pyramids(), costs, control),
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
    return OptionalLong.of(store.bytes(key -> !(isOneFile && key.equals(ChunkFile.INDEX_KEY))));
  }
}
