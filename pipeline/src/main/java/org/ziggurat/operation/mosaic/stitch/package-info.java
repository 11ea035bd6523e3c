/**
 * Finds where tiles really lie. {@link org.ziggurat.operation.mosaic.stitch.Stitcher} matches the
 * overlap of each pair of neighbours, and solves for all positions at once. The arithmetic has a
 * fixed order, so every machine finds the same positions, with any number of threads.
 */
@Internal
@NullMarked
package org.ziggurat.operation.mosaic.stitch;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
