package org.ziggurat.convert.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.registry.InputFormats;
import org.ziggurat.image.Dataset;
import org.ziggurat.operation.AddMasks;
import org.ziggurat.operation.ChooseChannels;
import org.ziggurat.operation.ChooseSeries;
import org.ziggurat.operation.ChooseWells;
import org.ziggurat.operation.CropOperation;
import org.ziggurat.operation.NameChannels;
import org.ziggurat.operation.Operation;
import org.ziggurat.operation.RenameAxes;
import org.ziggurat.operation.SetDisplay;
import org.ziggurat.operation.SetVoxelSize;
import org.ziggurat.operation.affine.AffineOperation;
import org.ziggurat.operation.mosaic.CorrectLight;
import org.ziggurat.operation.mosaic.FuseTiles;
import org.ziggurat.operation.mosaic.TilePositions;
import org.ziggurat.operation.projection.ProjectOperation;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** Turns settings into operations, in the order in which they apply. */
public final class Operations {
  private Operations() {}

  static List<Operation> of(Settings settings, List<Operation> onTiles) {
    List<Operation> steps = new ArrayList<>();
    if (settings.has(Options.SERIES) && settings.has(Options.WELLS)) {
      throw new SettingsException("--series and --wells both choose images; leave one out.");
    }
    settings.get(Options.WELLS).map(ChooseWells::new).ifPresent(steps::add);
    settings.get(Options.SERIES).map(ChooseSeries::new).ifPresent(steps::add);
    steps.addAll(onTiles);
    settings.get(Options.AXES).map(RenameAxes::new).ifPresent(steps::add);
    // A mask fits the image once its axes are right, and is then cropped along with it.
    if (settings.has(Options.LABELS)) {
      steps.add(new AddMasks(settings.getAll(Options.LABELS), Operations::openFile));
    }
    settings.get(Options.VOXEL_SIZE).map(SetVoxelSize::new).ifPresent(steps::add);
    settings.get(Options.CHANNELS).map(ChooseChannels::new).ifPresent(steps::add);
    settings.get(Options.CHANNEL_NAMES).map(NameChannels::new).ifPresent(steps::add);
    settings.get(Options.CROP).map(CropOperation::new).ifPresent(steps::add);
    AffineOperation.of(settings).ifPresent(steps::add);
    settings.get(Options.PROJECT).map(ProjectOperation::new).ifPresent(steps::add);
    // Last, since a range is one of the values that are written, which a sum changes.
    SetDisplay.of(settings).ifPresent(steps::add);
    return steps;
  }

  private static Dataset openFile(Path file) {
    return InputFormats.open(StoragePath.of(file), Settings.DEFAULTS);
  }

  /** As {@link #apply(Dataset, Settings)}, for an input whose tiles are as its reader gave them. */
  static Dataset applyToStored(Dataset input, Settings settings, TilePositions known) {
    List<Operation> onTiles = new ArrayList<>();
    if (settings.has(Options.FLAT_FIELD) || settings.has(Options.DARK_FRAME)) {
      onTiles.add(new CorrectLight(settings, input, Operations::openFile));
    }
    if (settings.has(Options.MOSAIC) || settings.has(Options.BLEND)) {
      onTiles.add(new FuseTiles(settings, known));
    }
    return apply(input, settings, onTiles);
  }

  /** Applies them all. Closing the result closes the input, which stays open if this throws. */
  public static Dataset apply(Dataset input, Settings settings) {
    return apply(input, settings, List.of());
  }

  private static Dataset apply(Dataset input, Settings settings, List<Operation> onTiles) {
    if (settings.only(option -> option.group() == Option.Group.SOURCE).equals(Settings.DEFAULTS)) {
      return input;
    }
    Dataset result = input.keptOpen();
    try {
      for (Operation step : of(settings, onTiles)) {
        result = step.apply(result);
      }
      return result.closing(input::close);
    } catch (RuntimeException e) {
      result.close();
      throw e;
    }
  }
}
