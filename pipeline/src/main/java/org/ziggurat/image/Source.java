package org.ziggurat.image;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.ziggurat.error.ZigguratException;

/**
 * An image that can be read box by box. A source is immutable and thread-safe; open files and
 * buffers belong to its readers.
 */
public interface Source {
  ImageInfo info();

  Layout layout();

  /** A reader that counts what it reads on the meter. */
  Reader newReader(ReadMeter meter);

  /**
   * Smaller copies that the input already holds, largest first, each covering the whole image. They
   * serve previews; a pyramid is always built from the full resolution.
   */
  default List<Source> reductions() {
    return List.of();
  }

  /**
   * The display range that Ziggurat worked out for each channel when it wrote this image, or none.
   * Viewers show it, but nobody chose it, so it is not in the metadata that a conversion carries
   * on.
   */
  default Map<Integer, ChannelDisplay.Window> automaticRanges() {
    return Map.of();
  }

  /** The compressed tiles that hold exactly these voxels, if the image is stored as such. */
  default Optional<CodedTiles> codedTiles() {
    return Optional.empty();
  }

  /**
   * The files that hold a region, where the input is a folder of many. A conversion watches these,
   * and the plain files among {@link Dataset#files()}, for changes.
   */
  default List<VoxelFiles> files(Box region) {
    return List.of();
  }

  /**
   * The tiles that this is fused from, if it is a mosaic. An edited mosaic gives those of the
   * original, at their positions in that.
   */
  default Optional<Tiling> tiling() {
    return Optional.empty();
  }

  /**
   * Turns a step along the image's axes into the same step along the stage's, in one unit, if the
   * file says how its camera lies. It holds only for an image as its reader gives it.
   */
  default Optional<Affine> cameraToStage() {
    return Optional.empty();
  }

  /**
   * False if a region is known to read as zeros only because none of it was acquired, as where a
   * channel has fewer planes than the others. A projection leaves such planes out.
   */
  default boolean isAcquired(Box region) {
    return true;
  }

  /** Reads for one thread at a time, though not always the same thread. Never interrupt a read. */
  interface Reader extends AutoCloseable {
    /**
     * Sets every voxel of a block, whose box may be any that lies in the image and whose memory is
     * off the heap. One call decodes each stored block that it touches once.
     *
     * @throws ZigguratException if the input is damaged or unreadable; damage never reads as zeros
     */
    void read(Block into);

    /** Frees the reader's files and memory at once. */
    @Override
    default void close() {}

    /** A reader made of its two methods. */
    static Reader of(Consumer<Block> read, Runnable close) {
      return new Reader() {
        @Override
        public void read(Block into) {
          read.accept(into);
        }

        @Override
        public void close() {
          close.run();
        }
      };
    }
  }
}
