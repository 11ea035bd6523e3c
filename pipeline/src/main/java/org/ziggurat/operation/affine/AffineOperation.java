package org.ziggurat.operation.affine;

import java.util.List;
import java.util.Optional;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Spacing;
import org.ziggurat.operation.SeriesOperation;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/** Deskews, rotates, flips and rescales, as one affine transform that the settings describe. */
public record AffineOperation(Settings settings) implements SeriesOperation {
  /** The options that each ask for a transform. */
  private static final List<Option<?>> MOVES =
      List.of(
          Options.DESKEW,
          Options.ROTATE,
          Options.FLIP,
          Options.SCALE,
          Options.ISOTROPIC,
          Options.AFFINE,
          Options.OUTPUT_SHAPE);

  private static final List<Option<?>> DESKEW_DETAILS =
      List.of(Options.DESKEW_STEP, Options.STEP_IS, Options.SKEW_AXIS, Options.COVERSLIP);

  /**
   * The transform that the settings ask for, if any.
   *
   * @throws SettingsException if they give a detail of a transform without the transform
   */
  public static Optional<AffineOperation> of(Settings settings) {
    for (Option<?> detail : DESKEW_DETAILS) {
      if (settings.has(detail) && !settings.has(Options.DESKEW)) {
        throw new SettingsException(detail + " describes a deskew; add --deskew with its angle.");
      }
    }
    if (MOVES.stream().noneMatch(settings::has)) {
      if (settings.has(Options.INTERPOLATION)) {
        throw new SettingsException(
            "--interpolation needs a transform, such as --scale or --deskew; add one or leave it"
                + " out.");
      }
      return Optional.empty();
    }
    return Optional.of(new AffineOperation(settings));
  }

  @Override
  public Dataset apply(Dataset input) {
    return SeriesOperation.notingLosses(input, SeriesOperation.super.apply(input), "the transform");
  }

  /** The masks land on the image's new grid. */
  @Override
  public Series apply(Series series) {
    ImageInfo image = series.image().info();
    OutputGeometry geometry = AffineComposer.place(image, settings);
    Interpolation interpolation = settings.get(Options.INTERPOLATION).orElse(Interpolation.LINEAR);
    return new Series(
        AffineSource.of(series.image(), geometry, interpolation),
        series.labels().stream()
            .<Source>map(
                mask ->
                    AffineSource.of(
                        mask, geometry.from(onGridOf(image, mask.info())), Interpolation.NEAREST))
            .toList());
  }

  /**
   * Maps a mask's voxels to its image's. Where their units differ, the two cover the same space.
   */
  private static Affine onGridOf(ImageInfo image, ImageInfo mask) {
    Affine map = OutputGeometry.stretch(mask.shape(), image.shape());
    for (int row = 0; row < 3; row++) {
      Spacing own = mask.calibration().get(Axis.SPATIAL.get(row));
      Spacing target = image.calibration().get(Axis.SPATIAL.get(row));
      if (own.physical() == target.physical()) {
        map =
            map.with(row, row, own.step() / target.step())
                .with(row, Affine.SHIFT, (own.origin() - target.origin()) / target.step());
      }
    }
    return map;
  }
}
