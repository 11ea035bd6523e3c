/**
 * What happens between reading and planning: choosing series and channels, correcting axes and
 * sizes, adding masks and cropping. Each {@link org.ziggurat.operation.Operation} turns a dataset
 * into another, whose sources compute their voxels only when they are read.
 */
@Internal
@NullMarked
package org.ziggurat.operation;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
