package org.ziggurat.app.cli;

import java.util.List;
import org.ziggurat.Tables;
import org.ziggurat.Verification;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Location;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** {@code ziggurat verify}: proves an output whole, with its source or without. */
final class VerifyCommand implements Command {
  @Override
  public CommandSyntax syntax() {
    List<Option<?>> own =
        List.of(
            Options.THREADS,
            Options.MEMORY,
            Options.LABELS,
            Options.FLAT_FIELD,
            Options.DARK_FRAME,
            Options.BIO_FORMATS);
    return CommandSyntax.of(
        "Check the levels and the metadata of an output against its source, or its receipt.",
        "[INPUT] OUTPUT",
        "Without INPUT, the output is checked against the checksums in its receipt.",
        OptionSyntax.ofSettings(
            option -> own.contains(option) || Options.access().contains(option)));
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> paths = arguments.paths(1, 2);
    Settings settings = arguments.settings();
    List<Location> shown = paths.stream().map(Location::new).toList();
    boolean hasSource = paths.size() == 2;
    if (!hasSource && settings.has(Options.LABELS)) {
      throw new SettingsException("--labels is compared along with an input; give INPUT too.");
    }
    if (Tables.outputName(paths.getLast(), settings).isPresent()) {
      TableCommands.verify(paths, settings, terminal);
      return ExitStatus.DONE;
    }
    String verdict = "every level matches " + (hasSource ? shown.getFirst() : "its receipt");
    List<String> notes;
    try (InterruptHandler interrupt = new InterruptHandler();
        Verification verification =
            hasSource
                ? Verification.againstSource(paths.getFirst(), paths.getLast(), settings)
                : Verification.againstReceipt(paths.getLast(), settings);
        ProgressDisplay _ = new ProgressDisplay(terminal, verification::progress)) {
      interrupt.onInterrupt(verification::cancel);
      verification.run();
      notes = verification.notes();
      if (verification.isLossy()) {
        verdict =
            "every tile is as it was written"
                + (hasSource ? " from " + shown.getFirst() : "")
                + ", but JPEG is lossy, so it is no exact copy";
      } else if (verification.hasLossyReductions()) {
        verdict =
            "every tile is as it was written"
                + (hasSource ? ", and the full resolution matches " + shown.getFirst() : "");
      }
    }
    terminal.tellNotes(notes);
    terminal.println(shown.getLast() + " is whole: " + verdict + ".");
    return ExitStatus.DONE;
  }
}
