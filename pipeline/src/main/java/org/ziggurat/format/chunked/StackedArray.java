package org.ziggurat.format.chunked;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.ziggurat.error.ZigguratException;
import org.ziggurat.format.kit.Limits;
import org.ziggurat.image.VoxelFiles;
import org.ziggurat.image.VoxelType;

/**
 * One array for each time point and channel, seen as one array with t and c in front. Members are
 * opened when they are first needed.
 */
public final class StackedArray implements ChunkedArray {
  private static final int SAMPLED_MEMBERS = 8;

  /** Opens the members. */
  public interface Members {
    /** The array at a time point and channel; nothing if the input says that it was left out. */
    Optional<ChunkedArray> open(int time, int channel);
  }

  private final Object file;
  private final Dims shape;
  private final ChunkedArray model;
  private final Members members;
  private final Map<Long, Optional<ChunkedArray>> opened = new ConcurrentHashMap<>();

  /**
   * Stacks arrays that all have the shape and type of {@code model}, which is one of them.
   *
   * @param file names the whole in messages
   */
  public StackedArray(Object file, int times, int channels, ChunkedArray model, Members members) {
    Limits.checkCount(file, (long) times * channels);
    Dims each = model.shape();
    this.file = file;
    this.shape =
        Dims.of(each.rank() + 2, d -> d == 0 ? times : d == 1 ? channels : each.get(d - 2));
    this.model = model;
    this.members = members;
    ArrayLimits.checkShapes(
        file, shape, shape, new StoredType(type(), type().bytes(), LITTLE_ENDIAN));
  }

  @Override
  public Dims shape() {
    return shape;
  }

  @Override
  public VoxelType type() {
    return model.type();
  }

  @Override
  public Dims block() {
    Dims each = model.block();
    return Dims.of(shape.rank(), d -> d < 2 ? 1 : each.get(d - 2));
  }

  @Override
  public long storedBytes() {
    return SumEstimator.sum(
        count(), SAMPLED_MEMBERS, i -> member(i).map(ChunkedArray::storedBytes).orElse(0L));
  }

  @Override
  public long readerBytes() {
    return LongStream.range(0, count())
        .map(i -> member(i).map(ChunkedArray::readerBytes).orElse(0L))
        .max()
        .orElseThrow();
  }

  @Override
  public void read(ArrayRegion region, DecodeBuffers buffers) {
    Dims inner = Dims.of(shape.rank() - 2, d -> d + 2L);
    region.forEachCell(
        Dims.of(shape.rank(), d -> d < 2 ? 1 : shape.get(d)),
        (index, part) ->
            member(index.get(0) * shape.get(1) + index.get(1))
                .ifPresentOrElse(
                    array -> array.read(part.select(inner), buffers), () -> part.fill(0)));
  }

  @Override
  public List<VoxelFiles> files(Dims min, Dims max) {
    Dims inner = Dims.of(shape.rank() - 2, d -> d + 2L);
    List<VoxelFiles> files = new ArrayList<>();
    for (long t = min.get(0); t < max.get(0); t++) {
      for (long c = min.get(1); c < max.get(1); c++) {
        member(t * shape.get(1) + c)
            .ifPresent(array -> files.addAll(array.files(min.select(inner), max.select(inner))));
      }
    }
    return files;
  }

  private long count() {
    return shape.get(0) * shape.get(1);
  }

  private Optional<ChunkedArray> member(long index) {
    return opened.computeIfAbsent(
        index, i -> open((int) (i / shape.get(1)), (int) (i % shape.get(1))));
  }

  private Optional<ChunkedArray> open(int time, int channel) {
    Optional<ChunkedArray> member = members.open(time, channel);
    if (member.isPresent() && !describe(member.get()).equals(describe(model))) {
      throw new ZigguratException(
          String.format(
              Locale.ROOT,
              "%s holds %s at time point %d of channel %d, but %s elsewhere;"
                  + " export the parts that differ as separate images.",
              file,
              describe(member.get()),
              time,
              channel,
              describe(model)));
    }
    return member;
  }

  private static String describe(ChunkedArray array) {
    return array.shape().join(" x ") + " " + array.type();
  }
}
