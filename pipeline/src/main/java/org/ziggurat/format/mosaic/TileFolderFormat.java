package org.ziggurat.format.mosaic;

import java.io.IOException;
import java.util.Optional;
import org.ziggurat.format.InputFormat;
import org.ziggurat.format.Probe;
import org.ziggurat.format.slices.SliceFolderFormat;
import org.ziggurat.image.Dataset;
import org.ziggurat.settings.GridSize;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * A folder for which the user has stated a grid. Its files are tiles and not slices, so each is an
 * image, in the natural order of their names. A plate is left to the reader of slices, and the grid
 * then arranges the fields of each well.
 */
public final class TileFolderFormat implements InputFormat {

  @Override
  public Optional<Dataset> open(Probe input, Settings settings) throws IOException {
    Optional<GridSize> grid = settings.get(Options.GRID);
    return grid.isPresent()
            && !settings.has(Options.PATTERN)
            && !SliceFolderFormat.hasGridInEachWell(input, grid.get().tiles())
        ? new SliceFolderFormat().open(input, settings.with(Options.PATTERN, "{s}"))
        : Optional.empty();
  }
}
