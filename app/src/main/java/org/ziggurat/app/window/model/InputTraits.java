package org.ziggurat.app.window.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.settings.Option;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;

/**
 * What decides which controls apply to the selected item, and what they show.
 *
 * @param series the input's images as it stores them; empty until it has opened
 * @param stored the one in view
 * @param arranged that with its axes corrected, which is what a crop and the channels refer to
 * @param fileInFolder the name of one of its files, if the input is a folder that is no store
 * @param hasMasks whether the input has masks of its own, or has been given some
 */
public record InputTraits(
    Settings settings,
    List<Series> series,
    Optional<ImageInfo> stored,
    Optional<ImageInfo> arranged,
    boolean isPlate,
    boolean isReadByBioFormats,
    boolean hasMasks,
    boolean failsToOpen,
    Optional<String> fileInFolder,
    boolean usesS3,
    OutputFormat format) {
  static InputTraits of(@Nullable QueueItem item, SelectedItemModel opened, int seriesIndex) {
    Settings settings = item == null ? Settings.DEFAULTS : item.settings();
    Optional<Dataset> dataset =
        Optional.ofNullable(opened.planResultProperty().get()).map(OpenInput.PlanResult::stored);
    List<Series> series = dataset.map(Dataset::series).orElse(List.of());
    Optional<Series> inView =
        seriesIndex < series.size() ? Optional.of(series.get(seriesIndex)) : Optional.empty();
    boolean isStore =
        dataset.filter(each -> each.format().matches(".*(Zarr|N5|SpatialData).*")).isPresent();
    return new InputTraits(
        settings,
        series,
        inView.map(each -> each.image().info()),
        inView.map(
            each ->
                SourceChoices.corrected(each, settings.only(Options.AXES::equals)).image().info()),
        dataset.flatMap(Dataset::plate).isPresent(),
        dataset.filter(each -> each.format().contains("Bio-Formats")).isPresent(),
        settings.has(Options.LABELS) || series.stream().anyMatch(each -> !each.labels().isEmpty()),
        opened.problemProperty().get() != null,
        opened.fileInFolderProperty().get().filter(_ -> !isStore),
        item != null
            && Stream.of(item.entry().input().text(), item.entry().folder())
                .anyMatch(place -> place.strip().toLowerCase(Locale.ROOT).startsWith("s3:")),
        settings
            .withPresetApplied()
            .get(Options.FORMAT)
            .or(() -> opened.planned().map(planned -> planned.plan().format()))
            .orElse(OutputFormat.OME_ZARR_05));
  }

  public boolean isOpen() {
    return stored.isPresent();
  }

  public boolean has(Option<?> option) {
    return settings.has(option);
  }

  /** The size along an axis, before any crop; 1 while nothing is open. */
  public long size(Axis axis) {
    return arranged.map(info -> info.shape().get(axis)).orElse(1L);
  }

  public boolean isStack() {
    return size(Axis.Z) > 1;
  }

  public boolean isFolder() {
    return fileInFolder.isPresent();
  }

  public boolean isMosaic() {
    return series.stream().anyMatch(each -> each.image().tiling().isPresent());
  }

  /** Whether it has several images or files, which might be tiles. */
  public boolean mayHoldTiles() {
    return isMosaic() || series.size() > 1 || isFolder();
  }

  /** Whether voxels are moved, which a projection alone does not do. */
  public boolean isResampled() {
    return SourceChoices.transforms(settings.without(Options.PROJECT));
  }

  public ChannelSettings channels() {
    return ChannelSettings.of(settings, (int) size(Axis.C));
  }

  public IndexOrder seriesOrder() {
    return IndexOrder.of(Math.max(1, series.size()), settings.get(Options.SERIES));
  }
}
