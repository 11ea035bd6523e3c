package org.ziggurat.operation.mosaic;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.mosaic.Fusion;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.Tiling;
import org.ziggurat.operation.Operation;
import org.ziggurat.operation.mosaic.stitch.Stitcher;
import org.ziggurat.settings.Blend;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.Mosaic;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.StageAxes;

/**
 * Stitches and blends each mosaic, as the settings ask. Stitching decides an image's shape, so this
 * is the one operation that reads voxels when it is applied: the overlaps.
 *
 * @param known positions that were found before, and are not looked for again
 */
public record FuseTiles(Settings settings, TilePositions known) implements Operation {
  private static final int GREEN = 1;

  static boolean stitches(Settings settings) {
    return settings.get(Options.MOSAIC).equals(Optional.of(Mosaic.STITCH));
  }

  /** A file of masks may not say that it is one, but whoever converts it downsamples by mode. */
  static boolean feathers(Settings settings) {
    boolean isMask = settings.get(Options.DOWNSAMPLE).equals(Optional.of(Downsample.MODE));
    Blend usual = stitches(settings) && !isMask ? Blend.FEATHER : Blend.NONE;
    return settings.get(Options.BLEND).orElse(usual) == Blend.FEATHER;
  }

  @Override
  public Dataset apply(Dataset input) {
    if (!stitches(settings) && !feathers(settings)) {
      return input;
    }
    Map<Integer, Stitcher.Stitched> found = new TreeMap<>();
    for (int index = 0; index < input.series().size(); index++) {
      Source image = input.series().get(index).image();
      Optional<Tiling> tiling = image.tiling().filter(_ -> stitches(settings));
      if (tiling.isPresent() && known.of(index).size() != tiling.get().tiles().size()) {
        boolean movesInZ = !settings.has(Options.AXES);
        found.put(
            index,
            new Stitcher(tiling.get(), channelOf(image.info()), movesInZ, settings).stitch());
      }
    }
    StageAxes usualAxes = usualAxes(found.values());
    List<Series> series = new ArrayList<>(input.series());
    for (int index = 0; index < series.size(); index++) {
      Source image = series.get(index).image();
      if (image.tiling().isPresent()) {
        Tiling tiling = settled(image.tiling().get(), index, found.get(index), usualAxes);
        series.set(index, Fusion.again(image, tiling, feathers(settings)));
      }
    }
    return input.withSeries(series).plusNotes(notes(found.values()));
  }

  private Tiling settled(
      Tiling placed, int index, Stitcher.@Nullable Stitched found, StageAxes usualAxes) {
    if (found == null) {
      return stitches(settings) ? placed.movedTo(known.of(index)).stitched(List.of()) : placed;
    }
    // One stage took all the mosaics, so a blank one lies as the others turned out to.
    return hasMatch(found) || usualAxes == StageAxes.SAME
        ? found.tiling()
        : placed.movedTo(usualAxes.apply(placed.positions())).stitched(List.of());
  }

  private static boolean hasMatch(Stitcher.Stitched mosaic) {
    return mosaic.tiling().seams().stream().anyMatch(Tiling.Seam::isUsed);
  }

  private static StageAxes usualAxes(Collection<Stitcher.Stitched> mosaics) {
    return Collections.max(
        List.of(StageAxes.values()),
        Comparator.comparingLong(
            axes -> mosaics.stream().filter(one -> one.axes() == axes && hasMatch(one)).count()));
  }

  private int channelOf(ImageInfo info) {
    int channel =
        settings.get(Options.STITCH_CHANNEL).orElse(info.kind() == ImageInfo.Kind.RGB ? GREEN : 0);
    if (channel >= info.shape().c()) {
      throw new SettingsException(
          "--stitch-channel %d is not among the channels of %s, which run from 0 to %d."
              .formatted(channel, info.name(), info.shape().c() - 1));
    }
    return channel;
  }

  private List<String> notes(Collection<Stitcher.Stitched> mosaics) {
    if (mosaics.isEmpty()) {
      return List.of();
    }
    List<Tiling.Seam> seams =
        mosaics.stream().flatMap(one -> one.tiling().seams().stream()).toList();
    long used = seams.stream().filter(Tiling.Seam::isUsed).count();
    Set<String> notes = new LinkedHashSet<>();
    if (seams.isEmpty()) {
      notes.add("No tiles overlap, so they lie where the stage says.");
    } else if (used == 0) {
      notes.add(
          "No overlap matched, so the tiles lie where the stage says; check their positions, or"
              + " choose another --stitch-channel.");
    } else {
      notes.add(
          "Overlaps that matched: %d of %d.%s"
              .formatted(
                  used,
                  seams.size(),
                  used < seams.size()
                      ? " Across the others, tiles follow their neighbours and the stage."
                      : ""));
    }
    for (Stitcher.Stitched mosaic : mosaics) {
      if (mosaic.axes() != StageAxes.SAME) {
        notes.add(
            settings.has(Options.STAGE_AXES)
                ? "The overlaps contradict --stage-axes, and the tiles are arranged as they match."
                : "The stage's axes do not point as the camera's do, so the tiles are arranged as"
                    + " by --stage-axes "
                    + mosaic.axes()
                    + ".");
      }
    }
    return List.copyOf(notes);
  }
}
