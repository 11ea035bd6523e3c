package org.ziggurat.app.cli;

import java.util.List;
import org.ziggurat.ObjectMeasurement;
import org.ziggurat.image.Location;
import org.ziggurat.progress.Progress;
import org.ziggurat.settings.ByteSize;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** {@code ziggurat measure}: writes the table of an image's labelled objects, and nothing else. */
final class MeasureCommand implements Command {
  @Override
  public CommandSyntax syntax() {
    List<Option<?>> own =
        List.of(
            Options.CHUNKS,
            Options.COMPRESSION,
            Options.THREADS,
            Options.MEMORY,
            Options.DEVICE,
            Options.OVERWRITE,
            Options.NO_SYNC);
    return CommandSyntax.of(
        "Measure each labelled object of an image, into a table.",
        "IMAGE OUTPUT",
        "OUTPUT ends in .h5ad, .zarr or .csv. The masks are those of --labels, or else the image's"
            + " own.",
        OptionSyntax.ofSettings(
            option ->
                own.contains(option)
                    || option.group() == Option.Group.SOURCE
                    || Options.access().contains(option)));
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> paths = arguments.paths(2, 2);
    Settings settings = arguments.settings();
    try (InterruptHandler interrupt = new InterruptHandler();
        ObjectMeasurement measurement = ObjectMeasurement.prepare(paths.getFirst(), settings)) {
      interrupt.onInterrupt(measurement::cancel);
      terminal.tellNotes(measurement.notes());
      long objects;
      try (ProgressDisplay _ = new ProgressDisplay(terminal, measurement::progress)) {
        objects = measurement.write(paths.getLast(), settings);
      }
      Progress result = measurement.progress();
      terminal.println(
          "Wrote "
              + new Location(paths.getLast())
              + ": "
              + ConsoleText.count(objects, "object")
              + " from "
              + ByteSize.describe(result.sourceBytesRead())
              + " in "
              + ConsoleText.duration(result.seconds())
              + ".");
    }
    return ExitStatus.DONE;
  }
}
