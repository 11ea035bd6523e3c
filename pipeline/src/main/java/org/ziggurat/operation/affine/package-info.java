/**
 * Deskews, rotates, flips and rescales. {@link org.ziggurat.operation.affine.AffineOperation} wraps
 * each source in one that cuts a read into tiles, gathers the source voxels of each from a cache,
 * and has the CPU or an OpenCL device interpolate them.
 */
@Internal
@NullMarked
package org.ziggurat.operation.affine;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
