/** What the pass learns about the voxels on its way: their range, histogram and checksums. */
@Internal
@NullMarked
package org.ziggurat.kernel.statistics;

import org.jspecify.annotations.NullMarked;
import org.ziggurat.util.Internal;
