/**
 * What the CPU and OpenCL share: the interfaces that they implement, and the exact definition of
 * each output voxel. A voxel's value depends on its position alone, never on the tile, the thread
 * or the device that computes it.
 */
@Internal
@NullMarked
package org.ziggurat.operation.affine.kernel;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
