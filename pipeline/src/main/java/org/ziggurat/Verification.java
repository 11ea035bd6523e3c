package org.ziggurat;

import java.io.IOException;
import java.nio.file.Path;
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
import org.ziggurat.convert.output.FinishedOutput;
import org.ziggurat.convert.output.StoredImages;
import org.ziggurat.convert.output.Workspace;
import org.ziggurat.convert.verify.Inspectors;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.convert.verify.WrittenPart;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.SettingsException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.progress.Control;
import org.ziggurat.progress.Progress;
import org.ziggurat.receipt.Receipt;
import org.ziggurat.settings.Machine;
import org.ziggurat.settings.Mask;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * A check that a finished output is whole. One thread runs it, and any other may watch or cancel.
 * Of the settings, only threads, memory, the masks' files and {@link Options#access()} count: the
 * rest come from the output's receipt.
 */
public final class Verification implements AutoCloseable {
  private final Path output;
  private final Control control;
  private final List<Dataset> open = new ArrayList<>();
  private final List<WrittenPart> parts;
  private final List<Verifier> verifiers = new ArrayList<>();
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private volatile Verifier verifier;

  Verification(
      Optional<String> input,
      String location,
      Settings settings,
      Control control,
      Verifier.Mode mode) {
    this.control = control;
    output = Locations.toPath(location, settings);
    Locations.heed(control, List.of(output));
    Settings access = settings.only(Options.access()::contains);
    FinishedOutput finished = findReceipts(access);
    parts = WrittenPart.allIn(finished, input.map(Locations::name));
    requireKnownMasks(settings);
    boolean isRemote = Locations.isUrl(location) || input.filter(Locations::isUrl).isPresent();
    Settings resources = settings.with(Options.THREADS, Machine.threads(settings, isRemote));
    try {
      open.add(InputFormats.open(output, access));
      StoredImages stored = new StoredImages(finished, open.getFirst());
      for (WrittenPart part : parts) {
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
      open.forEach(dataset -> Locations.heed(control, dataset.files()));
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
      if (found.isPresent() && !Workspace.isUnfinished(output)) {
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

  /** What each of a part's images was made from; nothing for a mask whose file is not known. */
  private List<Optional<Source>> openSources(String input, WrittenPart part, Settings given) {
    Settings recorded =
        Settings.parse(part.receipt().arguments())
            .without(Options.LABELS)
            .withAll(given.only(Options.access()::contains));
    if (part.receipt().version() == 1) {
      recorded = recorded.with(Options.FILL_GAPS, true); // A TIFF's missing planes needed no flag.
    }
    SequencedMap<String, Optional<Mask>> masks = part.masks(given);
    List<Mask> known = masks.values().stream().flatMap(Optional::stream).toList();
    for (Mask mask : known) {
      recorded = recorded.with(Options.LABELS, mask);
    }
    Dataset source = Ziggurat.open(input, recorded);
    open.add(source);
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
      if (byPlace.size() != part.receipt().images().size() || !byPlace.containsKey(place)) {
        throw Verifier.notMadeFrom(output);
      }
      sources.add(byPlace.get(place));
    }
    return sources;
  }

  /** Prepares to build every level from the input again, and to compare each chunk bit for bit. */
  public static Verification againstSource(String input, String output, Settings settings) {
    return new Verification(
        Optional.of(input), output, settings, new Control(), Verifier.Mode.ALONE);
  }

  /** Prepares to compare every level with the checksums in the receipt, which needs no source. */
  public static Verification againstReceipt(String output, Settings settings) {
    return new Verification(Optional.empty(), output, settings, new Control(), Verifier.Mode.ALONE);
  }

  /**
   * Checks the output, once.
   *
   * @throws ZigguratException naming the first bad chunk or piece of metadata that it finds
   * @throws CancelledException after {@link #cancel}
   */
  public void run() {
    run(null);
  }

  /** Others do the work if this was planned to be shared. */
  void run(@Nullable Inspectors others) {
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
    verifier.counters().enter(Progress.Phase.DONE);
  }

  Verifier verifier(int index) {
    return verifiers.get(index);
  }

  /**
   * Whether the output is compressed with loss. Its voxels are then not compared: its stored bytes
   * must be those that were written, and the source must be the one that they were made from.
   */
  public boolean isLossy() {
    return parts.stream().anyMatch(part -> part.receipt().isLossy());
  }

  /**
   * Sentences on what is no damage, but is worth knowing: what others have added to the output or
   * adjusted in it, and what could not be compared. They are complete once {@link #run} returns.
   */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The counters now. They count what is read as a conversion's would; nothing is written. */
  public Progress progress() {
    return verifier.counters().snapshot();
  }

  long outputBytesRead() {
    return verifier.outputBytesRead();
  }

  public void cancel() {
    control.cancel();
  }

  @Override
  public void close() {
    open.forEach(Dataset::close);
    open.clear();
  }
}
