package org.ziggurat.planner;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.Source;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.settings.Compression;
import org.ziggurat.settings.Downsample;

/** Keeps tasks so small that a stopped conversion loses little of its work. */
final class TaskSizer {
  /** A stop loses one task, and a little of the next. Together they stay under a tenth. */
  private static final int LEAST_TASKS = 12;

  /** About what one core decodes and compresses in two or three seconds. */
  private static final long FEW_SECONDS_BYTES = 256L << 20;

  private static final int SLOW_CODEC_FACTOR = 8;

  /** What smaller tasks may cost in re-reading. */
  private static final double MOST_REREADING = 1.08;

  /** The same, where a task would otherwise be longer than this, so that much is at stake. */
  private static final double MOST_REREADING_FOR_LONG_TASKS = 1.3;

  private static final long LONG_TASK_BYTES = 2L << 30;

  private static final long LEAST_SHARD_BYTES = 4L << 20;

  private TaskSizer() {}

  /**
   * The most voxel bytes that a task should have. It depends on nothing of the machine, since a
   * resumed run must plan the same tasks.
   *
   * @param allBytes those of every image of the conversion
   */
  static long mostTaskBytes(long allBytes, Source source, Compression compression) {
    // Tasks as wide as the image can shrink only by building fewer levels, through scratch space.
    boolean spansRows = source.layout().block().x() >= source.info().shape().x();
    long fewSeconds =
        isSlow(compression)
            ? FEW_SECONDS_BYTES / SLOW_CODEC_FACTOR
            : FEW_SECONDS_BYTES * (spansRows ? 2 : 1);
    return Math.max(allBytes / LEAST_TASKS, fewSeconds);
  }

  private static boolean isSlow(Compression compression) {
    return switch (compression.codec()) {
      case NONE, BLOSC_LZ4, JPEG -> false;
      case BLOSC_ZSTD, GZIP -> compression.level() > 3;
      case ZSTD -> compression.level() > 5;
      case BZIP2, LZW -> true;
    };
  }

  /**
   * A grid whose shards, unless the settings chose them, are the largest that give tasks of at most
   * so many bytes, or else the smallest tasks.
   */
  static ChunkGrid withShardsThatFit(
      ChunkGrid usual, List<Coords> steps, Source source, long mostBytes) {
    ImageInfo info = source.info();
    if (!usual.shrinks() || info.bytes() <= mostBytes) {
      return usual;
    }
    Resources resources = Resources.of(0, 1, 0).withMostTaskBytes(mostBytes);
    ChunkGrid best = usual;
    long bestBytes = Long.MAX_VALUE;
    for (long shardBytes = ChunkGrid.USUAL_SHARD_BYTES;
        bestBytes > mostBytes && shardBytes >= LEAST_SHARD_BYTES;
        shardBytes /= 2) {
      ChunkGrid grid = usual.withShardsOf(shardBytes, info);
      List<Level> levels = grid.levels(info, steps, Downsample.MEAN);
      Pyramid pyramid = new Pyramid(0, OptionalInt.empty(), info, Downsample.MEAN, levels);
      long taskBytes = StagePlanner.firstStage(pyramid, source.layout(), resources).taskBytes();
      if (taskBytes < bestBytes) {
        best = grid;
        bestBytes = taskBytes;
      }
    }
    return best;
  }

  /**
   * A stage whose tasks hold whole blocks of the source. Where those would be too large, as for
   * tiles of 240 pixels and chunks of 512, the tasks cut a few blocks, which are then read twice.
   */
  static Stage onBlocks(Stage stage, Layout source, long mostTaskBytes) {
    Stage aligned = stage.alignedTo(source.block());
    long mostBytes = Math.max(mostTaskBytes, stage.taskBytes());
    if (aligned.taskBytes() <= mostBytes) {
      return aligned;
    }
    Stage best = stage;
    for (double bestGain = 1; bestGain > 0; ) {
      Stage before = best;
      bestGain = 0;
      for (Axis axis : Axis.ALL) {
        // Either all the way to whole blocks, or by about a quarter.
        long whole = aligned.task().get(axis);
        long unit = stage.task().get(axis);
        long longer = Math.min(whole, Math.ceilDiv(before.task().get(axis) * 5, 4 * unit) * unit);
        for (long side : new long[] {whole, longer}) {
          Stage grown = before.withTask(before.task().with(axis, side));
          double gain =
              Math.log(rereading(before, source) / rereading(grown, source))
                  / Math.log((double) grown.taskBytes() / (double) before.taskBytes());
          if (grown.taskBytes() <= mostBytes && side > before.task().get(axis) && gain > bestGain) {
            best = grown;
            bestGain = gain;
          }
        }
      }
    }
    double allowed =
        aligned.taskBytes() > LONG_TASK_BYTES ? MOST_REREADING_FOR_LONG_TASKS : MOST_REREADING;
    return rereading(best, source) <= allowed ? best : aligned;
  }

  /** A sentence for the plan, if some task is far larger than it should be. */
  static Optional<String> note(ExecutionPlan.Part part, long allBytes, long mostBytes) {
    long taskBytes = part.stages().getFirst().stage().taskBytes();
    return taskBytes / 2 > mostBytes
        ? Optional.of(
            "If this conversion is stopped, up to "
                + Math.round(100.0 * (double) taskBytes / (double) allBytes)
                + "% of it is done again, because the source's blocks or the output's files are"
                + " so large.")
        : Optional.empty();
  }

  private static double rereading(Stage stage, Layout source) {
    return new ReadOrder(source, List.of(stage.task()), true, source.block()).readFactor(stage);
  }
}
