package org.ziggurat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ziggurat.engine.Control;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.planner.Machine;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.verify.Inspectors;
import org.ziggurat.verify.Verifier;

/**
 * A check that a finished output is whole. One thread runs it, and any other may watch or cancel.
 * Of the settings, only threads, memory and {@link Options#access()} count: the rest come from the
 * output's receipt.
 */
public final class Verification implements AutoCloseable {
  private final Path output;
  private final Control control;
  private final List<Dataset> open = new ArrayList<>();
  private final List<WrittenPart> parts;
  private final List<Verifier> verifiers = new ArrayList<>();
  private volatile Verifier verifier;

  Verification(
      Optional<String> input,
      String location,
      Settings settings,
      Control control,
      boolean isShared) {
    this.control = control;
    output = Locations.toPath(location, settings);
    Settings access = settings.only(Options.access()::contains);
    try {
      Dataset stored = Ziggurat.open(location, access);
      open.add(stored);
      parts = WrittenPart.allIn(output, stored, input.map(Locations::name));
      for (WrittenPart part : parts) {
        Optional<Dataset> source =
            input.map(
                each ->
                    Ziggurat.open(
                        each, Settings.parse(part.receipt().arguments()).withAll(access)));
        source.ifPresent(open::add);
        verifiers.add(
            new Verifier(
                output,
                part.stored(),
                part.receipt(),
                source,
                settings.with(
                    Options.THREADS,
                    Machine.threads(
                        settings,
                        Locations.isUrl(location) || input.filter(Locations::isUrl).isPresent())),
                control,
                isShared));
      }
      verifier = verifiers.getFirst();
      Locations.heed(control, List.of(output));
      open.forEach(dataset -> Locations.heed(control, dataset.files()));
    } catch (IOException e) {
      open.forEach(Dataset::close);
      throw ZigguratException.unreadable(output, e);
    } catch (RuntimeException e) {
      open.forEach(Dataset::close);
      throw e;
    }
  }

  /** Prepares to build every level from the input again, and to compare each chunk bit for bit. */
  public static Verification againstSource(String input, String output, Settings settings) {
    return new Verification(Optional.of(input), output, settings, new Control(), false);
  }

  /** Prepares to compare every level with the checksums in the receipt, which needs no source. */
  public static Verification againstReceipt(String output, Settings settings) {
    return new Verification(Optional.empty(), output, settings, new Control(), false);
  }

  /**
   * Checks the output, once.
   *
   * @throws ZigguratException naming the first bad chunk that it finds
   * @throws CancelledException after {@link #cancel}
   */
  public void run() {
    run(null);
  }

  /** Others do the work if this was planned to be shared. */
  void run(@Nullable Inspectors others) {
    for (int index = 0; index < parts.size(); index++) {
      verifier = verifiers.get(index);
      verifier.counters().enter(Progress.Phase.VERIFYING);
      parts.get(index).checkStoredBytes(output, control);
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
