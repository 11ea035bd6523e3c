package org.ziggurat;

import java.util.List;
import java.util.Optional;
import org.ziggurat.convert.verify.OutputVerifier;
import org.ziggurat.convert.verify.Verifier;
import org.ziggurat.error.CancelledException;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.image.Location;
import org.ziggurat.progress.JobControl;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * A check that a finished output is whole. One thread runs it, and any other may watch or cancel.
 * Of the settings, only threads, memory, the files of masks and corrections, and {@link
 * Options#access()} count: the rest come from the output's receipt.
 */
public final class Verification implements AutoCloseable {
  private final JobControl control = new JobControl();
  private final OutputVerifier verifier;

  private Verification(Optional<String> input, String output, Settings settings) {
    verifier =
        new OutputVerifier(
            input.map(Location::new), new Location(output), settings, control, Verifier.Mode.ALONE);
  }

  /** Prepares to build every level from the input again, and to compare each chunk bit for bit. */
  public static Verification againstSource(String input, String output, Settings settings) {
    return new Verification(Optional.of(input), output, settings);
  }

  /** Prepares to compare every level with the checksums in the receipt, which needs no source. */
  public static Verification againstReceipt(String output, Settings settings) {
    return new Verification(Optional.empty(), output, settings);
  }

  /**
   * Checks the output, once.
   *
   * @throws ZigguratException naming the first bad chunk or piece of metadata that it finds
   * @throws CancelledException after {@link #cancel}
   */
  public void run() {
    verifier.run(null);
  }

  /**
   * Whether the output is compressed with loss. Its voxels are then not compared: its stored bytes
   * must be those that were written, and the source must be the one that they were made from.
   */
  public boolean isLossy() {
    return verifier.isLossy();
  }

  /**
   * Whether the output holds its source's own tiles above coarser levels in JPEG. The full
   * resolution is then compared exactly, and the others' stored bytes must be those that were
   * written.
   */
  public boolean hasLossyReductions() {
    return verifier.hasLossyReductions();
  }

  /**
   * Sentences on what is no damage, but is worth knowing: what others have added to the output or
   * adjusted in it, and what could not be compared. They are complete once {@link #run} returns.
   */
  public List<String> notes() {
    return verifier.notes();
  }

  /** The counters now. They count what is read as a conversion's would; nothing is written. */
  public Progress progress() {
    return verifier.progress();
  }

  public void cancel() {
    control.cancel();
  }

  @Override
  public void close() {
    verifier.close();
  }
}
