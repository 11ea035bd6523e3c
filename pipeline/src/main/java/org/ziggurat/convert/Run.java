package org.ziggurat.convert;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ziggurat.convert.output.Order;
import org.ziggurat.convert.output.Output;
import org.ziggurat.convert.output.TaskFiles;
import org.ziggurat.convert.resume.SourceWatch;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Journal;
import org.ziggurat.engine.Pass;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Dataset;
import org.ziggurat.kernel.statistics.Summary;
import org.ziggurat.planner.Blueprint;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.progress.Control;
import org.ziggurat.progress.Progress;
import org.ziggurat.receipt.Inventory;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.receipt.ReceiptDraft;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.MeteredStore;
import org.ziggurat.storage.Store;

/** Carries a blueprint out: guards the output, builds each pyramid into it, and finishes it. */
public record Run(
    String sourceName,
    SourceWatch source,
    Settings settings,
    Blueprint blueprint,
    OutputDriver driver,
    Counters counters,
    Control control,
    ChunkListener listener) {
  public Dataset dataset() {
    return source.dataset();
  }

  /**
   * Writes the output.
   *
   * @return false if only a verification can show it to be right, since it was resumed from a
   *     journal of version 1
   */
  public boolean writeTo(Path output, Workforce workforce) throws IOException {
    return writeTo(output, workforce, UnaryOperator.identity());
  }

  /** As {@link #writeTo(Path, Workforce)}, with a wrapper around each store. */
  boolean writeTo(Path output, Workforce workforce, UnaryOperator<Store> wrapper)
      throws IOException {
    Inventory inventory = driver.inventory(blueprint.plan(), dataset());
    Output place = Output.at(output, settings);
    Optional<Output.Claim> claimed =
        place.claim(new Order(sourceName, source, settings, blueprint, driver, inventory, control));
    if (claimed.isEmpty()) {
      counters.allDoneEarlier();
      return true;
    }
    counters.useMemory(place.bufferBytes());
    try (Output.Claim claim = claimed.get()) {
      try {
        if (claim.isWritten()) {
          counters.allDoneEarlier();
        } else {
          build(claim, inventory, workforce, wrapper);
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

  /** The same run, with counters that start from nothing. */
  public Run afresh(Control newControl) {
    Counters zero = new Counters(blueprint.plan().pyramids(), blueprint.plan().costs(), newControl);
    return new Run(sourceName, source, settings, blueprint, driver, zero, newControl, listener);
  }

  /** A pass into the stores of an output that another process has claimed and will finish. */
  public Pass newPass(Output.Stores stores, Journal journal) {
    Inventory inventory = driver.inventory(blueprint.plan(), dataset());
    return newPass(
        stores, journal, inventory, new ReceiptDraft(inventory), UnaryOperator.identity());
  }

  private Pass newPass(
      Output.Stores stores,
      Journal journal,
      Inventory inventory,
      ReceiptDraft receipt,
      UnaryOperator<Store> wrapper) {
    TrackedStore store =
        new TrackedStore(
            new MeteredStore(wrapper.apply(stores.output()), counters.output()),
            inventory,
            new TaskFiles(inventory, blueprint),
            receipt,
            stores.fence());
    Store scratch = new MeteredStore(wrapper.apply(stores.scratch()), counters.scratch());
    Sink sink = driver.newSink(blueprint.plan(), dataset(), store);
    return new Pass(
        stores.keepsBackground() ? new DenseSink(sink) : sink,
        scratch,
        store.withSizes(journal),
        counters,
        control,
        listener);
  }

  private void build(
      Output.Claim claim, Inventory inventory, Workforce workforce, UnaryOperator<Store> wrapper)
      throws IOException {
    String stamp = source.stamp(control);
    TaskFiles files = new TaskFiles(inventory, blueprint);
    files.redoLostTasks(claim.root(), claim.records(), claim.stores().output());
    ReceiptDraft draft = new ReceiptDraft(inventory);
    Pass pass = newPass(claim.stores(), claim.journal(), inventory, draft, wrapper);
    List<Summary> summaries = workforce.build(this, pass, claim);

    counters.enter(Progress.Phase.FINISHING);
    if (source.hasChanged(control)) {
      claim.records().forget(_ -> true); // What was written may be a mixture, so none is kept.
      throw new ZigguratException(
          sourceName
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
    for (Blueprint.Part part : blueprint.parts()) {
      images.add(Receipt.Image.of(part.pyramid(), summaries.get(images.size())));
    }
    Receipt receipt =
        new Receipt(
            Receipt.VERSION,
            sourceName,
            blueprint.plan().costs().sourceBytes(),
            stamp,
            Receipt.arguments(settings, Receipt.VERSION),
            images);
    pass.sink().finish(summaries, draft.describing(receipt));
  }

  private static void abandon(Output.Claim claim, Throwable failure) {
    try {
      claim.abandon();
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(e);
    }
  }
}
