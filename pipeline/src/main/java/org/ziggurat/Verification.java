package org.ziggurat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.engine.Control;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Dataset;
import org.ziggurat.output.Receipt;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Settings;
import org.ziggurat.store.FolderStore;
import org.ziggurat.store.Folders;
import org.ziggurat.store.Store;
import org.ziggurat.verify.Verifier;

/**
 * A check that a finished output is whole. One thread runs it, and any other may watch or cancel.
 * Of the settings, only threads and memory count: the rest come from the output's receipt.
 */
public final class Verification implements AutoCloseable {
  private final Path output;
  private final Control control;
  private final List<Dataset> open = new ArrayList<>();
  private final Verifier verifier;

  Verification(Optional<String> input, String location, Settings settings, Control control) {
    this.control = control;
    output = Locations.toPath(location);
    try {
      Dataset stored = Ziggurat.open(location);
      open.add(stored);
      Receipt receipt =
          Receipt.read(output, OutputFormats.all())
              .orElseThrow(
                  () ->
                      new ZigguratException(
                          location
                              + " has no receipt, so it is not a finished output of Ziggurat's."));
      Optional<Dataset> source =
          input.map(each -> Ziggurat.open(each, Settings.parse(receipt.arguments())));
      source.ifPresent(open::add);
      verifier = new Verifier(output, stored, receipt, source, settings, control);
    } catch (IOException e) {
      open.forEach(Dataset::close);
      throw ZigguratException.unreadable(location, e);
    } catch (RuntimeException e) {
      open.forEach(Dataset::close);
      throw e;
    }
  }

  /** Prepares to build every level from the input again, and to compare each chunk bit for bit. */
  public static Verification againstSource(String input, String output, Settings settings) {
    return new Verification(Optional.of(input), output, settings, new Control());
  }

  /** Prepares to compare every level with the checksums in the receipt, which needs no source. */
  public static Verification againstReceipt(String output, Settings settings) {
    return new Verification(Optional.empty(), output, settings, new Control());
  }

  /**
   * Checks the output, once.
   *
   * @throws ZigguratException naming the first bad chunk that it finds
   * @throws CancelledException after {@link #cancel}
   */
  public void run() {
    verifier.counters().enter(Progress.Phase.VERIFYING);
    try {
      // The output may be read-only by now, and nothing is written beside an input.
      Path folder = Files.createTempDirectory("ziggurat-verify-");
      try (Store scratch = new FolderStore(folder, false)) {
        verifier.run(scratch);
      } finally {
        Folders.delete(folder);
      }
    } catch (IOException e) {
      throw ZigguratException.unwritable("temporary files to verify " + output, e);
    }
    verifier.counters().enter(Progress.Phase.DONE);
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
