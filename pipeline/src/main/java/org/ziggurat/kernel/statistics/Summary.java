package org.ziggurat.kernel.statistics;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.ziggurat.image.Axis;
import org.ziggurat.image.Block;
import org.ziggurat.image.Box;
import org.ziggurat.image.Coords;
import org.ziggurat.image.ImageInfo;

/**
 * The ranges, histograms and checksums of a pyramid, or of one task's share of it. Summaries add up
 * in any order, so a resumed run ends with the same one as an unbroken run. Thread-safe.
 */
public final class Summary {
  /** The range is exact; the histogram takes about this many of a channel's voxels, or more. */
  private static final long SAMPLES = 65_536;

  private static final long LONGEST_STRIDE = 32_749;

  private record Values(Range range, Histogram histogram) {}

  private final SortedMap<Long, Values> channels = new TreeMap<>();
  private final SortedMap<Integer, Checksum> levels = new TreeMap<>();

  private long fileBytes;
  private List<DisplayWindow> windows = List.of();

  /** The size of the output's files that only these tasks wrote to. */
  public synchronized long fileBytes() {
    return fileBytes;
  }

  public synchronized void addFileBytes(long bytes) {
    fileBytes += bytes;
  }

  /** Adds a region of full-resolution voxels. */
  public void addVoxels(ImageInfo info, Block block, Box region) {
    long stride = Math.min(info.shape().volume() / info.shape().c() / SAMPLES, LONGEST_STRIDE) | 1;
    for (long c = region.min().c(); c < region.max().c(); c++) {
      Box part = region.with(Axis.C, c, c + 1);
      Range range = new Range();
      Sample sample = new Sample(part, stride);
      Coords run = runOf(block, part);
      for (Coords start : Box.at(part.min(), part.shape().floorDiv(run)).positions()) {
        long first = block.offsetOf(start) / block.type().bytes();
        range.include(block.type(), block.voxels(), first, run.volume());
        sample.include(block.type(), block.voxels(), first, run.volume());
      }
      synchronized (this) {
        Values values = channel(c);
        values.range.include(range);
        values.histogram.addAll(sample.values);
      }
    }
  }

  /** As many of a part's voxels as lie side by side in the block's memory. */
  private static Coords runOf(Block block, Box part) {
    Coords size = part.shape();
    boolean rows = size.x() == block.box().shape().x();
    boolean planes = rows && size.y() == block.box().shape().y();
    return Coords.zyx(planes ? size.z() : 1, rows ? size.y() : 1, size.x());
  }

  public synchronized void addChecksum(int level, Checksum share) {
    levels.put(level, checksum(level).plus(share));
  }

  /** Adds another summary, which no thread may be changing. */
  public synchronized void addAll(Summary other) {
    for (Map.Entry<Long, Values> entry : other.channels.entrySet()) {
      Values values = channel(entry.getKey());
      values.range.include(entry.getValue().range);
      values.histogram.addAll(entry.getValue().histogram);
    }
    other.levels.forEach(this::addChecksum);
    fileBytes += other.fileBytes;
  }

  public synchronized Checksum checksum(int level) {
    return levels.getOrDefault(level, Checksum.EMPTY);
  }

  /**
   * A finished pyramid's summary with its windows in place of its histograms, which take some 20
   * KiB for each channel. Nothing can be added to the result.
   */
  public synchronized Summary finished(ImageInfo info) {
    Summary small = new Summary();
    small.levels.putAll(levels);
    small.fileBytes = fileBytes;
    small.windows = LongStream.range(0, info.shape().c()).mapToObj(c -> window(info, c)).toList();
    return small;
  }

  public synchronized DisplayWindow window(ImageInfo info, long channel) {
    if (!windows.isEmpty()) {
      return windows.get((int) channel);
    }
    Values values = channel(channel);
    return DisplayWindow.of(info, values.range, values.histogram);
  }

  /** Part of the journal's format: a change here needs a new version there. */
  public synchronized void write(DataOutput out) throws IOException {
    out.writeLong(fileBytes);
    out.writeInt(levels.size());
    for (Map.Entry<Integer, Checksum> entry : levels.entrySet()) {
      out.writeInt(entry.getKey());
      out.writeLong(entry.getValue().sum());
      out.writeLong(entry.getValue().weightedSum());
    }
    out.writeInt(channels.size());
    for (Map.Entry<Long, Values> entry : channels.entrySet()) {
      out.writeLong(entry.getKey());
      out.writeDouble(entry.getValue().range.min());
      out.writeDouble(entry.getValue().range.max());
      entry.getValue().histogram.write(out);
    }
  }

  /** Adds a summary that {@link #write} wrote. */
  public synchronized void addFrom(DataInput in) throws IOException {
    fileBytes += in.readLong();
    for (int count = in.readInt(); count > 0; count--) {
      addChecksum(in.readInt(), new Checksum(in.readLong(), in.readLong()));
    }
    for (int count = in.readInt(); count > 0; count--) {
      Values values = channel(in.readLong());
      values.range.include(in.readDouble());
      values.range.include(in.readDouble());
      values.histogram.addFrom(in);
    }
  }

  private Values channel(long c) {
    return channels.computeIfAbsent(c, _ -> new Values(new Range(), new Histogram()));
  }
}
