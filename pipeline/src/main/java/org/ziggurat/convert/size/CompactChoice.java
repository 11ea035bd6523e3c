package org.ziggurat.convert.size;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.tiff.write.OmeTiffDriver;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.plan.SizeEstimate;
import org.ziggurat.plan.TileCopy;
import org.ziggurat.planner.Planner;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.OutputFormat;
import org.ziggurat.settings.Settings;

/** Finds a format or a codec that would keep a source's output small, and that takes the source. */
final class CompactChoice {
  private static final Compression JPEG = new Compression(Compression.Codec.JPEG, 85);

  /** Each format's tightest codec that is still quick, and that most programs read. */
  private static final List<Compression> TIGHT =
      List.of(
          new Compression(Compression.Codec.BLOSC_ZSTD, 5), Compression.of(Compression.Codec.GZIP));

  private CompactChoice() {}

  /** In order: the source's own tiles, JPEG for colour pictures, and a tighter lossless codec. */
  static Optional<SizeEstimate.Choice> of(
      Plan plan, Dataset dataset, Settings settings, OutputDriver driver) {
    Settings tiff =
        settings
            .without(Options.PRESET)
            .without(Options.COMPRESSION)
            .without(Options.CHUNKS)
            .without(Options.SHARDS)
            .without(Options.DOWNSAMPLE_AXES)
            .without(Options.ENGINE)
            .without(Options.ELEMENT)
            .with(Options.FORMAT, OutputFormat.OME_TIFF);
    Optional<TileCopy> copy = planAsTiff(dataset, tiff).flatMap(each -> largest(each).copy());
    if (copy.isPresent() && largest(plan).copy().isEmpty()) {
      boolean isSteered = settings.has(Options.COMPRESSION) || settings.has(Options.CHUNKS);
      return Optional.of(
          new SizeEstimate.Choice(
              "OME-TIFF",
              "keeps the source's " + copy.get().codec() + " tiles, with no further loss",
              tiff,
              "--format ome-tiff" + (isSteered ? ", without --compression or --chunks" : "")));
    }
    Settings lossy = tiff.with(Options.COMPRESSION, JPEG);
    if (largest(plan).info().kind() == ImageInfo.Kind.RGB
        && !plan.compression().isLossy()
        && planAsTiff(dataset, lossy).isPresent()) {
      return Optional.of(
          new SizeEstimate.Choice(
              "OME-TIFF in JPEG",
              "is far smaller, but changes the voxels",
              lossy,
              "--format ome-tiff --compression " + JPEG));
    }
    return TIGHT.stream()
        .filter(codec -> driver.codecs().contains(codec.codec()))
        .findFirst()
        .filter(codec -> isTighter(codec, plan.compression()))
        .map(
            codec ->
                new SizeEstimate.Choice(
                    codec.toString(),
                    "is slower, but smaller and as exact",
                    settings.with(Options.COMPRESSION, codec),
                    "--compression " + codec));
  }

  private static boolean isTighter(Compression tight, Compression chosen) {
    return switch (chosen.codec()) {
      case NONE, BLOSC_LZ4, LZW -> true;
      case BLOSC_ZSTD, GZIP -> chosen.codec() != tight.codec() || chosen.level() < tight.level();
      case ZSTD, BZIP2, JPEG -> false;
    };
  }

  /** Nothing if OME-TIFF cannot hold the dataset with these settings. */
  private static Optional<Plan> planAsTiff(Dataset dataset, Settings settings) {
    try {
      return Optional.of(Planner.plan(dataset, settings, new OmeTiffDriver()).publicPlan());
    } catch (ZigguratException _) {
      return Optional.empty();
    }
  }

  private static Pyramid largest(Plan plan) {
    return Collections.max(plan.pyramids(), Comparator.comparingLong(Pyramid::bytes));
  }
}
