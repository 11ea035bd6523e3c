/** The range, histogram and checksums that a conversion takes of the voxels that it writes. */
@Internal
@NullMarked
package org.ziggurat.kernel.statistics;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
