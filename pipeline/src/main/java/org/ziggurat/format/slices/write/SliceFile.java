package org.ziggurat.format.slices.write;

import java.lang.foreign.MemorySegment;
import org.ziggurat.format.tiff.write.Directory;
import org.ziggurat.image.ImageInfo;
import org.ziggurat.image.VoxelType;
import org.ziggurat.plan.Level;
import org.ziggurat.settings.Compression;
import org.ziggurat.storage.Store;

/**
 * One plane's file while its strips arrive, from any threads. Its directory follows the last.
 * ImageJ opens no BigTIFF, and reads uncompressed strips as one run, so each has a fixed place.
 */
final class SliceFile {
  private static final int HEADER_ROOM = 16;
  private static final long CLASSIC_LIMIT = (1L << 32) - (16 << 20);

  /** In base64. A larger profile is not repeated in every slice, and is kept only beside them. */
  private static final int LARGEST_PROFILE = 1 << 17;

  private final Store.Appender file;
  private final ImageInfo info;
  private final int channel;
  private final Level level;
  private final VoxelType type;
  private final Compression compression;
  private final long[] offsets;
  private final long[] lengths;
  private long end = HEADER_ROOM;
  private int stripsLeft;

  SliceFile(
      Store.Appender file, Level level, ImageInfo info, int channel, Compression compression) {
    this.info = info;
    this.channel = channel;
    this.file = file;
    this.level = level;
    type = info.type();
    this.compression = compression;
    stripsLeft = Math.toIntExact(Math.ceilDiv(level.shape().y(), level.chunk().y()));
    offsets = new long[stripsLeft];
    lengths = new long[stripsLeft];
  }

  /** Adds the strip that starts at a row, and says whether that completed the file. */
  boolean add(long row, MemorySegment strip) {
    file.write(place((int) (row / level.chunk().y()), strip.byteSize()), strip);
    synchronized (this) {
      if (--stripsLeft > 0) {
        return false;
      }
      boolean big = end + 16L * offsets.length > CLASSIC_LIMIT;
      Directory directory = Directory.of(big, level, type, compression);
      describe(directory);
      directory.strips(level.chunk().y(), offsets, lengths);
      long at = end + end % 2;
      file.write(at, MemorySegment.ofArray(directory.at(at, 0)));
      file.write(0, MemorySegment.ofArray(Directory.header(big, at)));
      file.finish();
      return true;
    }
  }

  private void describe(Directory directory) {
    directory.describeForImageJ(info, channel);
    if (!info.palette().isEmpty() && type == VoxelType.UINT8) {
      directory.indexInto(info.palette());
    }
    info.metadata()
        .colourProfile()
        .filter(profile -> profile.base64().length() <= LARGEST_PROFILE)
        .ifPresent(profile -> directory.embed(profile.bytes()));
  }

  private synchronized long place(int strip, long length) {
    boolean isRaw = compression.equals(Compression.NONE);
    offsets[strip] = isRaw ? HEADER_ROOM + strip * level.chunk().volume() * type.bytes() : end;
    lengths[strip] = length;
    end = Math.max(end, offsets[strip] + length);
    return offsets[strip];
  }
}
