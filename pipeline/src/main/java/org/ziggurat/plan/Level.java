package org.ziggurat.plan;

import java.util.Optional;
import org.ziggurat.image.Calibration;
import org.ziggurat.image.Coords;

/**
 * One resolution of a pyramid.
 *
 * @param factor how many full-resolution voxels one of this level's spans
 * @param chunk the shape that is compressed as a unit
 * @param shard the shape of a file of chunks, where the level has such files
 */
public record Level(
    Coords shape, Coords factor, Coords chunk, Optional<Coords> shard, Calibration calibration) {

  /** The shape that one file covers, in formats that are folders of files. */
  public Coords file() {
    return shard.orElse(chunk);
  }

  public long chunkCount() {
    return shape.ceilDiv(chunk).volume();
  }

  public long fileCount() {
    return shape.ceilDiv(file()).volume();
  }
}
