package org.ziggurat.operation.mosaic;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.chunked.Lazy;
import org.ziggurat.format.mosaic.Fusion;
import org.ziggurat.image.Channel;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.operation.Operation;
import org.ziggurat.settings.FlatField;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;

/**
 * Evens out the light of each tile of a mosaic, and of each image that is no mosaic. Masks are left
 * alone. A file of corrections is read at once; an estimate is made when voxels are first read.
 */
public final class CorrectLight implements Operation {
  private static final float[] NO_PLANE = {};

  private final Optional<CorrectionFile> flat;
  private final Optional<CorrectionFile> dark;
  private final boolean estimates;
  private final Map<Object, List<Source>> tilesByFrame = new HashMap<>();
  private final Map<Object, List<Supplier<LightCorrection>>> corrections = new HashMap<>();

  /**
   * Reads the files that the settings name.
   *
   * @param whole the input before any images were chosen, all of which an estimate draws on
   */
  public CorrectLight(Settings settings, Dataset whole, Function<Path, Dataset> opener) {
    Optional<FlatField> field = settings.get(Options.FLAT_FIELD);
    flat = field.flatMap(FlatField::file).map(file -> CorrectionFile.read(file, opener, true));
    dark = settings.get(Options.DARK_FRAME).map(file -> CorrectionFile.read(file, opener, false));
    estimates = field.isPresent() && flat.isEmpty();
    for (Series series : estimates ? whole.series() : List.<Series>of()) {
      Source image = series.image();
      for (Source tile : image.tiling().map(CorrectLight::imagesOf).orElse(List.of(image))) {
        tilesByFrame.computeIfAbsent(frameOf(tile.info()), _ -> new ArrayList<>()).add(tile);
      }
    }
  }

  private static List<Source> imagesOf(Tiling tiling) {
    return tiling.tiles().stream().map(tile -> tile.series().image()).toList();
  }

  /** What images that were taken under the same light have in common. */
  private static Object frameOf(ImageInfo info) {
    return List.of(
        info.shape().y(),
        info.shape().x(),
        info.channels().stream().map(Channel::name).toList(),
        Math.round(20 * Math.log(info.calibration().x().step())));
  }

  @Override
  public Dataset apply(Dataset input) {
    List<Series> series = new ArrayList<>();
    for (Series each : input.series()) {
      Source image = each.image();
      if (!Fusion.holdsMeasurements(image.info())) {
        throw new SettingsException(
            image.info().name()
                + " holds indices, which have no light to correct; leave out"
                + " --flat-field and --dark-frame.");
      }
      series.add(
          image
              .tiling()
              .map(tiling -> Fusion.again(image, tiling.withImages(this::corrected), false))
              .orElseGet(() -> new Series(corrected(image), each.labels())));
    }
    return input
        .withSeries(series)
        .plusFiles(
            Stream.concat(flat.stream(), dark.stream()).flatMap(f -> f.files().stream()).toList())
        .plusNotes(
            List.of("The light is corrected, so the values are not those that were recorded."));
  }

  private Source corrected(Source tile) {
    return new CorrectedSource(
        tile, corrections.computeIfAbsent(frameOf(tile.info()), _ -> correctionsFor(tile.info())));
  }

  private List<Supplier<LightCorrection>> correctionsFor(ImageInfo tile) {
    flat.ifPresent(file -> file.requireFits(tile));
    dark.ifPresent(file -> file.requireFits(tile));
    List<Source> alike = tilesByFrame.getOrDefault(frameOf(tile), List.of());
    if (estimates
        && (alike.size() < FlatFieldEstimate.FEWEST_TILES
            || tile.shape().y() * tile.shape().x() > LightCorrection.MOST_PIXELS)) {
      throw new SettingsException(
          "--flat-field auto needs at least %d frames of a camera like %s; give a file instead."
              .formatted(FlatFieldEstimate.FEWEST_TILES, tile.name()));
    }
    return IntStream.range(0, tile.channels().size())
        .<Supplier<LightCorrection>>mapToObj(c -> new Lazy<>(() -> correctionOf(c, alike)))
        .toList();
  }

  private LightCorrection correctionOf(int channel, List<Source> alike) {
    float[] offset = dark.map(file -> file.planeFor(channel)).orElse(NO_PLANE);
    return new LightCorrection(
        offset,
        estimates
            ? FlatFieldEstimate.of(alike, channel, offset)
            : flat.map(file -> file.planeFor(channel)).orElse(NO_PLANE));
  }
}
