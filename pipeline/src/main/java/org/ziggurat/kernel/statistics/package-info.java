/**
 * What a conversion measures of the voxels as it writes them: their range, histogram and checksums.
 */
@Internal
@NullMarked
package org.ziggurat.kernel.statistics;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
