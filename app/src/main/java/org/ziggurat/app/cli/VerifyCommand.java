package org.ziggurat.app.cli;

import java.util.List;
import org.ziggurat.Locations;
import org.ziggurat.Verification;
import org.ziggurat.error.SettingsException;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code ziggurat verify}: proves an output whole, with its source or without. */
final class VerifyCommand implements Command {
  @Override
  public void declare(CommandSpec spec) {
    spec.usageMessage()
        .description(
            "Check the levels and the metadata of an output against its source, or its receipt.");
    Arguments.addPaths(
        spec,
        "[INPUT] OUTPUT",
        "Without INPUT, the output is checked against the checksums in its receipt.");
    Arguments.addOptions(
        spec,
        option ->
            option == Options.THREADS
                || option == Options.MEMORY
                || option == Options.LABELS
                || Options.access().contains(option));
  }

  @Override
  public int run(ParseResult arguments, Terminal terminal) {
    List<String> paths = Arguments.paths(arguments, 1, 2);
    Settings settings = Arguments.settings(arguments);
    List<String> shown = paths.stream().map(Locations::withoutSecrets).toList();
    boolean hasSource = paths.size() == 2;
    if (!hasSource && settings.has(Options.LABELS)) {
      throw new SettingsException("--labels is compared along with an input; give INPUT too.");
    }
    String finding = "every level matches " + (hasSource ? shown.getFirst() : "its receipt");
    List<String> notes;
    try (Interrupt interrupt = new Interrupt();
        Verification verification =
            hasSource
                ? Verification.againstSource(paths.getFirst(), paths.getLast(), settings)
                : Verification.againstReceipt(paths.getLast(), settings);
        ProgressDisplay _ = new ProgressDisplay(terminal, verification::progress)) {
      interrupt.cancels(verification::cancel);
      verification.run();
      notes = verification.notes();
      if (verification.isLossy()) {
        finding =
            "every tile is as it was written"
                + (hasSource ? " from " + shown.getFirst() : "")
                + ", but JPEG is lossy, so it is no exact copy";
      }
    }
    notes.forEach(note -> terminal.err().println(Terminal.harmless("Note: " + note)));
    terminal.out().println(Terminal.harmless(shown.getLast() + " is whole: " + finding + "."));
    return ExitStatus.DONE;
  }
}
