package org.ziggurat.operation;

import java.util.List;
import org.ziggurat.image.Coords;

/**
 * The order in which a source will be read, which decides the size of its cache.
 *
 * @param shapes nested boxes, from one read up to a task; each box is finished before the next of
 *     its size is begun
 * @param isXFastest whether the boxes of each size are taken along x, then y, then z; otherwise
 *     their order is unknown
 */
public record ReadPattern(List<Coords> shapes, boolean isXFastest, int threads) {}
