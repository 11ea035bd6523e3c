package org.ziggurat.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ziggurat.engine.Control;
import org.ziggurat.engine.Counters;
import org.ziggurat.engine.Pass;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.Companion;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.image.Dataset;
import org.ziggurat.planner.Blueprint;
import org.ziggurat.progress.ChunkListener;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.store.FolderStore;
import org.ziggurat.store.MeteredStore;
import org.ziggurat.store.Store;
import org.ziggurat.summary.Summary;

/** Carries a blueprint out: guards the output, builds each pyramid into it, and finishes it. */
public record Run(
    String sourceName,
    Dataset dataset,
    Settings settings,
    Blueprint blueprint,
    OutputDriver driver,
    Counters counters,
    Control control,
    ChunkListener listener) {

  /** Writes the output; {@code drivers} recognise an earlier one. */
  public void writeTo(Path output, List<OutputDriver> drivers) throws IOException {
    writeTo(output, drivers, UnaryOperator.identity());
  }

  /** As {@link #writeTo(Path, List)}, with a wrapper around each store. */
  void writeTo(Path output, List<OutputDriver> drivers, UnaryOperator<Store> wrapper)
      throws IOException {
    if (settings.has(Options.RESUME) && isAlreadyDone(output, drivers)) {
      counters.allDoneEarlier();
      return;
    }
    Destination destination =
        Destination.choose(output, dataset.files(), settings, driver, blueprint.plan(), drivers);
    if (!Workspace.isUnfinished(destination.root()) && !settings.has(Options.IGNORE_FREE_SPACE)) {
      FreeSpace.require(blueprint.plan(), destination);
    }
    Identity identity = Identity.of(dataset, settings, blueprint, Destination.resolve(output));
    try (Workspace workspace = Workspace.claim(destination)) {
      FileJournal journal = openJournal(workspace, destination, identity);
      try (journal;
          Store store =
              new MeteredStore(
                  wrapper.apply(new FolderStore(workspace.root(), syncs())), counters.output());
          Store scratch =
              new MeteredStore(
                  wrapper.apply(new FolderStore(workspace.workFolder(), syncs())),
                  counters.scratch())) {
        if (workspace.isBeingDelivered()) {
          counters.allDoneEarlier();
        } else {
          build(
              new Pass(
                  driver.newSink(blueprint.plan(), dataset, store),
                  scratch,
                  journal,
                  counters,
                  control,
                  listener),
              identity);
        }
      } catch (RuntimeException | Error failure) {
        if (!journal.hasTasks()) {
          discard(workspace, failure);
        }
        throw failure;
      }
      // A night is long enough for someone to have put a file of their own there.
      destination.requireReplaceable(drivers);
      workspace.complete(syncs());
    }
  }

  private boolean syncs() {
    return !settings.has(Options.NO_SYNC);
  }

  /** Whether the run that is to be resumed had in fact finished. */
  private boolean isAlreadyDone(Path output, List<OutputDriver> drivers) throws IOException {
    Path path = Destination.resolve(output);
    if (Workspace.isUnfinished(path)
        || Workspace.isUnfinished(Destination.staged(path))
        || !Receipt.exists(path, drivers)) {
      return false;
    }
    Identity identity = Identity.of(dataset, settings, blueprint, path);
    List<Identity> earlier =
        Receipt.readAll(path, drivers).stream()
            .map(
                receipt ->
                    new Identity(
                        receipt.sourceStamp(),
                        String.join("\n", receipt.arguments()),
                        identity.tasks()))
            .toList();
    Optional<OutputDriver.Addition> addition = driver.additionTo(path, blueprint.plan());
    if (addition.isPresent()) {
      return earlier.contains(identity)
          && addition.get().keys().stream().map(path::resolve).allMatch(Files::exists);
    }
    if (!settings.has(Options.OVERWRITE)) {
      identity.requireSame(earlier.getFirst(), output);
    }
    return earlier.contains(identity)
        && (!driver.hasCompanion() || Files.exists(Companion.of(path)));
  }

  private FileJournal openJournal(Workspace workspace, Destination destination, Identity identity)
      throws IOException {
    if (destination.resumes()) {
      Optional<FileJournal> earlier =
          FileJournal.resume(workspace.journalFile(), identity, syncs(), destination.path());
      if (earlier.isPresent()) {
        return earlier.get();
      }
    }
    workspace.clear();
    return FileJournal.create(workspace.journalFile(), identity, syncs());
  }

  private void build(Pass pass, Identity identity) throws IOException {
    String filesBefore = Identity.stampFiles(dataset.files());
    List<Summary> summaries = new ArrayList<>();
    List<Receipt.Image> images = new ArrayList<>();
    for (Blueprint.Part part : blueprint.parts()) {
      Summary summary = pass.build(summaries.size(), part.source(), part.stages());
      images.add(Receipt.Image.of(part.pyramid(), summary));
      summaries.add(summary);
    }
    if (!Identity.stampFiles(dataset.files()).equals(filesBefore)) {
      throw new ZigguratException(
          sourceName
              + " changed while it was being read; convert it again, with --overwrite, once nothing"
              + " is writing to it.");
    }
    counters.enter(Progress.Phase.FINISHING);
    long sourceBytes = blueprint.plan().costs().sourceBytes();
    Receipt receipt =
        new Receipt(
            sourceName, sourceBytes, identity.source(), Receipt.arguments(settings), images);
    pass.sink().finish(summaries, receipt.toJson());
  }

  private static void discard(Workspace workspace, Throwable failure) {
    try {
      workspace.discard();
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }
}
