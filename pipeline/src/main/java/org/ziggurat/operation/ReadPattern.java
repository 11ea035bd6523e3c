package org.ziggurat.operation;

import java.util.List;
import java.util.function.UnaryOperator;
import org.ziggurat.image.Coords;

/**
 * The order in which a source will be read, from which a cache is sized.
 *
 * @param nests shapes, from one read up to a task. Each is cut into the one before it, x fastest.
 */
public record ReadPattern(List<Coords> nests, int threads) {
  ReadPattern map(UnaryOperator<Coords> shape) {
    return new ReadPattern(nests.stream().map(shape).toList(), threads);
  }
}
