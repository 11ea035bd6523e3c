package org.ziggurat.convert.input;

import java.util.List;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.format.sample.CellsSample;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.Location;
import org.ziggurat.image.Series;
import org.ziggurat.operation.LimitMetadata;
import org.ziggurat.operation.mosaic.ArrangeTiles;
import org.ziggurat.operation.mosaic.TilePositions;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;
import org.ziggurat.storage.remote.ServerPath;

/**
 * Opens an input as a conversion with some settings sees it. No voxels are read, except the
 * overlaps of tiles that are stitched.
 */
public final class Inputs {
  private Inputs() {}

  public static Dataset open(Location input, Settings settings) {
    return open(input, settings, TilePositions.NONE);
  }

  /** As {@link #open(Location, Settings)}, with the positions that stitching has found before. */
  public static Dataset open(Location input, Settings settings, TilePositions known) {
    if (input.isSample()) {
      Dataset sample =
          Dataset.of("Generated sample", List.of(Series.of(new CellsSample())), List.of());
      return operate(sample, input.stem(), settings, known);
    }
    return open(pathOf(input, settings), input.stem(), settings, known);
  }

  /** As {@link #open}, with the means to tell later whether the input has changed. */
  public static SourceWatch watch(Location input, Settings settings) {
    return input.isSample()
        ? SourceWatch.of(open(input, settings))
        : SourceWatch.open(
            pathOf(input, settings), (path, known) -> open(path, input.stem(), settings, known));
  }

  private static StoragePath pathOf(Location input, Settings settings) {
    StoragePath path = Storage.at(input, settings);
    return path instanceof ServerPath remote ? remote.asInput() : path;
  }

  private static Dataset open(
      StoragePath path, String name, Settings settings, TilePositions known) {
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
    return operate(stored, name, settings, known);
  }

  private static Dataset operate(
      Dataset stored, String name, Settings settings, TilePositions known) {
    try {
      Dataset arranged = new ArrangeTiles(name, settings).apply(stored);
      return Operations.applyToStored(
          new LimitMetadata(settings.has(Options.KEEP_PRIVATE)).apply(arranged), settings, known);
    } catch (RuntimeException e) {
      stored.close();
      throw e;
    }
  }
}
