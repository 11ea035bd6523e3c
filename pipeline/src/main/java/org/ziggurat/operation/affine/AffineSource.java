package org.ziggurat.operation.affine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ziggurat.error.SettingsException;
import org.ziggurat.image.Affine;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.Layout;
import org.ziggurat.image.ReadMeter;
import org.ziggurat.image.Source;
import org.ziggurat.operation.ComputedSource;
import org.ziggurat.operation.ReadPattern;
import org.ziggurat.operation.affine.cpu.CpuBackend;
import org.ziggurat.operation.affine.kernel.Sampling;
import org.ziggurat.settings.Interpolation;
import org.ziggurat.settings.Settings;

/**
 * A source under an affine transform. It starts out set up for previews, with thin blocks and on
 * the CPU; {@link #forPass} sets it up for a conversion.
 */
final class AffineSource implements ComputedSource {
  private static final long PREVIEW_CACHE_BYTES = 256L << 20;

  /** Each thread of a conversion holds a block, which should be no larger than this. */
  private static final long LARGEST_BLOCK_BYTES = 16L << 20;

  /** All that decides the voxels. */
  private record Definition(
      Source source,
      OutputGeometry geometry,
      Interpolation interpolation,
      ImageInfo info,
      Sampling sampling,
      CacheGrid cells) {}

  private final Definition definition;
  private final Coords block;
  private final DeviceChoice device;
  private final CellCache cache;
  private final long ownCacheBytes;

  /**
   * {@code ownCacheBytes} is the part of the cache that no plan counts, which is therefore added to
   * each reader's memory.
   */
  private AffineSource(
      Definition definition,
      Coords block,
      DeviceChoice device,
      long cacheCells,
      long ownCacheBytes) {
    this.definition = definition;
    this.block = block;
    this.device = device;
    this.ownCacheBytes = ownCacheBytes;
    cache = new CellCache(definition.cells, cacheCells);
  }

  static AffineSource of(Source source, OutputGeometry geometry, Interpolation asked) {
    ImageInfo info = geometry.describe(source.info());
    Affine toSource = geometry.toOutput().inverse();
    if (!(Sampling.reach(toSource, info.shape()) <= Sampling.FURTHEST)) {
      throw tooExtreme(info);
    }
    boolean isIndices =
        info.kind() == ImageInfo.Kind.LABELS || info.kind() == ImageInfo.Kind.PALETTE;
    Interpolation interpolation = isIndices ? Interpolation.NEAREST : asked;
    Sampling sampling = new Sampling(toSource, info.shape(), interpolation, info.type());
    CacheGrid cells = new CacheGrid(source, sampling);
    DeviceChoice onCpu =
        DeviceChoice.on(
            new CpuBackend(sampling, info.shape(), CpuBackend.Kernels.LOOPS), List.of());
    Coords tile = onCpu.backend().tile();
    long cacheCells = Math.min(cells.count(), PREVIEW_CACHE_BYTES / cells.bytes());
    return new AffineSource(
        new Definition(source, geometry, interpolation, info, sampling, cells),
        sampling.halo(Sampling.Z) > 0 ? tile : tile.with(Axis.Z, 1),
        onCpu,
        cacheCells,
        cacheCells * cells.bytes());
  }

  static SettingsException tooExtreme(ImageInfo info) {
    return new SettingsException(
        "The transform shrinks or moves "
            + info.name()
            + " too far to compute; check its numbers and the voxel size.");
  }

  @Override
  public ImageInfo info() {
    return definition.info;
  }

  /** Channels that are stored together are best computed together. */
  @Override
  public Layout layout() {
    Layout stored = definition.source.layout();
    return new Layout(
        new Coords(stored.block().t(), stored.block().c(), block.z(), block.y(), block.x()),
        new Coords(stored.origin().t(), stored.origin().c(), 0, 0, 0),
        stored.storedBytes(),
        stored.readerBytes() + definition.cells.bytes() + device.resamplerBytes() + ownCacheBytes,
        stored.isSequential());
  }

  @Override
  public Reader newReader(ReadMeter meter) {
    return new AffineReader(
        definition.sampling, definition.cells, definition.source.newReader(meter), cache, device);
  }

  /** Each output axis shrinks as much as the source axis that it mostly follows. */
  @Override
  public List<Source> reductions() {
    Coords full = definition.source.info().shape();
    OutputGeometry geometry = definition.geometry;
    List<Source> reductions = new ArrayList<>();
    for (Source reduction : definition.source.reductions()) {
      Coords small = reduction.info().shape();
      Coords shape = geometry.shape();
      for (int axis = 0; axis < 3; axis++) {
        Axis from = mostlyFollowed(axis);
        Axis to = Axis.SPATIAL.get(axis);
        shape = shape.with(to, Math.ceilDiv(shape.get(to) * small.get(from), full.get(from)));
      }
      reductions.add(
          of(
              reduction,
              geometry.from(OutputGeometry.stretch(small, full)).shrunkTo(shape),
              definition.interpolation));
    }
    return reductions;
  }

  @Override
  public Source input() {
    return definition.source;
  }

  @Override
  public ComputedSource withInput(Source same) {
    Definition moved =
        new Definition(
            same,
            definition.geometry,
            definition.interpolation,
            definition.info,
            definition.sampling,
            new CacheGrid(same, definition.sampling));
    return new AffineSource(moved, block, device, 0, 0);
  }

  @Override
  public Box inputRegion(Box region) {
    return input().info().bounds();
  }

  /**
   * The input is read one cell of the cache at a time, in no order that its own cache could use.
   */
  @Override
  public ReadPattern inputPattern(ReadPattern own) {
    Box first = definition.cells.voxelsOf(Box.of(Coords.ONES));
    return new ReadPattern(List.of(first.shape(), first.shape()), false, own.threads());
  }

  @Override
  public boolean hasCache() {
    return true;
  }

  private Axis mostlyFollowed(int outputAxis) {
    return Collections.max(
        Axis.SPATIAL,
        Comparator.comparingLong(
            axis -> Math.abs(definition.sampling.step(Axis.SPATIAL.indexOf(axis), outputAxis))));
  }

  @Override
  public ComputedSource forPass(Settings settings) {
    return new AffineSource(
        definition,
        passBlock(),
        DeviceChooser.choose(definition.sampling, info().shape(), settings),
        0,
        0);
  }

  /**
   * A source that is stored in whole rows or planes is read once if the output is walked in whole
   * rows or planes too. So a block spans each axis along which it stays within the same cells.
   */
  private Coords passBlock() {
    Coords spanning = device.backend().tile();
    Coords stored = definition.source.layout().block();
    long mostVoxels = LARGEST_BLOCK_BYTES / info().type().bytes() / stored.c() / stored.t();
    for (int axis = Sampling.X; axis >= Sampling.Z; axis--) {
      if (staysInCells(axis)) {
        Axis whole = Axis.SPATIAL.get(axis);
        Coords wider = spanning.with(whole, info().shape().get(whole));
        for (int thin = Sampling.Z; thin < axis; thin++) {
          Axis side = Axis.SPATIAL.get(thin);
          while (wider.get(side) > 1 && wider.volume() > mostVoxels) {
            wider = wider.with(side, Long.highestOneBit(wider.get(side) - 1));
          }
        }
        spanning = wider.volume() <= 4 * mostVoxels ? wider : spanning;
      }
    }
    return spanning;
  }

  private boolean staysInCells(int outputAxis) {
    return IntStream.range(0, 3)
        .allMatch(
            axis ->
                definition.sampling.step(axis, outputAxis) == 0
                    || definition.cells.spans(Axis.SPATIAL.get(axis)));
  }

  @Override
  public Cached withCache(ReadPattern own, long mostBytes) {
    CacheGrid cells = definition.cells;
    CacheSizer.Choice choice =
        new CacheSizer(definition.sampling, cells, definition.geometry.shape())
            .choose(device.backend().tile(), own, mostBytes / cells.bytes());
    return new Cached(
        new AffineSource(definition, block, device, choice.cells(), 0),
        choice.cells() * cells.bytes(),
        choice.readFactor(),
        device.notes());
  }
}
