package org.ziggurat.convert.input;

import java.util.List;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.format.sample.CellsSample;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.image.Series;
import org.ziggurat.operation.LimitMetadata;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.ServerPath;

/** Opens an input as a conversion with some settings sees it. No voxels are read. */
public final class Inputs {
  private Inputs() {}

  public static Dataset open(Location input, Settings settings) {
    return input.isSample()
        ? operate(
            Dataset.of("Generated sample", List.of(Series.of(new CellsSample())), List.of()),
            settings)
        : open(pathOf(input, settings), settings);
  }

  /** As {@link #open}, with the means to tell later whether the input has changed. */
  public static SourceWatch watch(Location input, Settings settings) {
    return input.isSample()
        ? SourceWatch.of(open(input, settings))
        : SourceWatch.open(pathOf(input, settings), path -> open(path, settings));
  }

  private static StoragePath pathOf(Location input, Settings settings) {
    StoragePath path = Storage.at(input, settings);
    return path instanceof ServerPath remote ? remote.asInput() : path;
  }

  private static Dataset open(StoragePath path, Settings settings) {
    Dataset stored = InputFormats.open(path, settings);
    if (path instanceof ServerPath remote
        && remote.bucket().isPresent()
        && !remote.canList()
        && remote.isDirectory()) {
      stored =
          stored.plusNotes(
              List.of(
                  path
                      + " may not be listed, so any metadata or image in it that is refused counts"
                      + " as absent."));
    }
    return operate(stored, settings);
  }

  private static Dataset operate(Dataset stored, Settings settings) {
    try {
      return Operations.apply(
          new LimitMetadata(settings.has(Options.KEEP_PRIVATE)).apply(stored), settings);
    } catch (RuntimeException e) {
      stored.close();
      throw e;
    }
  }
}
