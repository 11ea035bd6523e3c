package org.ziggurat.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ziggurat.error.SettingsException;
import org.ziggurat.format.OutputRules;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Spacing;
import org.ziggurat.plan.Level;
import org.ziggurat.settings.Downsample;
import org.ziggurat.settings.DownsampleAxes;
import org.ziggurat.settings.Options;
import org.ziggurat.settings.Settings;
import org.ziggurat.settings.Shards;

/**
 * The chunks and shards of a pyramid. {@link #levels} clips them to each level's size.
 *
 * @param chunksPerShard nothing without shards
 * @param shrinks whether shards shrink with the level, so that a task, which owns whole shards of
 *     each level, stays small
 */
public record ChunkGrid(Coords chunk, Optional<Coords> chunksPerShard, boolean shrinks) {
  static final long USUAL_SHARD_BYTES = 256L << 20;
  private static final long USUAL_MOST_CHUNKS = 4096;

  private static final long LEAST_NARROW_BYTES = 64L << 20;
  private static final long MOST_NARROW_SHARDS = 1024;

  /** Java's buffers and Blosc's frames end at 2 GiB, and a chunk may grow when compressed. */
  private static final long LARGEST_CHUNK_BYTES = 1L << 30;

  private static final long MOST_CHUNKS_PER_SHARD = 1 << 18;

  public static ChunkGrid unsharded(Coords chunk) {
    return new ChunkGrid(chunk, Optional.empty(), false);
  }

  /** One or two million voxels: planes where viewers show planes, and bricks for volumes. */
  static Coords usualChunk(ImageInfo info, DownsampleAxes axes, long deepest) {
    long depth = axes == DownsampleAxes.XY ? 1 : Math.min(info.shape().z(), deepest);
    long side = depth > 8 ? 256 : depth > 2 ? 512 : 1024;
    return Coords.zyx(depth, side, side);
  }

  /** The chunks and shards that the settings give, with defaults for those that they leave out. */
  static ChunkGrid choose(
      ImageInfo info, Coords usualChunk, Settings settings, OutputRules driver) {
    Optional<Shards> shards = settings.get(Options.SHARDS);
    Optional<Coords> shard = shards.flatMap(Shards::shape);
    if (shard.isPresent() && !driver.hasShards()) {
      throw new SettingsException(
          driver.format() + " has no shards; leave out --shards, or use --format ome-zarr-0.5.");
    }
    Coords usual = driver.usualChunk(info, usualChunk);
    Coords chunk =
        settings
            .get(Options.CHUNKS)
            .orElse(shard.isPresent() ? shard.get().combine(usual, ChunkGrid::divisorNear) : usual)
            .with(Axis.C, driver.chunkChannels(info));
    if (chunk.min(info.shape()).volume() > LARGEST_CHUNK_BYTES / info.type().bytes()) {
      throw new SettingsException("A chunk may hold at most 1 GiB; choose smaller --chunks.");
    }
    if (driver.hasFileForEachPlane()) {
      Coords plane = Coords.zyx(1, info.shape().y(), info.shape().x());
      return new ChunkGrid(chunk, Optional.of(plane.ceilDiv(chunk)), false);
    }
    if (shard.isPresent()) {
      return new ChunkGrid(chunk, Optional.of(chunksIn(shard.get(), chunk, info)), false);
    }
    return driver.hasShards() && shards.isEmpty()
        ? new ChunkGrid(chunk, Optional.of(usualShard(chunk, info, USUAL_SHARD_BYTES)), true)
        : unsharded(chunk);
  }

  /** The same chunks, in shards of at most so many bytes unless the settings chose the shards. */
  ChunkGrid withShardsOf(long bytes, ImageInfo info) {
    return shrinks ? new ChunkGrid(chunk, Optional.of(usualShard(chunk, info, bytes)), true) : this;
  }

  /**
   * The same chunks, in shards as wide as the rows or planes that a source reads at once, unless
   * the settings chose the shards. A task is that wide anyway, and then fills one shard at a time.
   */
  ChunkGrid withShardsAcross(Coords block, ImageInfo info) {
    if (!shrinks) {
      return this;
    }
    Coords all = info.shape().ceilDiv(chunk);
    Coords count = chunksPerShard.orElseThrow();
    for (Axis axis : List.of(Axis.X, Axis.Y)) {
      while (block.get(axis) >= info.shape().get(axis) && count.get(axis) < all.get(axis)) {
        count = count.with(axis, count.get(axis) * 2);
      }
    }
    boolean fits = count.min(all).volume() <= USUAL_MOST_CHUNKS;
    return fits ? new ChunkGrid(chunk, Optional.of(count), true) : this;
  }

  /**
   * The same chunks, in narrower shards unless the settings chose them. A file system lets one
   * thread at a time into a file, and threads work on chunks that are neighbours along x. A large
   * conversion needs no more files, since it has many tasks in hand.
   *
   * @param allBytes those of every image of the conversion
   */
  ChunkGrid withNarrowShards(ImageInfo info, long allBytes) {
    if (!shrinks || info.bytes() <= USUAL_SHARD_BYTES) {
      return this;
    }
    long leastBytes = Math.max(LEAST_NARROW_BYTES, allBytes / MOST_NARROW_SHARDS);
    Coords count = chunksPerShard.orElseThrow();
    while (count.x() > 1) {
      Coords half = count.with(Axis.X, count.x() / 2);
      if (half.times(chunk).min(info.shape()).volume() * info.type().bytes() < leastBytes) {
        break;
      }
      count = half;
    }
    return new ChunkGrid(chunk, Optional.of(count), true);
  }

  /** The largest divisor up to {@code wanted}, or the whole side if that divisor is tiny. */
  private static long divisorNear(long side, long wanted) {
    for (long divisor = Math.min(side, wanted); divisor * 8 >= wanted; divisor--) {
      if (side % divisor == 0) {
        return divisor;
      }
    }
    return side;
  }

  private static Coords chunksIn(Coords shard, Coords chunk, ImageInfo info) {
    Coords count = shard.floorDiv(chunk);
    if (!count.times(chunk).equals(shard)) {
      throw new SettingsException(
          "Each side of --shards must be a multiple of that side of --chunks.");
    }
    if (count.min(info.shape().ceilDiv(chunk)).volume() > MOST_CHUNKS_PER_SHARD) {
      throw new SettingsException(
          "A shard may hold at most "
              + MOST_CHUNKS_PER_SHARD
              + " chunks; choose larger --chunks or smaller --shards.");
    }
    return count;
  }

  /** Doubles x, y and z in turn. With chunks of one plane, z waits until the plane is covered. */
  private static Coords usualShard(Coords chunk, ImageInfo info, long shardBytes) {
    Coords all = info.shape().ceilDiv(chunk);
    long chunkBytes = chunk.min(info.shape()).volume() * info.type().bytes();
    long most = Math.min(USUAL_MOST_CHUNKS, shardBytes / chunkBytes);
    Coords count = Coords.ONES;
    for (Coords before = null; !count.equals(before); ) {
      before = count;
      for (Axis axis : Axis.SPATIAL.reversed()) {
        boolean waits =
            axis == Axis.Z && chunk.z() == 1 && (count.y() < all.y() || count.x() < all.x());
        if (!waits && count.get(axis) < all.get(axis) && count.min(all).volume() * 2 <= most) {
          count = count.with(axis, count.get(axis) * 2);
        }
      }
    }
    return count;
  }

  /** The levels that these steps make of an image. An axis of size 1 is left alone. */
  public List<Level> levels(ImageInfo info, List<Coords> steps, Downsample method) {
    List<Level> levels = new ArrayList<>();
    Coords factor = Coords.ONES;
    for (int index = 0; index <= steps.size(); index++) {
      Coords shape = info.shape().ceilDiv(factor);
      Coords cut = chunk.min(shape);
      int stageStart = index - index % StagePlanner.USUAL_STAGE_LEVELS;
      Coords shrink =
          shrinks && stageStart < index
              ? factor.floorDiv(levels.get(stageStart).factor())
              : Coords.ONES;
      Optional<Coords> shard =
          chunksPerShard.map(count -> count.ceilDiv(shrink).min(shape.ceilDiv(cut)).times(cut));
      levels.add(
          new Level(shape, factor, cut, shard, calibration(info.calibration(), factor, method)));
      factor = index < steps.size() ? factor.times(steps.get(index).min(shape)) : factor;
    }
    return levels;
  }

  /** A merged voxel's centre lies in the middle of those that it merges. */
  private static Calibration calibration(Calibration base, Coords factor, Downsample method) {
    Calibration scaled = base;
    for (Axis axis : Axis.SPATIAL) {
      Spacing spacing = base.get(axis);
      double span = (double) factor.get(axis);
      double shift = method == Downsample.NEAREST ? 0 : (span - 1) / 2 * spacing.step();
      scaled =
          scaled.with(
              axis,
              new Spacing(spacing.step() * span, spacing.origin() + shift, spacing.physical()));
    }
    return scaled;
  }
}
