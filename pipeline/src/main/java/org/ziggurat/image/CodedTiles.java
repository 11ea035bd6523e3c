package org.ziggurat.image;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * The compressed tiles that an image is stored in, for an output that can hold them as they are.
 * Decoding them must give exactly the image's voxels, with a tile's samples as its channels in
 * order. A source that swaps, shifts or inverts the decoded samples offers none.
 *
 * @param shape of a tile: 1 along t and z, and its number of samples along c. The grid starts at
 *     the image's corner, and the tiles at its far edges may reach past the image.
 * @param ycbcr whether three samples are YCbCr, where a tile itself does not say
 * @param background the bits of a voxel where there is no tile; nothing if every tile is there
 * @param readers makes a reader that counts what it reads on a meter
 */
public record CodedTiles(
    Codec codec,
    Coords shape,
    boolean ycbcr,
    OptionalLong background,
    Function<ReadMeter, Reader> readers) {

  /** The codecs whose tiles some output can hold. */
  public enum Codec {
    JPEG,
    JPEG_2000;

    @Override
    public String toString() {
      return name().replace('_', ' ');
    }
  }

  /** Reads for one thread at a time. A tile is named by its place in the grid. */
  public interface Reader extends AutoCloseable {
    /** A tile's bytes, off the heap and valid until the next call; nothing if it is absent. */
    Optional<MemorySegment> read(Coords index);

    /**
     * A JPEG stream of the tables that the tiles of this tile's plane leave out; empty if each has
     * its own.
     */
    default byte[] sharedTables(Coords index) {
      return new byte[0];
    }

    @Override
    void close();
  }
}
