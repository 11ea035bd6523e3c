package org.ziggurat.settings;

import java.util.Optional;
import org.ziggurat.image.Coords;

/**
 * Whether chunks are gathered into larger files.
 *
 * @param shape a shard's shape in voxels, or nothing for one file a chunk
 */
public record Shards(Optional<Coords> shape) {
  public static final Shards NONE = new Shards(Optional.empty());

  public static Shards of(Coords shape) {
    return new Shards(Optional.of(shape));
  }

  static Shards parse(String text) {
    return text.strip().equalsIgnoreCase("none") ? NONE : of(Syntax.parseZyx(text));
  }

  @Override
  public String toString() {
    return shape.map(Syntax::printZyx).orElse("none");
  }
}
