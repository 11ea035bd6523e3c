package org.ziggurat.convert.verify;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.ziggurat.convert.input.Inputs;
import org.ziggurat.convert.input.SourceWatch;
import org.ziggurat.convert.input.Storage;
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.convert.output.StoredImages;
import org.ziggurat.convert.output.WorkFolder;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.operation.mosaic.TilePositions;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.ResourceDefaults;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** Opens a finished output and its source, and checks each conversion that went into it. */
public final class OutputVerifier implements AutoCloseable {
  private final StoragePath output;
  private final JobControl control;
  private final List<Dataset> open = new ArrayList<>();
  private final List<ReceiptGroup> parts;
  private final List<Verifier> verifiers = new ArrayList<>();
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final List<Runnable> attachmentChecks = new ArrayList<>();
  private final Verifier.Mode mode;
  private volatile Verifier verifier;

  /** Opens and plans. Without an input, the voxels are compared with the receipt's checksums. */
  public OutputVerifier(
      Optional<Location> input,
      Location location,
      Settings settings,
      JobControl control,
      Verifier.Mode mode) {
    this.control = control;
    this.mode = mode;
    output = Storage.at(location, settings);
    Storage.stopWaitingOnCancel(control, List.of(output));
    Settings access = settings.only(Options.access()::contains);
    FinishedOutput finished = findReceipts(access);
    parts = new ArrayList<>(ReceiptGroup.allIn(finished, input.map(Location::name)));
    requireKnownMasks(settings);
    boolean isRemote = location.isUrl() || input.filter(Location::isUrl).isPresent();
    Settings resources =
        settings.with(Options.THREADS, ResourceDefaults.threads(settings, isRemote));
    try {
      if (input.isPresent() && parts.size() > 1) {
        keepThoseMadeFrom(input.get(), settings);
      }
      // Labels that someone has listed but never written are no damage to what Ziggurat wrote.
      open.add(InputFormats.openOutput(output, access.with(Options.FILL_GAPS, true)));
      StoredImages stored = new StoredImages(finished, open.getFirst());
      for (ReceiptGroup part : parts) {
        List<Optional<Source>> sources =
            input.isEmpty()
                ? Collections.nCopies(part.receipt().images().size(), Optional.empty())
                : openSources(input.get(), part, settings);
        verifiers.add(
            new Verifier(
                output,
                part.imagesAmong(stored),
                part.receipt(),
                sources,
                resources,
                control,
                mode));
      }
      verifier = verifiers.getFirst();
      open.forEach(dataset -> Storage.stopWaitingOnCancel(control, dataset.files()));
    } catch (RuntimeException e) {
      open.forEach(Dataset::close);
      if (e instanceof ZigguratException && !(e instanceof CancelledException)) {
        // Damaged metadata is the likelier cause, and the better one to name.
        parts.forEach(part -> part.checkMetadata(control));
      }
      throw e;
    }
  }

  private FinishedOutput findReceipts(Settings access) {
    try {
      Optional<FinishedOutput> found = FinishedOutput.at(output);
      if (found.isPresent() && !WorkFolder.isUnfinished(output)) {
        return found.get();
      }
    } catch (IOException e) {
      throw ZigguratException.unreadable(output, e);
    }
    InputFormats.open(output, access).close(); // Says so if it is absent, unfinished or no image.
    throw new ZigguratException(
        output + " has no receipt, so it is not a finished output of Ziggurat's.");
  }

  private void requireKnownMasks(Settings settings) {
    for (Mask mask : settings.getAll(Options.LABELS)) {
      if (parts.stream().noneMatch(part -> part.masks(settings).containsKey(mask.name()))) {
        throw new SettingsException(
            output + " was not given a mask called " + mask.name() + "; check --labels.");
      }
    }
  }

  /** Of a store's conversions from sources of one name, keeps this source's, if its stamp tells. */
  private void keepThoseMadeFrom(Location input, Settings given) {
    List<ReceiptGroup> matching = new ArrayList<>();
    for (ReceiptGroup part : parts) {
      try (Dataset source = openSource(input, part, given)) {
        if (part.receipt().sourceStamp().startsWith(SourceWatch.of(source).stamp(control))) {
          matching.add(part);
        }
      } catch (SettingsException _) {
        // That conversion's settings do not fit this source, so it was made from another.
      }
    }
    if (!matching.isEmpty() && parts.retainAll(matching)) {
      notes.add("Elements that were made from another " + input.name() + " are not checked.");
    }
  }

  private static Dataset openSource(Location input, ReceiptGroup part, Settings given) {
    Settings settings = CorrectionFiles.located(settingsOf(part, given), given, input);
    return Inputs.open(input, settings, TilePositions.in(part.receipt()));
  }

  /** The settings with which a part's source was opened, and those of its masks that are known. */
  private static Settings settingsOf(ReceiptGroup part, Settings given) {
    Settings recorded =
        Settings.parse(part.receipt().arguments())
            .without(Options.LABELS)
            .withAll(given.only(Options.access()::contains));
    if (part.receipt().version() == 1) {
      // It read vendors' formats through Bio-Formats, and did not record that.
      recorded = recorded.withAll(given.only(option -> option == Options.BIO_FORMATS));
      recorded = recorded.with(Options.FILL_GAPS, true); // A TIFF's missing planes needed no flag.
    }
    for (Optional<Mask> mask : part.masks(given).values()) {
      recorded = mask.isPresent() ? recorded.with(Options.LABELS, mask.get()) : recorded;
    }
    return recorded;
  }

  /** What each of a part's images was made from; nothing for a mask whose file is not known. */
  private List<Optional<Source>> openSources(Location input, ReceiptGroup part, Settings given) {
    SequencedMap<String, Optional<Mask>> masks = part.masks(given);
    List<Mask> known = masks.values().stream().flatMap(Optional::stream).toList();
    Dataset source = openSource(input, part, given);
    open.add(source);
    boolean mayLack =
        mode != Verifier.Mode.ALONE && !part.output().driver().userDataLeftOut(source).isEmpty();
    AttachmentCheck attachments = new AttachmentCheck(output, source, open.getFirst());
    attachmentChecks.add(() -> notes.addAll(attachments.run(mayLack, control)));
    Map<List<Integer>, Optional<Source>> byPlace = new HashMap<>();
    for (int number = 0; number < source.series().size(); number++) {
      Series series = source.series().get(number);
      List<Optional<Source>> all = new ArrayList<>(List.of(Optional.of(series.image())));
      // The masks of --labels follow the source's own.
      Iterator<Source> labels = series.labels().iterator();
      for (int own = series.labels().size() - known.size(); own > 0; own--) {
        all.add(Optional.of(labels.next()));
      }
      masks.values().forEach(mask -> all.add(mask.map(_ -> labels.next())));
      for (int place = 0; place < all.size(); place++) {
        byPlace.put(List.of(number, place - 1), all.get(place));
      }
    }
    masks.forEach(
        (name, mask) -> {
          if (mask.isEmpty()) {
            notes.add(
                "The mask "
                    + name
                    + " is compared with the receipt only; give its file with --labels "
                    + name
                    + "=FILE to compare it with that.");
          }
        });
    List<Optional<Source>> sources = new ArrayList<>();
    for (Receipt.Image image : part.receipt().images()) {
      List<Integer> place = List.of(image.series(), image.label().orElse(-1));
      // Some of a conversion's elements may have been replaced or deleted since.
      boolean isAll =
          byPlace.size() == part.receipt().images().size() || part.output().isSharedStore();
      if (!isAll || !byPlace.containsKey(place)) {
        throw CheckPlanner.notMadeFrom(output);
      }
      sources.add(byPlace.get(place));
    }
    return sources;
  }

  /** Checks the output, once. Others do the work if it was planned to be shared. */
  public void run(@Nullable VerifyTaskRunner others) {
    Verifier.deleteAbandonedFiles(output);
    for (int index = 0; index < parts.size(); index++) {
      verifier = verifiers.get(index);
      verifier.counters().enter(Progress.Phase.VERIFYING);
      parts.get(index).checkMetadata(control).stream()
          .filter(note -> !notes.contains(note))
          .forEach(notes::add);
      if (others == null) {
        verifier.run();
      } else {
        verifier.run(others, index);
      }
    }
    attachmentChecks.forEach(Runnable::run);
    verifier.counters().enter(Progress.Phase.DONE);
  }

  /** The checks of the conversion with a number, for a process that does a share of them. */
  public Verifier verifier(int index) {
    return verifiers.get(index);
  }

  public boolean isLossy() {
    return parts.stream().anyMatch(part -> part.receipt().isLossy());
  }

  public boolean hasLossyReductions() {
    return parts.stream()
        .flatMap(part -> part.receipt().images().stream())
        .anyMatch(Receipt.Image::hasLossyReductions);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  public Progress progress() {
    return verifier.counters().snapshot();
  }

  public long outputBytesRead() {
    return verifier.outputBytesRead();
  }

  @Override
  public void close() {
    open.forEach(Dataset::close);
    open.clear();
  }
}
