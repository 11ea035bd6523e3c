package org.ziggurat.convert.size;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.ziggurat.format.OutputDriver;
import org.ziggurat.format.Sink;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.Dataset;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Series;
import org.ziggurat.image.Source;
import org.ziggurat.image.VoxelType;
import org.ziggurat.kernel.downsample.Reducer;
import org.ziggurat.plan.Level;
import org.ziggurat.plan.Plan;
import org.ziggurat.plan.Pyramid;
import org.ziggurat.planner.ChunkGrid;
import org.ziggurat.planner.ExecutionPlan;
import org.ziggurat.progress.JobControl;
import org.ziggurat.settings.Compression;

/**
 * Estimates one pyramid's stored size, by giving samples of it to the format's own writer.
 *
 * <p>Coarser levels compress differently, so they are sampled too, at no further reading: the
 * reductions of a level's samples are laid side by side until they fill one of the next level's.
 */
final class ChunkSampler {
  /** Sampling one stream decodes all of it, which may be so many times the usual effort. */
  private static final int STREAM_EFFORT = 4;

  private final Pyramid pyramid;
  private final Coords shape;
  private final Sink.Writer writer;
  private final Arena arena;
  private final Reducer reducer;
  private final MemorySegment reduced;
  private final List<Tally> levels = new ArrayList<>();

  /** One level's sample while it is filled, and the sums over those that have been written. */
  private static final class Tally {
    final Block sample;
    long sampleVoxels;
    int reductions;
    long voxels;
    long storedBytes;

    Tally(Block sample) {
      this.sample = sample;
    }
  }

  private ChunkSampler(Pyramid pyramid, Coords shape, Sink.Writer writer, Arena arena) {
    this.pyramid = pyramid;
    this.shape = shape;
    this.writer = writer;
    this.arena = arena;
    reducer = Reducer.fastest(pyramid.info().type(), pyramid.method());
    reduced = arena.allocate(shape.volume() * pyramid.info().type().bytes(), 64);
  }

  /** The stored size of all levels, for about so many bytes of decoding. */
  static double storedBytes(
      ExecutionPlan.Part part,
      Plan plan,
      OutputDriver driver,
      long effortBytes,
      JobControl control) {
    Pyramid pyramid = part.pyramid();
    Source source = part.source();
    VoxelType type = pyramid.info().type();
    if (source.layout().isSequential() && pyramid.info().bytes() > STREAM_EFFORT * effortBytes) {
      return likeItsSource(pyramid, source.layout(), plan);
    }
    SampleGrid grid =
        SampleGrid.of(pyramid, source.layout(), effortBytes, plan.costs().budgetBytes());
    Plan sampled = planOfSamples(plan, pyramid, grid.sample());
    Dataset alone = Dataset.of("", List.of(Series.of(source)), List.of());
    Sink sink = driver.newSink(sampled, alone, new CountingStore(0, (_, _) -> {}));
    try (Arena arena = Arena.ofConfined();
        Source.Reader reader = source.newReader(new ReadMeter());
        Sink.Writer writer = sink.newWriter(sampled.pyramids().getFirst(), arena)) {
      ChunkSampler sampler = new ChunkSampler(pyramid, grid.sample(), writer, arena);
      MemorySegment buffer = arena.allocate(grid.region().volume() * type.bytes(), 64);
      for (Box box : grid.regions(effortBytes)) {
        control.checkpoint();
        Block region = new Block(box, type, buffer);
        reader.read(region);
        sampler.add(region);
      }
      return sampler.total(source.layout().storedBytes());
    }
  }

  /** Takes the output to compress as well as a stream that is too long to sample. */
  private static double likeItsSource(Pyramid pyramid, Layout source, Plan plan) {
    boolean compresses = pyramid.compression(plan.compression()).codec() != Compression.Codec.NONE;
    double ratio = (double) source.storedBytes() / (double) pyramid.info().bytes();
    return (double) pyramid.bytes() * (compresses ? Math.min(1, ratio) : 1);
  }

  /** A plan of one level, whose chunks are the samples. */
  private static Plan planOfSamples(Plan plan, Pyramid pyramid, Coords sample) {
    ImageInfo info = pyramid.info();
    List<Level> level = ChunkGrid.unsharded(sample).levels(info, List.of(), pyramid.method());
    return new Plan(
        plan.format(),
        pyramid.compression(plan.compression()),
        List.of(new Pyramid(0, OptionalInt.empty(), info, pyramid.method(), level)),
        plan.costs(),
        List.of());
  }

  private void add(Block region) {
    for (Coords index : region.box().cells(shape).positions()) {
      Block sample = tally(0).sample.translate(index.times(shape));
      sample.copyFrom(region);
      Box filled = sample.box().intersect(region.box());
      write(0, sample, filled, filled.volume());
    }
  }

  /** Writes a sample, hands its reduction to the next level, and clears it. */
  private void write(int level, Block sample, Box filled, long voxels) {
    Coords toOrigin = Coords.ZEROS.minus(sample.box().min());
    boolean isLast = level + 1 == pyramid.levels().size();
    Coords step = isLast ? Coords.ONES : pyramid.step(level);
    Block coarse = new Block(filled.translate(toOrigin).cells(step), sample.type(), reduced);
    if (!isLast) {
      // First, since a writer may change the voxels.
      reducer.reduce(sample.translate(toOrigin), filled.translate(toOrigin), step, coarse);
    }
    Tally tally = tally(level);
    tally.voxels += voxels;
    tally.storedBytes +=
        isZeros(sample.voxels()) ? writer.writeBackground(0, sample) : writer.write(0, sample);
    sample.voxels().fill((byte) 0);
    if (isLast) {
      return;
    }
    Tally next = tally(level + 1);
    Coords places = step.min(shape);
    Block placed = coarse.translate(places.positionOf(next.reductions).times(shape.ceilDiv(step)));
    next.sample.copyFrom(placed);
    next.sampleVoxels +=
        placed.box().intersect(next.sample.box()).volume() * voxels / filled.volume();
    if (++next.reductions == places.volume()) {
      write(level + 1, next.sample, next.sample.box(), next.sampleVoxels);
      next.reductions = 0;
      next.sampleVoxels = 0;
    }
  }

  private Tally tally(int level) {
    if (level == levels.size()) {
      levels.add(new Tally(Block.allocate(Box.of(shape), pyramid.info().type(), arena)));
    }
    return levels.get(level);
  }

  private static boolean isZeros(MemorySegment voxels) {
    long end = voxels.byteSize();
    return voxels.get(ValueLayout.JAVA_BYTE, 0) == 0
        && MemorySegment.mismatch(voxels, 0, end - 1, voxels, 1, end) < 0;
  }

  /** A level that no sample reached is taken to compress as the one before does. */
  private double total(long sourceBytes) {
    double bytes = 0;
    double bytesPerVoxel = 0;
    for (int level = 0; level < pyramid.levels().size(); level++) {
      if (level < levels.size() && levels.get(level).voxels > 0) {
        bytesPerVoxel = (double) levels.get(level).storedBytes / (double) levels.get(level).voxels;
      }
      bytes +=
          level == 0 && pyramid.copy().isPresent()
              ? (double) sourceBytes
              : bytesPerVoxel * (double) pyramid.levels().get(level).shape().volume();
    }
    return bytes;
  }
}
