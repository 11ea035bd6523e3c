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

/** Opens an input as a conversion with some settings sees it. No voxels are read. */
public final class Inputs {
  private Inputs() {}

  public static Dataset open(Location input, Settings settings) {
    return input.isSample()
        ? operate(
            Dataset.of("Generated sample", List.of(Series.of(new CellsSample())), List.of()),
            settings)
        : open(Storage.at(input, settings), settings);
  }

  /** As {@link #open}, with the means to tell later whether the input has changed. */
  public static SourceWatch watch(Location input, Settings settings) {
    return input.isSample()
        ? SourceWatch.of(open(input, settings))
        : SourceWatch.open(Storage.at(input, settings), path -> open(path, settings));
  }

  private static Dataset open(StoragePath path, Settings settings) {
    return operate(InputFormats.open(path, settings), settings);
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
