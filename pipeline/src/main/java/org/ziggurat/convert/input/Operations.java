package org.ziggurat.convert.input;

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
import org.ziggurat.operation.SetVoxelSize;
import org.ziggurat.operation.affine.AffineOperation;
import org.ziggurat.operation.projection.ProjectOperation;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.storage.StoragePath;

/** Turns settings into operations, in the order in which {@code --help} lists their options. */
public final class Operations {
  private Operations() {}

  static List<Operation> of(Settings settings) {
    List<Operation> steps = new ArrayList<>();
    if (settings.has(Options.SERIES) && settings.has(Options.WELLS)) {
      throw new SettingsException("--series and --wells both choose images; leave one out.");
    }
    settings.get(Options.WELLS).map(ChooseWells::new).ifPresent(steps::add);
    settings.get(Options.SERIES).map(ChooseSeries::new).ifPresent(steps::add);
    settings.get(Options.AXES).map(RenameAxes::new).ifPresent(steps::add);
    // A mask fits the image once its axes are right, and is then cropped along with it.
    if (settings.has(Options.LABELS)) {
      steps.add(
          new AddMasks(
              settings.getAll(Options.LABELS),
              file -> InputFormats.open(StoragePath.of(file), Settings.DEFAULTS)));
    }
    settings.get(Options.VOXEL_SIZE).map(SetVoxelSize::new).ifPresent(steps::add);
    settings.get(Options.CHANNELS).map(ChooseChannels::new).ifPresent(steps::add);
    settings.get(Options.CHANNEL_NAMES).map(NameChannels::new).ifPresent(steps::add);
    settings.get(Options.CROP).map(CropOperation::new).ifPresent(steps::add);
    AffineOperation.of(settings).ifPresent(steps::add);
    settings.get(Options.PROJECT).map(ProjectOperation::new).ifPresent(steps::add);
    return steps;
  }

  /** Applies them all. Closing the result closes the input, which stays open if this throws. */
  public static Dataset apply(Dataset input, Settings settings) {
    if (settings.only(option -> option.group() == Option.Group.SOURCE).equals(Settings.DEFAULTS)) {
      return input;
    }
    Dataset result = input.keptOpen();
    try {
      for (Operation step : of(settings)) {
        result = step.apply(result);
      }
      return result.closing(input::close);
    } catch (RuntimeException e) {
      result.close();
      throw e;
    }
  }
}
